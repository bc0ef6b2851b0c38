"""The `redian` command: its verbs, and errors as one line."""

import logging
import sys

import typer

from redian.cli import build, demo, extract, hot, imports, inspect, measure, models, report, run, sources
from redian.cli.options import err
from redian.errors import RedianError

app = typer.Typer(
    help="Daily and weekly hot topics from Chinese news.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (run, imports, build, hot, report, extract, sources, demo, inspect, measure, models):
    app.add_typer(module.app)


def main() -> None:
    logging.basicConfig(format="%(message)s", level=logging.ERROR)
    logging.getLogger("redian").setLevel(logging.INFO)
    try:
        app(prog_name="redian")
    except (RedianError, OSError) as error:
        err.print("error:", *str(error).split())
        sys.exit(1)
