"""A mistake in redian.yaml leaves the DAGs in place, fails their runs and reaches the subscribers."""

import runpy
import time
from types import SimpleNamespace

import pytest

from redian.airflow import place
from redian.errors import RedianError
from tests.delivery.services import Services
from tests.news import write
from tests.support import ROOT

SUBSCRIPTIONS = """
channels: {bot: {type: wecom, address_env: BOT_URL}}
subscriptions: {trouble: {channel: bot, send: failures}, news: {channel: bot, send: daily, at: "00:00"}}
"""


@pytest.fixture
def mistaken(home, monkeypatch):
    monkeypatch.setenv("REDIAN_HOME", home.address)
    write(home.settings_file, "timezone: Asia/Urumqi\nwokers: 2")
    return home


@pytest.mark.parametrize(
    ("text", "zone", "minutes"),
    [
        ("timezone: Asia/Urumqi\ncrawl: {every_minutes: 15}\nwokers: 2", "Asia/Urumqi", 15),
        ("# timezone: UTC\ntimezone： 'Asia/Urumqi'\ncrawl:\n\tevery_minutes: 20", "Asia/Urumqi", 20),
        ("timezone: Asia\ncrawl: {every_minutes: 30}", "Asia/Shanghai", 30),
        ("timezone: UTC\ncrawl: {every_minutes: 7}", "UTC", 60),
        ("[", "Asia/Shanghai", 60),
    ],
)
def test_the_schedules_keep_what_can_be_read(mistaken, text, zone, minutes):
    write(mistaken.settings_file, text)
    settings = place.settings()
    assert (settings.timezone.key, settings.crawl.every_minutes) == (zone, minutes)


@pytest.mark.airflow
def test_each_dag_stays_and_fails_with_the_cause_which_is_sent_once(mistaken, monkeypatch, tmp_path):
    monkeypatch.setenv("AIRFLOW_HOME", str(tmp_path / "airflow"))
    monkeypatch.syspath_prepend(ROOT / "dags")
    from airflow.sdk.exceptions import AirflowFailException

    from redian.airflow import delivering, form, verdict

    names = ["redian_collect", "redian_daily", "redian_deliver"]
    assert [runpy.run_path(str(ROOT / "dags" / f"{name}.py"))["dag"].dag_id for name in names] == names

    pushed = {}
    ti = SimpleNamespace(dag_id=names[0], xcom_push=pushed.__setitem__, xcom_pull=lambda task, key: pushed.get(key))
    context = {
        "ti": ti,
        "params": {"sources": ["sina"]},
        "dag_run": SimpleNamespace(run_type="manual", partition_key=None),
    }
    for module in (delivering, form, verdict):
        monkeypatch.setattr(module, "get_current_context", lambda: context)
    write(mistaken.subscriptions_file, SUBSCRIPTIONS)
    with Services(time) as services:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("BOT_URL", services.address("wecom"))
        for task in (lambda: verdict.report(0), lambda: form.list_sources(False), delivering.deliver):
            with pytest.raises(AirflowFailException, match=r"redian\.yaml: wokers: unknown key") as failure:
                task()
            delivering.tell_of_failure(context | {"exception": failure.value})
        (text,) = services.texts("wecom")
    assert "wokers: unknown key" in text


@pytest.mark.airflow
def test_a_build_that_fails_leaves_its_cause_for_the_report(mistaken, monkeypatch, tmp_path):
    monkeypatch.setenv("AIRFLOW_HOME", str(tmp_path / "airflow"))
    from redian.airflow import building

    pushed = {}
    context = {"ti": SimpleNamespace(xcom_push=pushed.__setitem__)}
    monkeypatch.setattr(building, "get_current_context", lambda: context)
    monkeypatch.setattr(building, "set_up_own_process", lambda: None)  # Other tests in this process need pandas.
    with pytest.raises(RedianError, match=r"redian\.yaml: wokers: unknown key") as failure:
        building.build_task("extract")
    assert pushed == {"cause": str(failure.value)}
