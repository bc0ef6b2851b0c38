import random

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from redian.core.arrays import taken
from redian.home import Home
from redian.stages.analysis import lines, readings, subjects, terms
from redian.stages.engine import daily
from tests.news import FOG, MUSEUM, RAIL, built, report, row
from tests.support import published


@pytest.fixture
def segmented(monkeypatch):
    """The titles that have been segmented."""
    titles, tokenize = [], terms.tokenize
    monkeypatch.setattr(terms, "tokenize", lambda own, *more: titles.extend(own) or tokenize(own, *more))
    return titles


def test_only_new_and_changed_articles_are_segmented_and_the_day_comes_out_as_if_afresh(home, tmp_path, segmented):
    morning = [row(f"m{n}", *report(n % 3, n), time=f"{8 + n:02}:00") for n in range(6)]
    morning += [row("fog", "青岚港封航", FOG + "MINI 巴士停运。"), row("rail", "高铁通车", RAIL)]
    # The later articles come earlier in the day, and make another spelling the usual one.
    later = [row(f"l{n}", f"博物馆第{n}展", MUSEUM[n * 9 :] + "mini 展厅开放。", time="07:00") for n in range(2)]
    later += [row("rail", "云溪高铁开通", RAIL + "票价已公布。")]
    built(home, morning)
    segmented.clear()
    built(home, later)
    assert sorted(segmented) == sorted(item["title"] for item in later)

    afresh = Home(tmp_path / "afresh")
    built(afresh, morning[:-1] + later)
    assert published(home) | {"article_versions": []} == published(afresh)  # Only the first home saw a revision.


def test_days_that_are_read_in_parts_by_processes_give_what_small_days_made_side_by_side_do(
    home, tmp_path, monkeypatch
):
    rows = [row(f"r{n}", *report(n % 4, n % 9), day=1 + n % 3) for n in range(24)]
    built(home, rows, "workers: 3")
    monkeypatch.setattr(daily, "SMALL_DAY", 0)
    monkeypatch.setattr(terms, "_CHUNK", 3)
    for stage in (readings, subjects, lines):
        monkeypatch.setattr(stage, "_CHUNK", 2)
    monkeypatch.setattr(daily, "WORTH_PROCESSES", 0)
    built(in_parts := Home(tmp_path / "in parts"), rows, "workers: 2")
    assert published(home) == published(in_parts)


def test_other_settings_segment_every_article_again(home, segmented):
    built(home, [row("fog", "青岚港封航", FOG)])
    segmented.clear()
    built(home, [row("rail", "云溪高铁开通", RAIL)], "terms: {weighting: textrank}")
    assert sorted(segmented) == ["云溪高铁开通", "青岚港封航"]


@given(st.lists(st.integers(0, 5), min_size=1, max_size=5), st.integers(0, 20), st.integers(1, 6))
def test_taking_rows_in_pieces_gives_what_take_does(lengths, count, size):
    numbers = iter(range(100))
    chunks = [[str(next(numbers)) for _ in range(length)] for length in [*lengths, 1]]
    rows = pa.table({"text": pa.chunked_array(chunks, pa.string())})
    order = np.array(random.Random(count).choices(range(len(rows)), k=count), int)
    assert taken(rows, order, size).equals(rows.take(order))
