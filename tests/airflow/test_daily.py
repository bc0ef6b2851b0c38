"""The daily DAG on a real scheduler with LocalExecutor and SQLite, as `make airflow` starts it."""

import re
from types import SimpleNamespace

import psutil
import pytest

from redian.home import Home
from redian.stages.tasks import SPREAD_TASKS
from tests.airflow.support import (
    TWO_SOURCES,
    analysis,
    assert_only_one_analysed,
    backfill,
    broken_rule,
    finished,
    log_of,
    path_of,
    start_afresh,
    start_with_the_scheduled_run,
    states,
    tasks,
    trigger,
)
from tests.support import sql
from tests.writer.stand_in import MODERATION, StandIn

pytestmark = [pytest.mark.airflow, pytest.mark.browser, pytest.mark.xdist_group("local")]

WRITERS_KEY = "only-for-this-test"


def test_a_backfill_of_four_at_a_time_beside_the_daily_run(airflow, days, command_line):
    scheduled = start_with_the_scheduled_run(airflow)
    earlier = backfill(airflow, days[3:7], at_once=4)

    assert [run["partition_key"] for run in (*earlier, scheduled)] == list(map(str, days[3:]))
    assert {finished(airflow, run)["state"] for run in (*earlier, scheduled)} == {"success"}
    assert analysis(airflow.home) == command_line(days[3], days[-1])
    assert states(airflow, scheduled)["publish"] == "success"
    assert {states(airflow, scheduled)[f"{stage}_chunks"] for stage in SPREAD_TASKS} == {"skipped"}
    assert "links_found" in log_of(airflow, earlier[0], "linxi")
    assert re.search(r"\d+ built|up to date", log_of(airflow, scheduled, "articles"))
    published = {event["name"] for event in airflow.api("GET", "assets/events")["asset_events"]}
    assert {"redian.hot_daily", "redian.hot_weekly"} <= published


def test_a_backfill_of_one_at_a_time_analyses_once_also_backwards(airflow, days, command_line):
    """Celery's backfill in chunks goes forwards."""
    start_afresh(airflow)
    runs = backfill(airflow, days[4:7], backwards=True, sources=TWO_SOURCES)

    assert {finished(airflow, run)["state"] for run in runs} == {"success"}
    assert analysis(airflow.home) == command_line(days[4], days[6], TWO_SOURCES)
    assert_only_one_analysed(airflow, runs, runs[0])


def test_a_backfill_is_published_though_its_last_run_is_stopped(airflow, sites, days, command_line):
    start_afresh(airflow)
    with sites.hold(f"/archive/{days[1]}/") as holding:
        first, last = backfill(airflow, days[:2], sources=["linxi"])
        airflow.wait_for("the last crawl", holding.is_set)
        assert not Home(airflow.home).database.exists()
        airflow.api("PATCH", path_of(last), state="failed")

        assert [finished(airflow, run)["state"] for run in (first, last)] == ["success", "failed"]
    assert analysis(airflow.home)["articles"] == command_line(days[0], days[0], ("linxi",))["articles"]


@pytest.fixture(scope="module")
def eventful(airflow, sites):
    """A run with a dead source, a broken rule and a writer. Gives the run, what the writer got, and the tables."""
    start_afresh(airflow)
    home = Home(airflow.home)
    settings = home.settings_file.read_bytes()
    airflow.api("POST", "connections", connection_id="writer", conn_type="generic", password=WRITERS_KEY)
    with StandIn(lambda _: MODERATION) as writer, pytest.MonkeyPatch.context() as patch, broken_rule(airflow, "wangyu"):
        patch.setattr(sites, "dead", {"news.jichuan.example"})
        writer.set_as_writer(home, connection="writer", top=2)
        run = finished(airflow, trigger(airflow, sources=["linxi", "jichuan", "tingchao", "wangyu"]))
    home.save(home.settings_file, settings)
    return SimpleNamespace(
        run=run,
        requests=writer.requests,
        articles=sql(home, "select distinct day, source from articles order by all"),
        outcomes=sql(home, "select outcome from writer_requests"),
    )


def test_a_dead_source_and_a_broken_rule_are_red_and_the_others_are_published(airflow, eventful, days):
    run = eventful.run
    assert run["state"] == "success"
    assert {name for name, state in states(airflow, run).items() if state == "failed"} == {"jichuan", "wangyu"}
    assert "404" in log_of(airflow, run, "jichuan")
    assert eventful.articles == [(days[-1], "linxi"), (days[-1], "tingchao")]
    said = log_of(airflow, run, "report")
    assert re.search("jichuan failed: .*404", said)
    assert re.search(r"wangyu failed: .*wangyu\.yaml.*hsots", said)


def test_the_writer_is_asked_with_a_connections_key_and_its_outcomes_are_published(airflow, eventful):
    assert states(airflow, eventful.run)["write"] == "success"
    assert {request["authorization"] for request in eventful.requests} == {f"Bearer {WRITERS_KEY}"}
    assert eventful.outcomes == [("moderated",)] * len(eventful.requests)
    assert WRITERS_KEY not in log_of(airflow, eventful.run, "write")


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ({"day": "11/31/2026"}, "'11/31/2026' is not a day; give a day from 1995-01-01 to "),
        ({"day": "2126-06-01"}, "2126-06-01 has not begun; give a day from"),
        ({"sources": ["linxi", "lingxi"]}, "no source named 'lingxi'; the sources are .*linxi"),
    ],
)
def test_a_mistake_in_the_form_fails_at_once_and_publishes_nothing(airflow, form, said):
    start_afresh(airflow)
    run = trigger(airflow, **form)

    assert finished(airflow, run)["state"] == "failed"
    assert max(task["try_number"] for task in tasks(airflow, run).values()) == 1
    assert re.search(said, log_of(airflow, run, "report"))
    assert not Home(airflow.home).has_lake()


def test_a_run_that_only_ingests_fails_if_most_sources_do(airflow, sites, days, monkeypatch):
    start_afresh(airflow)
    monkeypatch.setattr(sites, "dead", {"news.jichuan.example"})
    run = trigger(airflow, day=str(days[2]), sources=["jichuan"], ingest_only=True)

    assert finished(airflow, run)["state"] == "failed"
    assert str(days[2]).replace("-", "") in log_of(airflow, run, "jichuan")
    assert f"Most sources failed for {days[2]}. jichuan: " in log_of(airflow, run, "report")
    assert not Home(airflow.home).database.exists()


def test_only_the_api_listens_and_only_on_loopback(airflow):
    services = [psutil.Process(process.pid) for process in airflow.processes.values()]
    family = [member for service in services for member in (service, *service.children(recursive=True))]
    pids = {member.pid for member in family}
    listening = {tuple(c.laddr) for c in psutil.net_connections() if c.pid in pids and c.status == psutil.CONN_LISTEN}
    assert listening == {("127.0.0.1", airflow.port)}
