import logging
import os
import signal
import subprocess
import sys

import psutil
import pytest

from redian.core.processes import WORTH_HELPERS, Pool
from redian.errors import RedianError


@pytest.fixture
def pool(helpers_at_once):
    with Pool(2) as pool:
        pool.expect(0)
        yield pool


def where(number):
    return number, os.getpid()


def complain(number):
    logging.getLogger("redian.test").warning("number %d", number)
    if number < 0:
        raise RedianError("too small")


def test_the_caller_and_a_helper_share_the_chunks_and_the_order_is_kept(pool):
    numbers, processes = zip(*pool.map(where, range(30)), strict=True)
    assert numbers == tuple(range(30))
    assert len(set(processes)) == 2 and os.getpid() in processes


def test_little_work_starts_no_process():
    with Pool(4) as pool:
        pool.expect(WORTH_HELPERS - 1)
        assert list(pool.map(lambda number: number + 1, [1, 2, 3])) == [2, 3, 4]  # A lambda would not pickle.


def test_what_a_helper_logs_or_raises_reaches_the_caller(pool, caplog):
    list(pool.map(complain, [1, 2]))
    assert sorted(caplog.messages) == ["number 1", "number 2"]
    with pytest.raises(RedianError, match="too small"):
        list(pool.map(complain, [-1, 2]))


def test_a_helper_that_dies_is_reported(pool):
    (_, helper), _ = pool.map(where, [1, 2])
    os.kill(helper, signal.SIGKILL)
    with pytest.raises(RedianError, match="process died"):
        list(pool.map(where, range(3)))


KILLED = """
import os, time
from operator import call
from redian.core.processes import Pool
print("started", flush=True)
pool = Pool(2)
pool.expect(10**6)
while (helper := next(pool.map(call, [os.getpid, os.getpid]))) == os.getpid():
    time.sleep(0.05)
print(helper, flush=True)
time.sleep(60)
"""


def test_a_helper_does_not_run_the_script_again_nor_outlive_it(tmp_path):
    (tmp_path / "script.py").write_text(KILLED)
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE, text=True) as script:
        try:
            assert script.stdout.readline() == "started\n"
            helper = psutil.Process(int(script.stdout.readline()))
        finally:
            script.kill()
        assert script.stdout.read() == ""  # The pipe closes only when the helper has ended too.
    assert not helper.is_running() or helper.status() == psutil.STATUS_ZOMBIE
