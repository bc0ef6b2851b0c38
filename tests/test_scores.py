"""Floors under the scores on real news and pages, with default settings."""

import shlex
import subprocess
import sys

import pytest

from bench.quality import category_f1
from tests.support import SHARED

pytestmark = [pytest.mark.shared, pytest.mark.slow]

FLOORS = {
    "events": "f1>=0.935",
    "stream": "f1>=0.915 largest_story<=200 reprint_recall>=0.97 reprint_precision>=0.98 dropped<=0",
    "topics": "r2>=0.94 relative_error<=0.11 f1>=0.91",
    "briefing": "f1>=0.95 good_daily>=0.93 good_weekly>=0.875",
    "crowded": "f1>=0.91",
    "order": "missing<=0 differing<=0 rewritten<=0",
    # The page models were fitted to these pages, so these floors only catch breakage. See bench/page_fit.py.
    "articles": "f1>=0.94 title>=0.95 time>=0.80",
    "portals": "f1>=0.96 title>=0.97 time>=0.95",
    "forums": "f1>=0.82",
    "types": "macro_f1>=0.85 chinese_article_recall>=0.97",
}
LONG = ("stream", "topics", "crowded", "order", "types")


def check(floors, folder, scorer, *arguments):
    command = [sys.executable, SHARED / "tools" / scorer, *arguments]
    command += ["--command", shlex.join([sys.executable, "-m", "redian"])]
    command += [f"--need={need}" for need in floors.split()]
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.thorough) if n in LONG else n for n in FLOORS])
def test_the_score_is_above_its_floor(name, tmp_path):
    check(FLOORS[name], tmp_path, "score.py", name)


def test_the_lines_of_general_news_are_above_their_floor(tmp_path):
    check("good>=0.72", tmp_path, "lines.py", "general")


@pytest.mark.thorough
def test_all_lines_are_above_their_floors(tmp_path):
    check("good>=0.81 must>=0.80 f1>=0.94", tmp_path, "lines.py")


def test_categories_are_above_their_floor(tmp_path):
    assert category_f1(SHARED, tmp_path) >= 0.80


@pytest.mark.thorough
def test_subjects_are_above_their_floors(tmp_path):
    floors = "category>=0.92 countries>=0.88 provinces>=0.81 names>=0.68 about>=0.92 negative>=0.70"
    check(floors, tmp_path, "subjects.py")
