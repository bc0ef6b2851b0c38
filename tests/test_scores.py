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
    "briefing": "f1>=0.94 good_daily>=0.92 good_weekly>=0.875",
    "crowded": "f1>=0.895",
    "order": "missing<=0 differing<=0 rewritten<=0",
    # The page models were fitted to these pages, so these floors only catch breakage. See bench/page_fit.py.
    "articles": "f1>=0.94 title>=0.95 time>=0.80",
    "portals": "f1>=0.96 title>=0.97 time>=0.95",
    "forums": "f1>=0.82",
    "types": "macro_f1>=0.85 chinese_article_recall>=0.97",
}
LONG = ("topics", "crowded", "order", "types")


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.thorough) if n in LONG else n for n in FLOORS])
def test_the_score_is_above_its_floor(name, tmp_path):
    command = [
        sys.executable,
        SHARED / "tools/score.py",
        name,
        "--command",
        shlex.join([sys.executable, "-m", "redian"]),
    ]
    needs = [f"--need={need}" for need in FLOORS[name].split()]
    done = subprocess.run([*command, *needs], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


def test_categories_are_above_their_floor(tmp_path):
    assert category_f1(SHARED, tmp_path) >= 0.80


@pytest.mark.thorough
def test_subjects_are_above_their_floors(tmp_path):
    floors = "category>=0.92 countries>=0.88 provinces>=0.81 names>=0.68 about>=0.92 negative>=0.70"
    command = [sys.executable, SHARED / "tools/subjects.py", "--command", shlex.join([sys.executable, "-m", "redian"])]
    needs = [f"--need={need}" for need in floors.split()]
    done = subprocess.run([*command, *needs], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
