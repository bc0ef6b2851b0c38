"""`redian import`."""

from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, err, progress_bars
from redian.errors import RedianError
from redian.home import Home
from redian.progress import Progress
from redian.report.plurals import counted

if TYPE_CHECKING:
    from redian.ingest.import_files import Summary

app = typer.Typer()

Files = Annotated[list[Path], typer.Argument(help="CSV, TSV, Excel, JSON, JSON Lines, Parquet or WARC.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADER", help="The column for a field, as in text=摘要; repeatable."),
]
Order = Annotated[Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="How to read a date such as 01/02/2026.")]


@app.command("import")
def import_(files: Files, columns: Columns = None, date_order: Order = None, home: HomeOption = DEFAULT_HOME) -> None:
    """Add your own articles: rows with text and published_at, and optionally title, url, source, author and more."""
    for path in files:
        if not path.is_file():
            raise RedianError(f"{path} is {'not a file' if path.exists() else 'not there'}; nothing was imported")

    from redian.ingest.import_files import import_files
    from redian.tabular.columns import parse_chosen

    place = Home(home)
    archives = [path for path in files if path.name.lower().endswith((".warc", ".warc.gz"))]
    tables = [path for path in files if path not in archives]
    with progress_bars() as progress:
        if len(files) > 1:
            for path in archives:
                _check_archive(path)
        summaries = import_files(place, tables, parse_chosen(columns or ()), date_order, progress)
        for path, summary in zip(tables, summaries, strict=True):
            err.print(f"{path}: {_describe(summary)}")
        for path in archives:
            err.print(f"{path}: {counted(_import_archive(place, path, progress), 'new page')}")


def _check_archive(path: Path) -> None:
    from redian.crawl.warc import read_warc

    deque(read_warc(path), maxlen=0)


def _import_archive(home: Home, path: Path, progress: Progress) -> int:
    from redian.ingest.import_warc import import_warc  # It loads the crawler, which a table does not need.

    return import_warc(home, path, progress)


def _describe(summary: "Summary") -> str:
    line = f"{counted(summary.articles, 'article')}, {counted(summary.rejects.total(), 'reject')}"
    if summary.rejects:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in summary.rejects.most_common())
        line += f" ({reasons}), the first in {summary.first_reject}"
    if summary.untitled:
        line += f"; {counted(summary.untitled, 'row')} had no title, and took one from the text"
    if summary.versions:
        line += (
            f"; {counted(summary.versions, 'row')} repeated an article's URL, id or content, and one version is kept"
        )
    return line
