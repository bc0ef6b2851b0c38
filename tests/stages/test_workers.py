"""The tables are the same on any number of workers, however the work is divided among them."""

import pytest

from redian.home import Home
from redian.ingest import import_files
from redian.stages import making
from redian.stages.analysis import documents, duplicates, lines, mentions, placements, vectors
from redian.stages.engine import daily
from tests.news import FOG, built, report, row
from tests.support import published

pytestmark = pytest.mark.slow

ROWS = [row(f"r{n}", *report(n % 4, n % 9), day=1 + n % 3) for n in range(24)] + [
    row(f"fog{n}", f"青岚港封航第{n}天", FOG[n * 5 :], day=1 + n % 2) for n in range(6)
]
ROWS += [row(f"copy{n}", *report(n % 4, n % 9), source="beta", time="10:00") for n in (0, 3, 6)]


def built_by(workers, home):
    home.save(home.watchlists_file, "port: {match: 青岚港}".encode())
    home.save(home.settings_file, f"workers: {workers}".encode())
    built(home, ROWS)
    return published(home)


@pytest.fixture(scope="module")
def by_one_worker(tmp_path_factory):
    return built_by(1, Home(tmp_path_factory.mktemp("one")))


def test_small_days_are_made_side_by_side(any_home, by_one_worker, helpers_at_once):
    assert built_by(2, any_home) == by_one_worker
    assert helpers_at_once


def test_large_days_and_files_are_divided(home, by_one_worker, helpers_at_once, monkeypatch):
    monkeypatch.setattr(daily, "SMALL_DAY", 0)
    monkeypatch.setattr(making, "_LARGE", 2)
    monkeypatch.setattr(documents, "BATCH_ROWS", 2)
    monkeypatch.setattr(import_files, "BATCH_ROWS", 7)
    for module in (duplicates, placements, lines, mentions, vectors):
        monkeypatch.setattr(module, "_CHUNK", 2)
    assert built_by(2, home) == by_one_worker
    sent = {getattr(function, "func", function).__name__ for function in helpers_at_once}
    assert sent >= {"batch", "call", "_verified", "_best_titles", "word_stories", "_mentions"}


def test_days_come_out_the_same_one_by_one_as_in_runs(home, by_one_worker, monkeypatch):
    monkeypatch.setattr(making, "_FIXED_COST", 10**6)
    assert built_by(1, home) == by_one_worker
