"""What tests of every part need: the command line, and the published tables."""

import io
import logging
import subprocess
import sys
import threading
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

import duckdb
import pytest

from redian.cli.app import run

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
RECORD = ("line_versions", "period_versions", "sent_messages")
"""These tables are history, so equal articles do not make them equal."""
_one_at_a_time = threading.Lock()


def redian(*words, check=True, cwd="."):
    """Run the command in this process, and return what a user would see of it."""
    words = list(map(str, words))
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with chdir(cwd), redirect_stdout(out), redirect_stderr(err), _logging_to(err), pytest.raises(SystemExit) as end:
        run(words)
    printed = (stream.buffer.getvalue().decode() for stream in (out, err))
    return _checked(subprocess.CompletedProcess(words, end.value.code, *printed), check)


def redian_process(*words, check=True, **options):
    """Run the command in a process of its own, for a test of its environment, its limits or what it imports."""
    command = [sys.executable, "-m", "redian", *map(str, words)]
    return _checked(subprocess.run(command, capture_output=True, text=True, **options), check)


def _checked(done, check):
    assert not check or done.returncode == 0, done.stderr
    return done


@contextmanager
def _logging_to(stream):
    """Pytest has taken the root logger, so the command adds no handler of its own."""
    logger, handler = logging.getLogger("redian"), logging.StreamHandler(stream)
    level = logger.level
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


@cache
def engine():
    """Starting DuckDB takes several times as long as a test's query, so one serves them all. It remembers no file."""
    return duckdb.connect(config={"threads": 1, "enable_external_file_cache": False})


@contextmanager
def _opened(home):
    with _one_at_a_time, engine().cursor() as db:
        db.execute(f"attach '{home.database}' as published (read_only); use published")
        try:
            yield db
        finally:
            db.execute("use memory; detach published")


def sql(home, query, *parameters):
    with _opened(home) as db:
        return db.execute(query, parameters).fetchall()


def published(home, names=None):
    """The rows of the named tables, by default of all but the record's, in an order that can be compared."""
    with _opened(home) as db:
        names = names or [name for (name,) in db.execute("show tables").fetchall() if name not in RECORD]
        return {name: db.execute(f"from {name} order by all").fetchall() for name in names}
