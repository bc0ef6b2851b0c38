"""Floors under the scores on real news and pages, with default settings."""

import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest

from bench.fit import mentions
from bench.quality import category_f1
from tests.support import SHARED

pytestmark = [pytest.mark.shared, pytest.mark.slow]
shares_homes = pytest.mark.xdist_group("real_homes")

FLOORS = {
    "events": "f1>=0.935",
    "stream": "f1>=0.915 largest_story<=200 reprint_recall>=0.97 reprint_precision>=0.98 dropped<=0",
    "topics": "r2>=0.94 relative_error<=0.11 f1>=0.91",
    "briefing": "f1>=0.95 good_daily>=0.93 good_weekly>=0.875",
    "crowded": "f1>=0.91",
    "order": "missing<=0 differing<=0 rewritten<=0",
    # The page models were fitted to these pages, so these floors only catch breakage. See bench/fit/pages.py.
    "articles": "f1>=0.94 title>=0.95 time>=0.80",
    "portals": "f1>=0.96 title>=0.97 time>=0.95",
    "forums": "f1>=0.82",
}


@pytest.fixture
def check(real_homes, monkeypatch):
    """Runs a scorer, and the commands that it starts, in this process."""
    start, options_of_all = subprocess.run, []

    def run(command, **keywords):
        if command[0] != "redian":
            return start(command, **keywords)
        return SimpleNamespace(stdout=real_homes.run(*command[1:], *options_of_all).encode())

    def score(floors, scorer, *arguments, options=()):
        options_of_all[:] = options
        monkeypatch.setattr(sys, "argv", [scorer, *arguments, *(f"--need={need}" for need in floors.split())])
        with pytest.raises(SystemExit) as end:
            runpy.run_path(str(SHARED / "tools" / scorer), run_name="__main__")
        assert not end.value.code, f"the figures, printed below, miss one of {floors}"

    monkeypatch.setattr(subprocess, "run", run)
    return score


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[shares_homes] * (name in ("stream", "briefing"))) for name in FLOORS]
)
def test_the_score_is_above_its_floor(check, name):
    check(FLOORS[name], "score.py", name)


def test_the_types_of_pages_are_above_their_floors(check):
    """A page's type is told before its body is found, so the foreign pages are spared trafilatura's slow search."""
    check("macro_f1>=0.85 chinese_article_recall>=0.97", "score.py", "types", options=["--noise=model"])


@shares_homes
def test_the_lines_of_days_that_no_model_was_fitted_to_are_above_their_floors(check):
    check("good>=0.72 must>=0.78 f1>=0.93", "lines.py", "general", "world", "flashes")


@shares_homes
def test_subjects_are_above_their_floors(check):
    check("category>=0.92 countries>=0.88 provinces>=0.81 names>=0.68 about>=0.92 negative>=0.77", "subjects.py")


def test_mentions_of_other_companies_on_other_days_are_above_their_floors():
    found = mentions.held_out_scores(SHARED)
    floors = {"about": 0.91, "negative": 0.73, "tone": 0.72, "concern": 0.80}
    assert all(found[name] >= floor for name, floor in floors.items()), found


def test_categories_are_above_their_floor(tmp_path):
    assert category_f1(SHARED, tmp_path) >= 0.80
