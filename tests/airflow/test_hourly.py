"""Three hourly runs on a real scheduler: the first of a day, one with nothing to do, and one that meets faults."""

import re
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pytest

from redian.home import Home
from redian.lake.crawls import CRAWLS, PAGES
from tests.airflow.support import broken_rule, finished, log_of, runs, start_afresh, states, switch_on, tasks, trigger
from tests.news import add, stream
from tests.support import published, sql

pytestmark = [pytest.mark.airflow, pytest.mark.browser, pytest.mark.xdist_group("local")]

HOURLY = "redian_collect"
WEDNESDAY, MISTYPED = date(2026, 6, 3), date(2016, 6, 3)
ODD_PAGE = "http://odd.example/1"


def outcome(airflow, run):
    state = finished(airflow, run)["state"]
    events = airflow.api("GET", f"assets/events?limit=100&source_dag_id={run['dag_id']}")["asset_events"]
    return SimpleNamespace(
        state=state,
        states=states(airflow, run),
        tasks=tasks(airflow, run),
        report=log_of(airflow, run, "report"),
        events={event["name"]: event["extra"] for event in events if event["source_run_id"] == run["dag_run_id"]},
        tables=published(Home(airflow.home)),
    )


@pytest.fixture(scope="module")
def first(airflow):
    start_afresh(airflow)
    airflow.api("PATCH", "dags/consumer", is_paused=False)
    yield outcome(airflow, switch_on(airflow, HOURLY))
    for dag_id in (HOURLY, "consumer"):
        airflow.api("PATCH", f"dags/{dag_id}", is_paused=True)


@pytest.fixture(scope="module")
def idle(airflow, first):
    airflow.wait_for("the consumer", lambda: runs(airflow, "consumer"))
    found = outcome(airflow, trigger(airflow, HOURLY, sources=["linxi"]))
    found.consumed = len(runs(airflow, "consumer"))
    return found


@pytest.fixture(scope="module")
def faulty(airflow, sites, idle):
    home, now = Home(airflow.home), datetime.now(UTC)
    add(home, stream(7))
    crawls = [
        {"day": WEDNESDAY, "finished_at": datetime(2026, 6, 3, 4, tzinfo=UTC), "status": "ok"},
        {"day": MISTYPED, "finished_at": now, "status": "unavailable"},
    ]
    home.lake.append(CRAWLS, CRAWLS.from_rows({"source": "linxi", **crawl} for crawl in crawls), "linxi")
    # No crawl stores a page without its time, so nothing in the extraction expects one.
    odd = {"source": "linxi", "url": ODD_PAGE, "received_at": now, "body": b"<p>odd</p>"}
    home.lake.append(PAGES, PAGES.from_rows([odd]), "linxi")
    with pytest.MonkeyPatch.context() as patch, broken_rule(airflow, "tingchao"):
        patch.setattr(
            sites,
            "dead",
            {"www.linxi.example"},
        )
        return outcome(airflow, trigger(airflow, HOURLY, sources=["linxi", "jichuan", "tingchao", "wangyu"]))


def test_today_is_published_as_partial_and_the_report_gives_its_figures(airflow, first, days):
    today, home = days[-1] + timedelta(1), Home(airflow.home)
    assert first.state == "success"
    assert sql(home, "select distinct day, is_partial from hot_daily") == [(today, True)]
    counts = "select count(*), count(*) filter (is_reprint), count(distinct event_id), count(distinct story_id) from articles"
    said = re.search(
        rf"{today} is published as partial: (\d+) articles?, (\d+) reprints?, (\d+) events?, (\d+) stor", first.report
    )
    assert [tuple(map(int, said.groups()))] == sql(home, counts)
    for rank, headline in sql(home, "select rank, headline from hot_daily where rank <= 3"):
        assert f"{rank}. {headline}" in first.report


def test_the_report_gives_them_also_when_another_run_did_the_building(first, idle):
    figures = re.search(r"is published as partial: .*", first.report)[0]
    assert (idle.state, figures in idle.report) == ("success", True)


def test_an_asset_gets_an_event_only_when_its_table_changed(first, idle, faulty):
    assert all(first.events[f"redian.{name}"]["rows"] == len(rows) for name, rows in first.tables.items())
    assert (idle.events, idle.consumed) == ({}, 1)
    changed = {name for name, rows in faulty.tables.items() if rows != idle.tables[name]}
    assert (
        {name.removeprefix("redian.") for name in faulty.events} & faulty.tables.keys()
        == changed
        != faulty.tables.keys()
    )
    assert faulty.events["redian.hot_daily"]["edition"] > first.events["redian.hot_daily"]["edition"]


def test_a_broken_rule_is_red_at_once_and_its_articles_stay(idle, faulty):
    assert (faulty.state, faulty.states["tingchao"], faulty.tasks["tingchao"]["try_number"]) == ("success", "failed", 1)
    assert re.search(r"tingchao failed: .*tingchao\.yaml.*hsots", faulty.report)
    before, after = ([row[:8] for row in run.tables["articles"] if "tingchao" in row] for run in (idle, faulty))
    assert before == after != []


def test_an_unforeseen_fault_on_one_page_is_a_reject(airflow, faulty):
    assert sql(Home(airflow.home), "select stage from rejects where url = ?", ODD_PAGE) == [("extract",)]


def test_a_list_that_had_links_earlier_today_and_has_none_is_red(faulty):
    assert faulty.states["linxi"] == "failed"
    assert "linxi failed: " in faulty.report


def test_a_week_with_a_partial_wednesday_is_partial(airflow, faulty):
    query = "select distinct status, is_partial from hot_weekly where week_start = '2026-06-01'"
    assert sql(Home(airflow.home), query) == [("partial", True)]


def test_a_crawl_for_a_mistyped_year_leaves_no_row(faulty):
    assert not [row for name in ("days", "source_health") for row in faulty.tables[name] if MISTYPED in row]
