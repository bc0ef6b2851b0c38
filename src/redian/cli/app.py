"""The `redian` command: its verbs, and errors as one line."""

import io
import logging
import sys

import typer

from redian.cli import brief, build, demo, extract, hot, imports, inspect, measure, models, report, run, search, sources
from redian.cli.options import err
from redian.errors import RedianError
from redian.storage import mirror

app = typer.Typer(
    help="Daily and weekly hot topics from Chinese news.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (run, imports, build, hot, search, brief, report, extract, sources, demo, inspect, measure, models):
    app.add_typer(module.app)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):  # Under cron, or in a pipe on Windows, the locale may have no Chinese.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    logging.basicConfig(format="%(message)s", level=logging.ERROR)
    logging.getLogger("redian").setLevel(logging.INFO)
    try:
        app(prog_name="redian")
    except (RedianError, OSError) as error:
        err.print("error:", *mirror.public(str(error)).split())
        sys.exit(1)
