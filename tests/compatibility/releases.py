"""Each release's own code, taken from git, so that a test can write a home with it."""

import io
import json
import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager

from tests.support import ROOT

RELEASES = ["bbca139", "0b137fd", "1fbb5b9"]

_COMMANDS = """
import json, os, sys
from redian.cli.app import main
answers = os.fdopen(os.dup(1), "w")
for line in sys.stdin:
    printed, *sys.argv[1:] = json.loads(line)
    with open(printed, "w") as file:
        os.dup2(file.fileno(), 1)
    try:
        main()
    except SystemExit as end:
        sys.stdout.flush()
        print(end.code or 0, file=answers, flush=True)
"""


def unpack(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, "src", "sql", "include"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


@contextmanager
def released_command(code):
    """Yield a function that runs the command of the release that is unpacked in `code`, and returns what that prints.

    One process runs all the commands, so that it loads its libraries once. For so little news, compiling would not pay.
    """
    env = os.environ | {"PYTHONPATH": str(code / "src"), "NUMBA_DISABLE_JIT": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", _COMMANDS], env=env, **pipes) as process:

        def run(*words):
            printed = code / "printed.txt"
            print(json.dumps([printed, *words], default=str), file=process.stdin, flush=True)
            assert process.stdout.readline() == "0\n", words
            return printed.read_text("utf-8")

        yield run
