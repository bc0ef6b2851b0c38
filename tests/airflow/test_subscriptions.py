"""Delivery on a real scheduler, with the addresses in Airflow's connections."""

import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from redian.home import Home
from tests.airflow.support import finished, log_of, runs, start_afresh, states, switch_on, trigger
from tests.delivery.services import SECRET, TOKEN, Services
from tests.news import FOG, add, row

pytestmark = [pytest.mark.airflow, pytest.mark.browser, pytest.mark.xdist_group("local")]

DAGS = ("redian_collect", "redian_deliver")
SUBSCRIPTIONS = """
channels:
  hook: {type: webhook, connection: hook}
  dead: {type: wecom, connection: dead}
subscriptions:
  lost: {channel: dead, send: alerts, watchlist: fog}
  alerts: {channel: hook, send: alerts, watchlist: fog}
  today: {channel: hook, send: daily, at: "00:00", so_far: true}
  trouble: {channel: hook, send: failures}
"""


@pytest.fixture
def services(airflow, sites):
    home = Home(airflow.home)
    lists = home.watchlists_file.read_bytes()
    start_afresh(airflow)
    for dag_id in DAGS:
        switch_on(airflow, dag_id)
    for run in runs(airflow, DAGS[0]):
        finished(airflow, run)
    with Services(time) as services:
        for name, address in (("hook", services.address("webhook")), ("dead", services.address("wecom")[:-1])):
            secrets = {"password": address, "extra": json.dumps({"secret": SECRET})}
            airflow.api("POST", "connections", connection_id=name, conn_type="generic", **secrets)
        home.save(home.watchlists_file, "fog: {match: 青岚港}".encode())
        add(home, [row("fog", "青岚港封航", FOG) | {"published_at": f"{sites.anchor + timedelta(1)} 00:01"}])
        # The ten-minute schedule must not send before the run that the test is looking at.
        airflow.api("PATCH", f"dags/{DAGS[1]}", is_paused=True)
        home.save(home.subscriptions_file, SUBSCRIPTIONS.encode())
        yield services
    home.discard(home.subscriptions_file)
    home.save(home.watchlists_file, lists)
    for dag_id in DAGS:
        airflow.api("PATCH", f"dags/{dag_id}", is_paused=True)


def test_runs_send_each_thing_once_past_a_dead_channel_and_a_backfill_sends_nothing(airflow, services):
    def titles():
        return [message["title"].partition(" · 2")[0] for message in services.arrived["webhook"]]

    hourly = trigger(airflow, "redian_collect", sources=["linxi", " "])
    assert finished(airflow, hourly)["state"] == "success"
    assert [states(airflow, hourly)[name] for name in ("publish", "deliver")] == ["success", "failed"]
    assert titles() == ["fog · 关注提醒", "热点日报"]
    said = log_of(airflow, hourly, "deliver")
    assert "lost: error 93000" in said
    assert TOKEN[:-1] not in said

    assert finished(airflow, trigger(airflow, "redian_collect", sources=["misspelt"]))["state"] == "failed"
    airflow.wait_for("the failure's message", lambda: len(titles()) == 3)
    assert "misspelt" in services.arrived["webhook"][-1]["notices"][0]

    airflow.api("PATCH", "dags/redian_deliver", is_paused=False)
    again = finished(airflow, trigger(airflow, "redian_deliver"))
    assert "today: nothing is due" in log_of(airflow, again, "deliver")

    past = f"{datetime.now(UTC) - timedelta(2):%Y-%m-%d}T00:00:00Z"
    airflow.api("POST", "backfills", dag_id="redian_deliver", from_date=past, to_date=past)
    (backfilled,) = [run for run in runs(airflow, "redian_deliver") if run["run_type"] == "backfill"]
    assert states(airflow, finished(airflow, backfilled)) == {"deliver": "skipped"}
    assert len(titles()) == 3
