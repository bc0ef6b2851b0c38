import errno
import os

import pytest

from redian.errors import RedianError
from redian.home import Home
from redian.lake.records import IMPORTS
from redian.lake.storage.folder import Folder
from tests.support import redian


@pytest.mark.parametrize("words", [["status"], ["status", "--verify"], ["explain", "0123456789abcdef"]])
def test_looking_does_not_create_a_mistyped_home(home, words):
    done = redian(*words, "--home", home.path, check=False)
    assert (done.returncode, f"no lake in {home.path}" in done.stderr, home.path.exists()) == (1, True, False)


@pytest.mark.parametrize("address", ["gs://news/home", "s3:/news", "s3://", "s3://news/a/../b", "s3://news//a"])
def test_an_address_that_is_no_home_is_refused(address):
    with pytest.raises(RedianError, match="s3://BUCKET/PREFIX"):
        Home(address)


def test_only_a_handle_that_may_write_is_synced(home, monkeypatch):
    """As Windows demands."""
    synced = []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(os.write(handle, b"")))
    home.storage.put("state/receipt", b"kept")
    assert synced == [0]


def test_a_network_disk_that_times_out_is_no_damage(home, monkeypatch):
    def time_out(*_):
        raise OSError(errno.ETIMEDOUT, "Connection timed out")

    home.lake.write(IMPORTS, "batch", IMPORTS.from_rows([]))
    monkeypatch.setattr(Folder, "open", time_out)
    for read in (home.lake.read, home.lake.stamp):
        with pytest.raises(TimeoutError):
            read(IMPORTS, "batch")
