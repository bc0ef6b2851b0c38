"""Import: files of boards' snapshots, with a row for each time that a title was seen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.dates import DateOrder, is_clock
from redian.core.days import day_of
from redian.core.ids import short_hash
from redian.core.progress import Progress, silent
from redian.errors import RedianError
from redian.home import Home
from redian.ingest import imports
from redian.ingest.board_files import board_in_name, board_rows, time_in_name
from redian.ingest.board_names import board_of
from redian.ingest.crawl.boards import LONGEST_TITLE, LOWEST_RANK, Sighting, is_rank
from redian.ingest.import_rows import FIRST_YEAR
from redian.ingest.tabular.cells import cell_text, id_text, one_line
from redian.ingest.tabular.columns import Chosen
from redian.ingest.tabular.readers import Row
from redian.ingest.tabular.times import read_split_time
from redian.lake.boards import SNAPSHOTS, batches_of_import, imported_batch
from redian.lake.import_names import batch_names
from redian.lake.records import IMPORTS, record_table
from redian.lake.stamps import Origin
from redian.lake.store import Lake

_LONGEST_BOARD = 40

_read_time = cache(read_split_time)
"""All the rows of a snapshot have one time."""


@dataclass
class BoardFile:
    """What one file came to."""

    name: str
    notes: list[str] = field(default_factory=list)
    """What was taken from elsewhere than the rows, for the user to check."""
    sightings: dict[date, dict[str, list[Sighting]]] = field(default_factory=lambda: defaultdict(dict))
    """The file's sightings of entries, by day and then by board."""
    rejects: list[dict[str, Any]] = field(default_factory=list)

    @property
    def counts(self) -> Counter[str]:
        """The number of rows that each board got."""
        counts = Counter[str]()
        for day in self.sightings.values():
            for name, own in day.items():
                counts[board_of(name, {})[0]] += len(own)
        return counts


def import_boards(
    home: Home,
    paths: Sequence[Path],
    chosen: Chosen | None = None,
    order: DateOrder | None = None,
    progress: Progress = silent,
    board: str | None = None,
    seen_at: str | None = None,
) -> list[BoardFile]:
    """Import files of snapshots. All are read first, so that an error in one leaves the lake as it was.

    A `board` or a `seen_at` holds for every row, whatever the file says.
    """
    zone, now, read = home.settings.timezone, datetime.now(UTC), []
    if board is not None and not 0 < len(board.strip()) <= _LONGEST_BOARD:
        raise RedianError(f"--board takes a name of 1 to {_LONGEST_BOARD} characters")
    if seen_at is not None and not _read_time(seen_at, "", "", zone, order):
        raise RedianError(f"--seen-at {seen_at!r} is not a time; write it as in '2026-06-01 08:00'")
    for path in paths:
        file = BoardFile(one_line(path.name))
        try:
            rows = board_rows(path, chosen or {}, progress)
            _complete_boards(file, rows, path, board)
            outside_time = _complete_times(file, rows, path, seen_at)
            _complete_ranks(file, rows)
            for row in rows:
                _add(file, row, zone, order, now)
            read.append((_import_id(path, outside_time), file))
        except (RedianError, OSError) as error:
            raise RedianError(f"{path}: {error}; nothing was imported") from None
    given = [f"--{name} {value}" for name, value in (("board", board), ("seen-at", seen_at)) if value]
    options = " ".join(["--boards", *given, f"in {zone}"])
    with home.lake.lock(imports.LOCK):
        for import_id, file in read:
            origin = Origin(file=file.name, imported_at=now, options=options, is_boards=True)
            _store(home.lake, import_id, file, origin)
        imports.remove_leftovers(home.lake)
    return [file for _, file in read]


def as_imported(home: Home, path: Path) -> Path | str:
    """Return the id of a file's import if its name gave the time, since `--undo` cannot tell that from its bytes."""
    found = _import_id(path, time) if path.is_file() and (time := time_in_name(path)) else None
    return found if found and batches_of_import(home.lake, found) else path


def _import_id(path: Path, outside_time: str | None) -> str:
    """Tell apart files that differ only in the time that they were given, as a board that stood still leaves."""
    return short_hash(imports.file_id(path), outside_time)[:12] if outside_time else imports.file_id(path)


def _gives(rows: Sequence[Row], name: str) -> bool:
    return any(name in row.cells for row in rows)


def _complete_boards(file: BoardFile, rows: Sequence[Row], path: Path, board: str | None) -> None:
    if rows and not board and not _gives(rows, "board"):
        if not (board := board_in_name(path) or rows[0].cells.get("guess")):
            raise RedianError("it names no board; give one with --board NAME, or its column with --column board=HEADER")
        file.notes.append(f"The board is taken to be {board}; --board gives another.")
    for row in rows if board else ():
        row.cells["board"] = board


def _complete_times(file: BoardFile, rows: Sequence[Row], path: Path, seen_at: str | None) -> str | None:
    """Give each row its time, and return what was taken for that from outside the file."""
    if seen_at:
        for row in rows:
            row.cells.update(seen_at=seen_at, day=None)
        return seen_at
    if not rows or _gives(rows, "day"):
        return None
    named = time_in_name(path)
    if not _gives(rows, "seen_at"):
        if not named:
            advice = "give one with --seen-at '2026-06-01 08:00', or its column with --column seen_at=HEADER"
            raise RedianError(f"it has no time; {advice}")
        name = "seen_at"
    elif named and all(is_clock(str(row.cells["seen_at"])) for row in rows if row.cells.get("seen_at")):
        name, named = "day", named[:10]
    else:
        return None
    for row in rows:
        row.cells[name] = named
    file.notes.append(f"Its name gives the time {named}; --seen-at gives another.")
    return time_in_name(path)


def _complete_ranks(file: BoardFile, rows: Sequence[Row]) -> None:
    """Rank the entries of a snapshot by their order. Where others have ranks, one without is left to be rejected."""
    snapshots = _grouped(rows, "board", "day", "seen_at")
    if len(snapshots) > len(rows) / 2 and not _gives(rows, "rank"):  # The times are the entries' own.
        snapshots = _grouped(rows, "board", "day")
    if unranked := [own for own in snapshots if not _gives(own, "rank")]:
        file.notes.append("The ranks are taken from the order.")
    for own in unranked:
        for rank, row in enumerate(own, 1):
            row.cells["rank"] = rank


def _grouped(rows: Sequence[Row], *names: str) -> list[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        if not row.fault:
            groups[tuple(str(row.cells.get(name)) for name in names)].append(row)
    return list(groups.values())


def _store(lake: Lake, import_id: str, file: BoardFile, origin: Origin) -> None:
    """Write the snapshots, and last the batch of rejects that lists the import. Until then no build counts them."""
    batches = {imported_batch(day, import_id): boards for day, boards in file.sightings.items()}
    for batch, boards in batches.items():
        lake.write(SNAPSHOTS, batch, SNAPSHOTS.from_rows({"board": b, "sightings": own} for b, own in boards.items()))
    for batch in set(batches_of_import(lake, import_id)) - batches.keys():
        lake.remove(SNAPSHOTS, batch)
    (batch,) = batch_names(import_id, 1, lake.names(IMPORTS))
    lake.write(IMPORTS, batch, record_table(file.rejects), origin)


def _add(file: BoardFile, row: Row, zone: ZoneInfo, order: DateOrder | None, now: datetime) -> None:
    names = ("board", "seen_at", "day", "rank", "title")
    board, time, day, rank, title = (one_line(cell_text(row.cells.get(name)) or "") for name in names)
    try:
        found = _read_time(time, day, "", zone, order) if 0 < len(time + day) <= LONGEST_TITLE else None
    except RedianError as error:
        raise RedianError(f"in {row.place}, {error}") from None
    is_possible = found and FIRST_YEAR <= found.instant.year <= now.year + 1
    faults = {
        row.fault: row.fault,
        "no board": not board,
        f"board is over {_LONGEST_BOARD} characters": len(board) > _LONGEST_BOARD,
        "no title": not title,
        f"title is over {LONGEST_TITLE} characters": len(title) > LONGEST_TITLE,
        f"rank is not a whole number from 1 to {LOWEST_RANK:,}": not is_rank(id_text(rank)),
        "seen_at is not a date": not is_possible,
        "seen in the future": found and is_possible and day_of(found.instant, zone) > day_of(now, zone),
    }
    if reason := next((reason for reason, holds in faults.items() if holds), None):
        location = f"{file.name}, {row.place}"
        reject = {"article_id": short_hash("reject", location, board, time, rank, title), "location": location}
        outcome = {"reject_stage": "import", "reject_reason": reason}
        file.rejects.append(reject | outcome | {"source": board[:_LONGEST_BOARD] or None, "received_at": now})
    elif found:
        sighting = {"seen_at": found.instant, "rank": int(id_text(rank)), "title": title}
        file.sightings[day_of(found.instant, zone)].setdefault(board, []).append(sighting)
