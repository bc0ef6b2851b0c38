import gc
import os
import shutil

import pytest
from filelock import FileLock
from hypothesis import settings

from redian.core import processes
from redian.core.processes import Pool
from redian.home import Home
from tests import buckets
from tests.browser import resize
from tests.real_homes import RealHomes
from tests.support import ROOT, SHARED

pytest_plugins = ["tests.presentation.fixtures", "tests.writer.stand_in"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(100_000)  # The command, which the tests run in this process, also looks for garbage seldom.

NEEDS = {
    "shared": (SHARED.is_dir(), "../shared is not there"),
    "history": ((ROOT / ".git").exists(), "this is not a git checkout"),
    "bucket": (bool(shutil.which("minio")), "MinIO is not installed"),
    "browser": (bool(shutil.which("chromium") and shutil.which("chromedriver")), "Chromium is not installed"),
}
LONGEST = ("test_scores.py", "test_real_news.py", "test_bucket.py", "test_home.py", "test_repairs.py")
"""These files start first, so that no worker is left with one of them while the others have finished."""


def pytest_collection_modifyitems(items):
    """Keep a file's tests on one worker, where they share its homes, unless they name a group of their own."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))
    items.sort(key=lambda item: item.path.name not in LONGEST)


def pytest_runtest_setup(item):
    """Skip a test whose needs are missing, except in CI, where that is a failure."""
    for marker, (present, reason) in NEEDS.items():
        if item.get_closest_marker(marker) and not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture(scope="session")
def made_once(tmp_path_factory, worker_id):
    """Gives each worker its own copy of a named home, which only the first worker to ask for it fills."""
    own = tmp_path_factory.getbasetemp()
    common = (own if worker_id == "master" else own.parent) / "made-once"

    def copy_of(name, fill):
        with FileLock(common / f"{name}.lock"):
            if not (common / name).exists():
                fill(first := Home(tmp_path_factory.mktemp(name) / "home"))
                first.path.rename(common / name)
        return Home(shutil.copytree(common / name, tmp_path_factory.mktemp(name) / "home", symlinks=True))

    return copy_of


@pytest.fixture
def page(driver):
    """The worker's browser, for a test that opens its own addresses. It is left with no page."""
    resize(driver, 1280, 900)
    yield driver
    driver.get("about:blank")
    driver.get_log("browser")


@pytest.fixture(scope="session")
def real_homes(tmp_path_factory):
    """Tests that build the same news share the xdist group `real_homes`."""
    return RealHomes(tmp_path_factory.mktemp("real-homes"))


@pytest.fixture
def helpers_at_once(monkeypatch):
    """Any work starts a pool's helpers, and waits until they are ready. The list has the function of each job sent."""
    sent, start = [], Pool._start

    def start_and_wait(pool):
        start(pool)
        assert all(start.result(120) for start in pool._starts)
        submit = pool._processes.submit
        pool._processes.submit = lambda wrapper, *job: sent.append(job[0]) or submit(wrapper, *job)

    monkeypatch.setattr(processes, "WORTH_HELPERS", 0)
    monkeypatch.setattr(Pool, "_start", start_and_wait)
    return sent


@pytest.fixture(scope="session")
def minio(tmp_path_factory):
    """For tests with the `bucket` marker."""
    with buckets.Minio(tmp_path_factory.mktemp("minio")) as server:
        yield server


@pytest.fixture
def use_store(monkeypatch, tmp_path):
    """Turns this process, and those that it starts, to the store on a port."""

    def use(port):
        for name, value in buckets.environment(port, tmp_path / "cache").items():
            monkeypatch.setenv(name, value)

    return use


@pytest.fixture
def bucket_home(minio, use_store):
    """An empty home in a bucket. Write the user's files with `save`."""
    use_store(minio.port)
    return Home(buckets.new_address())


@pytest.fixture
def proxy(minio, use_store):
    """Homes that are opened after this go through it."""
    with buckets.Proxy(minio.port).running() as server:
        use_store(server.server_port)
        yield server


@pytest.fixture(params=["folder", pytest.param("bucket", marks=[pytest.mark.bucket, pytest.mark.slow])])
def any_home(request):
    return request.getfixturevalue("home" if request.param == "folder" else "bucket_home")
