"""The record of the rankings, and what changed."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest

import redian
from redian.errors import RedianError
from redian.home import Home
from redian.lake.layout import RECORD
from redian.presentation.page.html import render_page
from redian.reads.changes import compare
from redian.stages.planner import build
from redian.user_files import settings
from tests.api import anonymous_client
from tests.ingest.crawl.sites import said
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, row, write
from tests.support import sql

MORNING = [
    row("rail", "云溪至白鹭高铁开通", RAIL, url="https://alpha.example/rail"),
    row("copy", "云溪高铁今天开通", RAIL, source="beta", time="09:30"),
    row("art", "苍梧博物馆新馆落成", MUSEUM, url="https://alpha.example/art"),
    row("next", "云溪至白鹭高铁开通次日客满", RAIL, day=2, source="gamma", time=""),
]
LATE = [
    row(f"fog{n}", "大雾致青岚港封航", text, source=f"site{n}", time=f"1{n}:00")
    for n, text in enumerate((FOG, FOG_AGAIN, FOG, FOG_AGAIN))
]
BRIEFINGS = (["--day", "2026-06-01"], ["--day", "2026-06-02"], ["--week", "2026-W23", "--language", "en"], [])


@pytest.fixture(scope="module")
def revised(tmp_path_factory):
    """A home that got late articles, a copy of it from before, a time from then, and what its briefings said."""
    top = tmp_path_factory.mktemp("record")
    write(top / "seen.csv", "board,seen_at,rank,title\nweibo,2026-06-01 08:00,2,云溪至白鹭高铁开通\n")
    said(home := Home(top / "home"), "import", top / "seen.csv", "--boards")
    built(home, MORNING)
    briefings, then = [said(home, "brief", *words) for words in BRIEFINGS], datetime.now(UTC)
    shutil.copytree(home.path, top / "before")
    built(home, LATE)
    return home, Home(top / "before"), then, briefings


@pytest.fixture
def copy(revised, home):
    shutil.copytree(revised[0].path, home.path)
    return home


@pytest.mark.slow
def test_a_briefing_is_given_exactly_as_it_stood(revised):
    home, _, then, briefings = revised
    assert "微博热搜第 2" in briefings[0] and "始于 2026-06-01" in briefings[1]
    assert [said(home, "brief", *words, "--as-of", then) for words in BRIEFINGS] == briefings
    assert said(home, "brief", *BRIEFINGS[0]) != briefings[0]
    assert said(home, "brief", *BRIEFINGS[0]) == said(home, "brief", *BRIEFINGS[0], "--as-of", datetime.now(UTC))
    with redian.open(home.address) as news:
        assert news.hot("2026-06-01", as_of=then)["article_count"].tolist() == [2, 1]


@pytest.mark.slow
def test_only_a_period_that_changed_is_revised_and_only_changes_are_stored(revised, copy):
    query = "select period, day(day) from period_versions where valid_to is null and revised_at is not null"
    assert sql(copy, query) == [("day", 1)], "the week is still partial"
    assert sql(copy, "select count(*) from line_versions where period = 'day' and day(day) = 2") == [(1,)]
    assert '"revised":[["unit","period","revised_at","since"],["day","2026-06-01"' in render_page(copy)

    record = [sql(copy, f"from {name} order by all") for name in ("line_versions", "period_versions")]
    for top in ("editions", "manifests", "lake/hot_daily"):
        shutil.rmtree(copy.path / top)
    build(copy)
    assert [sql(copy, f"from {name} order by all") for name in ("line_versions", "period_versions")] == record


@pytest.mark.slow
def test_a_damaged_record_stops_the_build_and_is_not_deleted(copy):
    shutil.rmtree(copy.path / "manifests")
    write(file := copy.path / RECORD / "line_versions/2026-W23.parquet", "damaged")
    with pytest.raises(RedianError, match="restore it from a backup"):
        build(copy)
    assert file.exists()


@pytest.mark.slow
def test_changes_since_a_time_and_against_another_home_agree(revised, monkeypatch):
    home, before, then, _ = revised
    changes = json.loads(said(home, "changes", "--since", then, "--day", "2026-06-01", "--json"))
    assert [(one["change"], one["old_rank"], one["rank"]) for one in changes] == [
        ("moved", 1, 2),
        ("moved", 2, 3),
        ("entered", None, 1),
    ]
    monkeypatch.setenv("REDIAN_HOME", home.address)
    served = anonymous_client().get("/changes", params={"since": str(then), "day": "2026-06-01"})
    assert served.json()["rows"] == changes
    assert said(home, "changes", "--since", then) == said(home, "changes", "--against", before.address)
    assert said(home, "changes", "--since", datetime.now(UTC)) == "No line has changed.\n"


def lines(*articles, headline="h"):
    return [
        {"rank": rank, "story_id": ids[0], "article_ids": " ".join(ids), "headline": headline, "summary": None}
        for rank, ids in enumerate(articles, 1)
    ]


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        (lines("bc"), lines("abc"), []),  # An earlier article has given the story another id.
        (lines("abcd"), lines("abc", "d"), [("split", 1, 1), ("split", 1, 2)]),
        (lines("ab", "cd"), lines("abcde"), [("merged", 1, 1), ("merged", 2, 1)]),
        (lines("abcd", "efgh"), lines("abc", "defgh"), []),
        (lines("a", "b", "c"), lines("a", "c", "b"), [("entered", 3, 2), ("left", 2, 3)]),
        (lines("a", "b"), lines("a", headline="new"), [("reworded", 1, 1), ("left", 2, None)]),
    ],
)
def test_stories_are_matched_by_their_articles(before, after, changes):
    assert [(one["change"], one["old_rank"], one["rank"]) for one in compare(before, after, top=2)] == changes


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("brief --as-of yesterday", "is not a time"),
        ("brief --as-of 2999-01-01", "has not yet come"),
        ("brief --as-of 2026-06-01T12:00 --day 2026-06-01", "the record of it begins at"),
        ("hot --as-of 2026-06-01 --category tech", "takes no filter"),
        ("changes", "give either a time"),
        ("changes --against nowhere", "nothing is published in nowhere"),
        ("changes --since 2026-06-01 --day 2020-01-01", "nothing is published for 2020-01-01"),
    ],
)
def test_a_bad_request_names_its_cause(revised, words, message):
    with pytest.raises(RedianError, match=message):
        said(revised[0], *words.split())


@pytest.mark.slow
def test_takedowns_the_setting_on_texts_and_retention_reach_the_record(revised, copy, monkeypatch):
    def stored():
        return str(sql(copy, f"from '{copy.path}/{RECORD}/line_versions/*.parquet'") + sql(copy, "from line_versions"))

    assert "博物馆" in stored() and RAIL[:20] in stored()
    write(copy.corrections_file, "take_down: [https://alpha.example/art]")
    build(copy)
    assert "博物馆" not in stored() and "苍梧" not in stored()
    assert "2. （已撤稿）" in said(copy, "brief", "--day", "2026-06-01", "--as-of", revised[2])

    write(copy.settings_file, "publish: {texts: false}\nrecord: {keep_days: 1}")
    build(copy)
    assert RAIL[:20] not in stored() and sql(copy, "from line_versions where valid_to is not null")

    monkeypatch.setattr(settings, "timedelta", lambda days: timedelta(-days))  # As if those days had passed.
    built(copy, [row("more", "青岚港恢复通航", FOG_AGAIN, day=9)])
    assert not sql(copy, "from line_versions where valid_to is not null") and sql(copy, "from line_versions")
    with pytest.raises(RedianError, match=r"record\.keep_days"):
        said(copy, "brief", "--as-of", revised[2])


@pytest.mark.slow
@pytest.mark.bucket
def test_the_record_in_a_bucket(bucket_home):
    built(bucket_home, MORNING)
    briefing, then = said(bucket_home, "brief", *BRIEFINGS[0]), datetime.now(UTC)
    bucket_home.storage.delete(*bucket_home.storage.list("manifests"))
    built(bucket_home, LATE)
    assert said(bucket_home, "brief", *BRIEFINGS[0], "--as-of", then) == briefing


@pytest.mark.slow
def test_a_home_that_publishes_no_texts_shows_none_of_another_homes(revised, copy):
    def summaries(home, other):
        with redian.open(home.address) as news:
            found = news.changes(against=other.address)
        return len(found), found[["old_summary", "summary"]].count().sum()

    count, filled = summaries(copy, revised[1])
    assert count and filled
    write(copy.settings_file, "publish: {texts: false}")
    assert summaries(copy, revised[1]) == summaries(revised[1], copy) == (count, 0)
