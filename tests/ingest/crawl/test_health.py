"""Rows in, rows out."""

from datetime import date, time, timedelta

import pyarrow as pa
import pytest

from redian.core.days import end_of
from redian.lake.crawls import CRAWLS
from redian.lake.tables import CATALOG, FINDINGS
from redian.stages.analysis.completeness import crawled_in_full, imported_after_their_end
from redian.stages.publish.health import day_coverage, source_health
from tests.ingest.crawl.sites import ZONE

DAY = date(2026, 6, 10)


def crawl(ago=0, status="ok", hours=1, source="a", links=40):
    """A crawl that finished some hours after its day's end."""
    day = DAY - timedelta(ago)
    finished = {"finished_at": end_of(day, ZONE) + timedelta(hours=hours), "day_was_over": hours >= 0}
    return {"source": source, "day": day, "status": status, "links_found": links, **finished}


def outcomes(ago=0, rule=0, generic=0, unreachable=0, empty=0, old=0):
    kinds = [
        *[("rule", None, None)] * rule,
        *[("generic", None, None)] * generic,
        *[(None, "crawl", "HTTP 500")] * unreachable,
        *[("generic", "extract", "no text")] * empty,
        *[("rule", "extract", "too old")] * old,
    ]
    names = ("extractor", "reject_stage", "reject_reason")
    return [{"source": "a", "crawl_day": DAY - timedelta(ago), **dict(zip(names, kind, strict=True))} for kind in kinds]


def health(records, crawls, with_layouts=()):
    findings = FINDINGS.schema.append(pa.field("batch", pa.string())).empty_table()
    return source_health(CATALOG.from_rows(records), CRAWLS.from_rows(crawls), findings, with_layouts)


@pytest.mark.parametrize(
    ("odd", "count", "message"),
    [
        ({"missed_fields": ["title"]}, 6, "the selector for title missed on 6 of 10"),
        ({"missed_fields": ["published_at"]}, 4, None),
        ({"missed_fields": ["source"]}, 10, "the selector for source missed on 10 of 10"),
        ({"missed_fields": ["author"]}, 9, None),
        ({"published_at": end_of(DAY, ZONE), "clock": time(8)}, 9, "9 of 9 articles have the same time"),
        ({"published_at": end_of(DAY, ZONE), "reject_reason": "too old"}, 10, "10 of 10 articles have the same time"),
        ({"published_at": end_of(DAY, ZONE)}, 10, None),
    ],
)
def test_a_field_that_is_missed_or_always_the_same_is_named(odd, count, message):
    (row,) = health([one | odd if n < count else one for n, one in enumerate(outcomes(rule=10))], [crawl()]).to_pylist()
    assert row["status"] == ("bad fields" if message else "ok")
    assert (row["message"] or "").startswith(message or "")


@pytest.mark.parametrize(("days_on", "status"), [(1, "ok"), (0, "bad fields")])
def test_one_hour_on_every_article_is_no_fault_if_its_day_moves_on(days_on, status):
    first = end_of(DAY, ZONE) - timedelta(hours=42)
    records = [one | {"published_at": first, "clock": time(6)} for one in outcomes(ago=1, rule=10)]
    records += [one | {"published_at": first + timedelta(days_on), "clock": time(6)} for one in outcomes(rule=10)]
    assert health(records, [crawl(ago=1), crawl()]).sort_by("day")["status"][-1].as_py() == status


def test_the_counts_of_a_day():
    crawls = [crawl(hours=-5, links=50), crawl(links=30)]
    (row,) = health(outcomes(rule=20, generic=2, unreachable=3, empty=1, old=4), crawls).to_pylist()
    counts = ("links_found", "fetched", "extracted_by_rule", "extracted_by_fallback", "rejected", "status")
    assert [row[name] for name in counts] == [50, 27, 20, 2, 8, "ok"]


@pytest.mark.parametrize(
    ("usual", "today", "hours", "status"),
    [
        ({"rule": 40}, {"rule": 25, "generic": 3, "empty": 3}, 1, "ok"),
        ({"rule": 40}, {"rule": 10, "generic": 30}, 1, "many fallbacks"),
        ({"generic": 40}, {"generic": 40}, 1, "ok"),
        ({"rule": 40}, {"rule": 20, "empty": 20}, 1, "many rejects"),
        ({"rule": 25, "empty": 15}, {"rule": 20, "empty": 20}, 1, "ok"),
        ({"rule": 40}, {"rule": 40, "old": 400}, 1, "ok"),
        ({"rule": 40}, {"rule": 5}, 1, "low volume"),
        ({"rule": 40}, {}, 1, "low volume"),
        ({"rule": 40}, {"rule": 5}, -20, "ok"),
        ({"rule": 4}, {}, 1, "ok"),
    ],
)
def test_drift_is_judged_against_the_sources_own_norm(usual, today, hours, status):
    records = [row for ago in (1, 2, 3) for row in outcomes(ago, **usual)] + outcomes(**today)
    rows = health(records, [crawl(3), crawl(2), crawl(1), crawl(hours=hours)])
    assert rows["status"].to_pylist() == ["ok", "ok", "ok", status]


def test_a_source_that_is_all_rejects_is_flagged_from_its_first_day_on():
    records = [row for ago in (0, 1) for row in outcomes(ago, empty=30)]
    assert health(records, [crawl(1), crawl()])["status"].to_pylist() == ["many rejects"] * 2


@pytest.mark.parametrize(
    ("crawls", "status", "is_complete"),
    [
        ([crawl(hours=-1)], "ok", False),
        ([crawl(status="no links")], "no links", False),
        ([crawl(hours=-1), crawl(status="failed")], "failed", False),
        ([crawl(status="failed"), crawl(hours=2)], "ok", True),
        ([crawl(), crawl(status="unavailable", hours=2)], "ok", True),
        ([crawl(hours=-1), crawl(status="no history", hours=99)], "ok", True),
        ([crawl(status="no history", hours=99)], "no history", True),
    ],
)
def test_which_crawl_speaks_for_a_day(crawls, status, is_complete):
    rows = health([], crawls)
    assert rows["status"].to_pylist() == [status]
    assert (DAY in crawled_in_full(CRAWLS.from_rows(crawls), ZONE, ["a"])) == is_complete


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["ok", "failed"], (1, 1, False)),
        (["ok", "no links", "unavailable"], (1, 2, True)),
        (["ok", "no history", "no history"], (1, 0, False)),
        (["failed", "no history", "no history"], (0, 1, True)),
    ],
)
def test_when_most_sources_failed(statuses, expected):
    crawls = [crawl(status=status, source=str(n)) for n, status in enumerate(statuses)]
    (row,) = day_coverage(health([], crawls)).to_pylist()
    assert (row["sources_ok"], row["sources_failed"], row["most_failed"]) == expected


@pytest.mark.parametrize("count", [1, 40])
def test_a_layout_that_matches_nothing_in_the_whole_history_is_named(count):
    records = [row for ago in (0, 1) for row in outcomes(ago, generic=count)]
    rows = health(records, [crawl(1), crawl()], with_layouts=["a"])
    assert rows["status"].to_pylist() == ["many fallbacks"] * 2
    assert f"rule a.yaml matched {count} of {count}" in rows["message"][1].as_py()


@pytest.mark.parametrize(
    ("of_b", "in_use", "is_complete"),
    [([], "ab", False), ([{"hours": -1}], "ab", False), ([{"status": "failed"}], "ab", True), ([], "a", True)],
    ids=["not crawled", "only before the end", "dead", "removed"],
)
def test_a_day_is_complete_once_each_usual_source_was_tried_after_its_end(of_b, in_use, is_complete):
    crawls = [crawl(1), crawl(1, source="b"), crawl(), *(crawl(source="b", **how) for how in of_b)]
    complete = crawled_in_full(CRAWLS.from_rows(crawls), ZONE, list(in_use))
    assert (DAY - timedelta(1) in complete, DAY in complete) == (True, is_complete)


def test_an_imported_day_is_partial_until_news_is_imported_after_its_end():
    days = [DAY - timedelta(1), DAY]
    imports = pa.table({"day": days, "received_at": [end_of(day, ZONE) - timedelta(hours=7) for day in days]})
    assert imported_after_their_end(imports, ZONE) == {days[0]}
