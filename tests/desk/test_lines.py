"""Pins, drops, folds and chosen titles, wherever a briefing is taken."""

import json
from datetime import UTC, date, datetime

import pytest

from redian.presentation.assistant import _Tools
from redian.presentation.page import live
from redian.presentation.page.contents import Limits, Selection, contents
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.rankings import hot
from redian.reads.reader import reading
from redian.stages.planner import build
from tests.news import write
from tests.reads.news import command, id_of, printed, url
from tests.support import sql

pytestmark = pytest.mark.slow

DAY = "2026-06-01"
FOG, PLANT = id_of("fog"), id_of("plant")
THIRD, FOURTH, FIFTH = sorted(map(id_of, ("show", "hidden", "gone")))


def correct(home, **keys):
    """Write lines of (story) or (story, into) for the day, and build."""
    lines = {
        key: [dict(zip(("story", "into"), ids, strict=False), day=DAY) for ids in own] for key, own in keys.items()
    }
    write(home.corrections_file, json.dumps(lines))
    build(home)


def told(desk, query=""):
    return [row["story_id"] for row in desk.get(f"/hot?day={DAY}&briefing=true{query}").json()["rows"]]


def unpacked(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def test_pins_lead_every_briefing_from_below_the_rankings_end_and_a_drop_holds_in_every_view(home, desk):
    assert told(desk) == [FOG, PLANT, THIRD]
    correct(home, drop=[[FOG], [FIFTH]], pin=[[FIFTH], [THIRD]])
    expected = [THIRD, FIFTH, PLANT]
    ranks = sql(home, "select rank, story_id from hot_daily where day = ? order by rank", DAY)
    assert ranks == [(1, FOG), (2, PLANT), (3, THIRD), (5, FIFTH)]
    assert told(desk) == told(desk, f"&as_of={datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}") == expected
    assert told(desk, "&watchlist=all")[:2] == expected[:2] and FOG not in told(desk, "&watchlist=all")
    assert [topic["story_id"] for topic in printed(home, "brief", f"--day={DAY}")["topics"]] == expected
    assert (
        FIFTH in str(_Tools(home.address).hot_topics(day=DAY, limit=2)) and "封航" not in command(home, "feed").stdout
    )
    assert sql(home, "select story_id from hot_weekly where is_pinned or is_minor") == []

    with reading(home) as reader:
        page = contents(reader, home.settings.timezone, Limits(top=1), Selection())
    listing = next(one for one in unpacked(page["listings"]) if one["unit"] == "day" and not one["category"])
    assert listing["story_ids"][:2] == expected[:2]
    assert {one["story_id"] for one in unpacked(page["topics"]) if one["is_pinned"]} == {THIRD, FIFTH}
    served = json.loads(live.answer(home, "ranking", f"day={DAY}"))
    assert [one["story_id"] for one in unpacked(served["topics"])] == [*expected, FOG]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        # A line from below the ranking's end takes the place of the highest that is folded into it.
        ({"fold": [[FOG, THIRD], [THIRD, FIFTH]]}, [FIFTH, PLANT]),
        ({"fold": [[FOG, PLANT], [PLANT, THIRD], [THIRD, FOG]]}, [FOG]),
        ({"fold": [[FOG, THIRD], [THIRD, PLANT]], "drop": [[PLANT]]}, [THIRD]),
    ],
)
def test_folds_form_no_ring_and_lose_no_news(home, desk, keys, expected):
    correct(home, **keys)
    assert told(desk) == expected
    assert [topic["story_id"] for topic in printed(home, "brief", f"--day={DAY}")["topics"]] == expected
    assert {FOG, PLANT, THIRD, *expected} & set(told(desk, "&watchlist=all")) == set(expected)


def test_an_edit_of_a_day_gives_it_an_articles_title_and_link_and_changes_no_view_of_several_days(home, desk):
    def views():
        with reading(home) as reader:
            span, week = Period("span", date(2026, 5, 31), date(2026, 6, 1)), Period.week(date(2026, 6, 1))
            found = [hot(reader, period, only).rows() for period in (span, week) for only in (Filter(), Filter("all"))]
            watched = unpacked(contents(reader, home.settings.timezone, Limits(), Selection())["watched"])
        return found, watched

    before, _ = views()
    edit = {"story": FOG, "day": DAY, "article": url("fog-again"), "summary": "编辑写的摘要。"}
    write(home.corrections_file, json.dumps({"edit": [edit], "pin": [{"story": THIRD, "day": DAY}]}))
    build(home)
    for view in ([], ["--watchlist=all"]):
        topic = printed(home, "brief", f"--day={DAY}", *view)["topics"][1]
        assert (topic["headline"], topic["url"]) == ("青岚港因大雾停航", url("fog-again"))
    after, watched = views()
    assert after == before
    (row,) = (one for one in watched if one["story_id"] == FOG)
    (line,) = (one for one in before[1] if one["story_id"] == FOG)
    assert row["unedited"]["headline"] == line["headline"] != "青岚港因大雾停航"
