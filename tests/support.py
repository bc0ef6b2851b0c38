"""What tests of every part need: the command line, and the published tables."""

import subprocess
import sys
from pathlib import Path

import duckdb

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
RECORD = ("line_versions", "period_versions", "sent_messages")
"""These tables are history, so equal articles do not make them equal."""


def redian(*words, check=True, **options):
    """Run the command as a user would."""
    done = subprocess.run([sys.executable, "-m", "redian", *map(str, words)], capture_output=True, text=True, **options)
    assert not check or done.returncode == 0, done.stderr
    return done


def sql(home, query, *parameters):
    with duckdb.connect() as db:
        db.execute(f"attach '{home.database}' as published (read_only); use published")
        return db.execute(query, parameters).fetchall()


def published(home, names=None):
    """The rows of the named tables, by default of all but the record's, in an order that can be compared."""
    names = names or [name for (name,) in sql(home, "show tables") if name not in RECORD]
    return {name: sql(home, f"from {name} order by all") for name in names}
