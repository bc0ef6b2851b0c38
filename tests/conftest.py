import os
import shutil

import pytest
from hypothesis import settings

from redian.home import Home
from tests.support import ROOT, SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

NEEDS = {
    "shared": (SHARED.is_dir(), "../shared is not there"),
    "history": ((ROOT / ".git").exists(), "this is not a git checkout"),
    "browser": (bool(shutil.which("chromium") and shutil.which("chromedriver")), "Chromium is not installed"),
}


def pytest_runtest_setup(item):
    """Skip a test whose needs are missing, except in CI, where that is a failure."""
    for marker, (present, reason) in NEEDS.items():
        if item.get_closest_marker(marker) and not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")
