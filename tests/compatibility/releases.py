"""Each release's own code, taken from git, so that a test can write a home with it."""

import io
import os
import subprocess
import tarfile

from tests.support import ROOT, redian_process

RELEASES = ["bbca139", "0b137fd", "1fbb5b9"]


def unpack(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, "src", "sql", "include"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def run_released(code, *words):
    """Run the command of the release that is unpacked in `code`. For so little news, compiling would not pay."""
    return redian_process(*words, env=os.environ | {"PYTHONPATH": str(code / "src"), "NUMBA_DISABLE_JIT": "1"})
