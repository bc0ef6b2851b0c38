"""`redian import`, and `redian imports`."""

from collections import Counter, deque
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from redian.cli.options import DEFAULT_HOME, HomeOption, JsonOption, err, out, progress_bars
from redian.core.plurals import counted
from redian.core.progress import Progress
from redian.errors import RedianError
from redian.home import Home

if TYPE_CHECKING:
    from redian.ingest.import_files import Summary
    from redian.ingest.imports import Import

app = typer.Typer()

Files = Annotated[list[Path], typer.Argument(help="CSV, TSV, Excel, JSON, JSON Lines, Parquet or WARC.")]
Columns = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADER", help="The column for a field, as in text=摘要; repeatable."),
]
Order = Annotated[Literal["dmy", "mdy", "ymd"] | None, typer.Option(help="How to read a date such as 01/02/2026.")]
Replace = Annotated[bool, typer.Option("--replace", help="Remove the latest earlier import of a file of this name.")]
Undo = Annotated[bool, typer.Option("--undo", help="Remove what the files brought. An id or a file's name will do.")]
Boards = Annotated[bool, typer.Option("--boards", help="The rows are of boards: board, seen_at, rank and title.")]
BoardName = Annotated[str | None, typer.Option("--board", metavar="NAME", help="With --boards, every row's board.")]
SeenAt = Annotated[str | None, typer.Option(metavar="TIME", help="With --boards, every row's time.")]


@app.command("import")
def import_(
    files: Files,
    columns: Columns = None,
    date_order: Order = None,
    replace: Replace = False,
    undo: Undo = False,
    boards: Boards = False,
    board: BoardName = None,
    seen_at: SeenAt = None,
    home: HomeOption = DEFAULT_HOME,
) -> None:
    """Add your own articles: rows with text and published_at, and optionally title, url, source, author and more."""
    if (board, seen_at) != (None, None) and (undo or not boards):
        raise RedianError("--board and --seen-at are for importing with --boards")
    if undo:
        if columns or date_order or replace:
            raise RedianError("--undo takes no --column, --date-order or --replace")
        _undo(Home(home), files)
        return
    for path in files:
        if not path.is_file():
            raise RedianError(f"{path} is {'not a file' if path.exists() else 'not there'}; nothing was imported")
    if boards:
        if replace:
            raise RedianError("--boards takes no --replace; use --undo on the earlier version")
        _import_boards(Home(home), files, columns or [], date_order, board, seen_at)
        return

    from redian.ingest.import_files import import_files
    from redian.ingest.tabular.columns import parse_chosen

    place = Home(home)
    archives = [path for path in files if path.name.lower().endswith((".warc", ".warc.gz"))]
    tables = [path for path in files if path not in archives]
    if replace and archives:
        raise RedianError(f"--replace is for tables; for {archives[0].name}, use --undo on its earlier version")
    with progress_bars() as progress:
        if len(files) > 1:
            for path in archives:
                _check_archive(path)
        summaries = (
            import_files(place, tables, parse_chosen(columns or ()), date_order, progress, replace) if tables else []
        )
        for path, summary in zip(tables, summaries, strict=True):
            err.print(f"{path}: {_describe(summary)}")
            hints = summary.link_hints.warning(), summary.source_hints.warning()
            for note in filter(None, (_versions_note(place, summary, replace), *hints)):
                err.print(f"  {note}")
        for path in archives:
            err.print(f"{path}: {_import_archive(place, path, progress)}")


@app.command("imports")
def list_(as_json: JsonOption = False, home: HomeOption = DEFAULT_HOME) -> None:
    """List the imports, with the ids that `redian import --undo` takes."""
    from rich.table import Table

    from redian.ingest import imports
    from redian.presentation.exports import print_json

    place = Home(home)
    place.require_lake()
    with place.lake.lock(imports.LOCK):
        found = [(one, imports.count_rows(place.lake, one)) for one in imports.list_imports(place)]
    if as_json:
        fields = ("imported_at", "file", "options")
        print_json([{"id": one.id, "rows": n} | {key: getattr(one.origin, key) for key in fields} for one, n in found])
        return
    table = Table("id", "imported", "rows", "file", "read with", box=None, pad_edge=False)
    table.columns[0].no_wrap, table.columns[2].justify, table.columns[3].overflow = True, "right", "fold"
    for one, rows in found:
        table.add_row(one.id, _when(place, one), f"{rows:,}", one.origin.file or "(not recorded)", one.origin.options)
    out.print(table if table.row_count else "Nothing has been imported.")


def _import_boards(
    home: Home, paths: list[Path], columns: list[str], date_order: Order, board: str | None, seen_at: str | None
) -> None:
    from redian.ingest.board_files import NAMES
    from redian.ingest.import_boards import import_boards
    from redian.ingest.tabular.columns import parse_chosen

    with progress_bars() as progress:
        files = import_boards(home, paths, parse_chosen(columns, NAMES), date_order, progress, board, seen_at)
    for path, file in zip(paths, files, strict=True):
        line = f"{counted(file.counts.total(), 'row')} of {counted(len(file.counts), 'board')}"
        line += f", {counted(len(file.rejects), 'reject')}"
        if reasons := Counter(reject["reject_reason"] for reject in file.rejects):
            listed = "; ".join(f"{reason}: {count:,}" for reason, count in reasons.most_common())
            line += f" ({listed}), the first in {file.rejects[0]['location']}"
        err.print(f"{path}: {line}")
        for note in file.notes:
            err.print(f"  {note}")


def _undo(home: Home, files: list[Path]) -> None:
    from redian.ingest.import_boards import as_imported
    from redian.ingest.imports import undo_imports

    home.require_lake()
    for one in undo_imports(home, [as_imported(home, file) for file in files]):
        err.print(f"{one.origin.file or one.id}: removed the import of {_when(home, one)}")
    err.print("`redian build` takes that out of the published tables.")


def _when(home: Home, one: "Import") -> str:
    return f"{one.origin.imported_at.astimezone(home.settings.timezone):%F %R}"


def _versions_note(home: Home, summary: "Summary", replace: bool) -> str | None:
    if earlier := summary.replaced:
        return f"It replaces the import of {earlier.origin.file} of {_when(home, earlier)}."
    if earlier := summary.namesake:
        return f"The import of that name of {_when(home, earlier)} stays. If this file mends it, add --replace."
    return "There was no earlier import of that name to replace." if replace else None


def _check_archive(path: Path) -> None:
    from redian.ingest.crawl.warc import read_warc

    deque(read_warc(path), maxlen=0)


def _import_archive(home: Home, path: Path, progress: Progress) -> str:
    from redian.ingest.import_warc import import_warc  # It loads the crawler, which a table does not need.

    passed_over = Counter[str]()
    line = counted(import_warc(home, path, progress, passed_over), "new page")
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in passed_over.most_common())
    return f"{line}, {passed_over.total():,} passed over ({reasons})" if passed_over else line


def _describe(summary: "Summary") -> str:
    line = f"{counted(summary.articles, 'article')}, {counted(summary.rejects.total(), 'reject')}"
    if summary.rejects:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in summary.rejects.most_common())
        line += f" ({reasons}), the first in {summary.first_reject}"
    if summary.untitled:
        line += f"; {counted(summary.untitled, 'row')} had no title, and took one from the text"
    if summary.versions:
        line += (
            f"; {counted(summary.versions, 'row')} repeated an earlier row's URL, id or content: "
            "a revision will replace its article, and an unrelated text will be another"
        )
    return line
