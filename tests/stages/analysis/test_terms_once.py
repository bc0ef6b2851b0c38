import pytest

from redian.home import Home
from redian.lake.tables import SPELLINGS, TERMS
from redian.stages.analysis import analysing, documents, lines
from redian.stages.planner import build
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, report, row, write
from tests.support import published, sql

pytestmark = pytest.mark.slow


@pytest.fixture
def segmented(monkeypatch):
    """The titles that have been segmented."""
    titles, tokenize = [], analysing.tokenize
    monkeypatch.setattr(analysing, "tokenize", lambda own, *more: titles.extend(own) or tokenize(own, *more))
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


def test_a_title_that_a_later_article_makes_stock_is_analysed_again(home, tmp_path):
    rows = [row(f"r{n}", "相关阅读", text) | {"source": "示例网"} for n, text in enumerate([FOG, MUSEUM, RAIL])]
    built(home, rows[:2], until="checks")
    built(home, rows[2:])
    built(afresh := Home(tmp_path / "afresh"), rows)
    assert published(home) == published(afresh)
    assert "相关阅读" not in str(sql(home, "select headline from stories"))
    assert "3 of 3 articles of 示例网 share a title" in str(sql(home, "select findings from days"))


def test_a_day_that_grows_keeps_its_batches_and_one_that_shrinks_is_not_read_again(home, segmented):
    built(
        home, [row("fog", "青岚港封航", FOG, url="https://a.test/1"), row("rail", "云溪高铁开通", RAIL)], until="terms"
    )
    first = home.lake.versions(TERMS)
    built(home, [row("museum", "新馆落成", MUSEUM)], until="terms")
    assert first.items() < home.lake.versions(TERMS).items()
    segmented.clear()
    write(home.corrections_file, "take_down: [https://a.test/1]")
    build(home, "terms")
    spellings = home.lake.read_many(SPELLINGS, home.lake.names(SPELLINGS))["spelling"].to_pylist()
    assert (segmented, "大雾" in spellings, "高速铁路" in spellings) == ([], False, True)


def test_a_large_day_is_read_a_batch_at_a_time_and_comes_out_the_same(home, tmp_path, monkeypatch):
    rows = [row(f"r{n}", *report(n % 3, n), time=f"{8 + n:02}:00") for n in range(5)]
    built(small := Home(tmp_path / "small"), rows)
    monkeypatch.setattr(documents, "SMALL_DAY", 2)
    monkeypatch.setattr(documents, "BATCH_ROWS", 2)
    built(home, rows)
    assert len(home.lake.names(TERMS)) == 3
    assert published(home) == published(small)


def test_other_settings_segment_every_article_again(home, segmented):
    built(home, [row("fog", "青岚港封航", FOG)], until="terms")
    segmented.clear()
    built(home, [row("rail", "云溪高铁开通", RAIL)], "terms: {weighting: textrank}", until="terms")
    assert sorted(segmented) == ["云溪高铁开通", "青岚港封航"]


def test_only_the_stories_that_changed_are_worded_again(home, tmp_path, monkeypatch):
    morning = [row("fog", "青岚港封航", FOG), row("rail", "云溪高铁开通", RAIL), row("museum", "新馆落成", MUSEUM)]
    later = [row("again", "青岚港因大雾封航", FOG_AGAIN, source="beta", time="10:00")]
    built(home, morning, until="checks")
    worded, word_stories = set(), lines.word_stories
    monkeypatch.setattr(
        lines,
        "word_stories",
        lambda rows, **more: worded.update(rows["title"].to_pylist()) or word_stories(rows, **more),
    )
    built(home, later)
    assert worded == {"青岚港封航", "青岚港因大雾封航"}
    built(afresh := Home(tmp_path / "afresh"), morning + later)
    assert published(home) == published(afresh)
