"""Builds in a real bucket give the tables of a folder, whatever the store and the other workers do."""

import os
import signal
import subprocess
import sys
import time
from datetime import timedelta

import pytest

from redian.airflow import place
from redian.cli.diagnose.status import status, verify
from redian.errors import RedianError, StoreError
from redian.home import Home
from redian.lake.records import IMPORTS
from redian.lake.storage import bucket
from redian.stages.planner import build
from redian.stages.publish.manifest import latest_manifest
from tests.buckets import Proxy, free_port, move, new_address
from tests.news import add, built, stream, two_days
from tests.support import published, redian, redian_process

pytestmark = [pytest.mark.bucket, pytest.mark.slow]

DEMO = (
    "--demo",
    "--anchor",
    "2026-06-08",
    "--from=2026-06-07",
    "--to=2026-06-08",
    *(f"--source={name}" for name in ("linxi", "jichuan", "tingchao", "wangyu")),
)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(bucket, "_PAUSES", ())
    monkeypatch.setattr(bucket, "_RETRIES", {"max_retries": 1})


def test_the_demo_gives_the_same_tables_and_every_command_works(bucket_home, home, tmp_path, monkeypatch):
    printed = [redian("run", *DEMO, "--home", each.address).stdout for each in (bucket_home, home)]
    assert printed[0] == printed[1]
    tables = published(bucket_home)
    assert tables == published(home)

    monkeypatch.setenv("REDIAN_HOME", bucket_home.address)
    monkeypatch.setenv("REDIAN_CACHE", str(mirror := tmp_path / "another machine"))
    (article, *_), *_ = tables["articles"]
    for words in (["hot"], ["story", article], ["explain", article], ["status", "--verify"], ["search", "大桥"]):
        assert redian(*words).stdout == redian(*words, "--home", home.address).stdout != ""
    assert list(mirror.rglob("*.duckdb"))
    assert "up to date" in redian_process("build").stderr
    redian("report")
    redian("idf", "export", f"{bucket_home.address}/idf/prior.txt")
    assert {"report.html", "idf/prior.txt"} <= bucket_home.refresh().keys()

    bucket_home.storage.put("redian.yaml", b"wrokers: 1")
    assert redian("build", check=False).stderr.startswith(f"error: {bucket_home.address}/redian.yaml: ")


def test_a_home_moves_to_a_bucket_and_back_as_plain_files_with_nothing_to_rebuild(
    small, small_tables, bucket_home, home
):
    for source, target in ((small, bucket_home), (bucket_home, home)):
        move(source, target)
        report = build(target)
        # A bucket has no `published/`, so a folder makes those links anew. No row is written again.
        assert set(+report.built) == (set() if target is bucket_home else {"publish"})
        assert not +report.rows
        assert published(target) == small_tables


def test_one_request_in_ten_fails(proxy, small_tables):
    proxy.fail_one_in(10)
    home, rows = Home(new_address()), two_days()
    for part in (rows[::3], rows[1::3]):
        add(home, part)
    build(home)
    built(home, rows[2::3])

    assert set(proxy.faults) == set(Proxy.FAULTS)
    assert published(home) == small_tables
    assert len(home.lake.read_many(IMPORTS, home.lake.names(IMPORTS))) == len(rows)
    assert latest_manifest(home.storage).edition == 2


STALLER = """
import os, signal, sys
from redian.core.own_process import set_up_own_process
set_up_own_process()
from redian.stages.planner import build
from redian.home import Home
from redian.lake.storage.bucket import Bucket
address, method, part = sys.argv[1:]
real = getattr(Bucket, method)
def stalling(self, *words):
    if not any(part in word for word in words if isinstance(word, str)):
        return real(self, *words)
    setattr(Bucket, method, real)
    os.kill(os.getpid(), signal.SIGSTOP)
    try:
        return real(self, *words)
    finally:
        os.kill(os.getpid(), signal.SIGSTOP)
setattr(Bucket, method, stalling)
build(Home(address))
"""


@pytest.mark.parametrize(
    ("method", "name"),
    [
        ("create", "manifests/"),
        ("move_in", "lake/events/"),
        ("copy", "redian.duckdb"),
        ("delete", "editions/"),
    ],
)
def test_a_builder_that_is_suspended_past_its_lock_cannot_undo_a_later_build(
    bucket_home, small_tables, made_once, tmp_path, monkeypatch, method, name
):
    """It stops with a request on its lips, after its last look at the lock, and again once it has made it."""
    monkeypatch.setenv("REDIAN_LOCK_SECONDS", "2")
    home, rows = bucket_home, two_days()
    move(made_once("begun", lambda begun: built(begun, rows[:3])), home)
    add(home, rows[::2])
    elsewhere = os.environ | {"REDIAN_CACHE": str(tmp_path / "another machine")}
    with subprocess.Popen([sys.executable, "-c", STALLER, home.address, method, name], env=elsewhere) as stalled:

        def wait_until_stopped():
            assert os.WIFSTOPPED(os.waitpid(stalled.pid, os.WUNTRACED)[1])

        try:
            wait_until_stopped()
            newer = built(home, rows[1::2]).manifest
            stalled.send_signal(signal.SIGCONT)
            wait_until_stopped()
            assert published(home) == small_tables
            assert latest_manifest(home.storage) == newer
            stalled.send_signal(signal.SIGCONT)
            assert stalled.wait() == 0
        finally:
            stalled.kill()
    assert not any(status(home).days.values())
    assert published(home) == small_tables
    assert len(home.lake.read_many(IMPORTS, home.lake.names(IMPORTS))) == len(rows) + 3
    assert verify(home) == []


def test_a_store_that_does_not_answer_is_no_damage_and_costs_no_file(proxy, request, monkeypatch):
    def meddle(sent):
        if sent.command == "GET" and "lake/idf/" in sent.path.partition("?")[0]:
            return time.sleep(4) if fault == "silence" else fault
        return None

    home = Home(new_address())
    built(home, stream(1))
    home.storage.delete(*home.storage.list("lake/events"))
    request.getfixturevalue("impatient")  # Until here, a connection that a busy machine drops is tried again.
    before, proxy.meddle = home.storage.list("lake"), meddle
    for fault, action in (("silence", build), (504, build), ("reset within", build), (504, verify)):
        monkeypatch.setattr(bucket, "_SILENCE", timedelta(seconds=3 if fault == "silence" else 60))
        with pytest.raises(StoreError, match="cannot read lake/idf/"):
            action(Home(home.address))
    assert home.storage.list("lake") == before


def test_the_dags_get_their_zone_while_the_store_is_down(proxy, impatient, monkeypatch):
    monkeypatch.setenv("REDIAN_HOME", address := new_address())
    Home(address).storage.put("redian.yaml", b"timezone: Asia/Urumqi")
    proxy.meddle = lambda request: 503
    with pytest.raises(StoreError):
        place.zone()
    for proxy.meddle in (lambda request: None, lambda request: 503):
        assert place.zone().key == "Asia/Urumqi"


@pytest.mark.parametrize(("status", "reason"), [(200, "overwrote a file"), (501, "needs create-if-absent")])
def test_a_store_without_create_if_absent_is_refused(proxy, impatient, status, reason):
    seen = set()

    def meddle(request):
        if "If-None-Match" in request.headers and (status == 501 or request.path in seen):
            return status
        seen.add(request.path)
        return None

    proxy.meddle, home = meddle, Home(new_address())
    with pytest.raises(RedianError, match=reason):
        add(home, stream(1))
    assert not home.storage.list("lake")


def test_a_store_with_a_header_of_its_own_for_create_if_absent(proxy, monkeypatch):
    def as_oss_does(request):
        if "If-None-Match" in request.headers:
            return 501
        if request.headers["x-oss-forbid-overwrite"] == "true":
            request.headers["If-None-Match"], request.translate = "*", {412: 409}
        return None

    monkeypatch.setenv("REDIAN_CREATE_HEADER", "x-oss-forbid-overwrite")
    proxy.meddle = as_oss_does
    assert built(Home(new_address()), stream(1)).manifest.edition == 1


def test_a_wrong_bucket_key_or_endpoint_is_named(bucket_home, use_store, impatient, monkeypatch):
    with pytest.raises(StoreError, match="no bucket named mistyped"):
        build(Home("s3://mistyped/home"))
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong-secret")
    with pytest.raises(StoreError, match="SignatureDoesNotMatch") as error:
        build(Home(bucket_home.address))
    assert "wrong-secret" not in str(error.value)
    use_store(port := free_port())
    with pytest.raises(StoreError, match=f"127.0.0.1:{port}"):
        build(Home(bucket_home.address))
