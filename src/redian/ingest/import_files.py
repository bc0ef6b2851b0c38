"""Import: each row of a file becomes an article or a reject, and the same file again replaces its first import."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa

from redian.algorithms.extraction.dates import DateOrder
from redian.core.processes import Pool
from redian.core.progress import Progress, silent
from redian.errors import RedianError
from redian.home import Home
from redian.ingest import imports
from redian.ingest.import_rows import Reading
from redian.ingest.imports import Import
from redian.ingest.tabular.cells import one_line
from redian.ingest.tabular.columns import NAMES, REQUIRED, Chosen, Columns
from redian.ingest.tabular.links import LinkHints
from redian.ingest.tabular.markup import holds_html
from redian.ingest.tabular.readers import Row, read_rows
from redian.ingest.tabular.sources import SourceHints
from redian.ingest.taken_down import TakenDown
from redian.ingest.traces import keep_trace_of
from redian.lake import files
from redian.lake.import_names import batch_names
from redian.lake.records import IMPORTS
from redian.lake.stamps import Origin
from redian.lake.store import Lake

BATCH_ROWS = 2500
"""A longer file makes several batches, so that it is never all in memory."""
_SAMPLED_ROWS = 200
_BYTES_OF_AN_ARTICLE = 4000
"""About this much of a file is an article, by which the work is judged before it is read."""


@dataclass
class Summary:
    """What one file came to."""

    articles: int = 0
    versions: int = 0
    """The number of rows with the id of an earlier row. The catalog tells which of them are revisions."""
    rejects: Counter[str] = field(default_factory=Counter)
    """The number of rejects for each reason."""
    first_reject: str | None = None
    untitled: int = 0
    """The number of rows that took a title from their text."""
    source_hints: SourceHints = field(default_factory=SourceHints)
    link_hints: LinkHints = field(default_factory=LinkHints)
    replaced: Import | None = None
    """The earlier import whose place this one took: of the same bytes or, with `replace`, of the same name."""
    namesake: Import | None = None
    """The latest import of another file of this name, if it stays."""


def import_files(
    home: Home,
    paths: Sequence[Path],
    chosen: Chosen | None = None,
    order: DateOrder | None = None,
    progress: Progress = silent,
    replace: bool = False,
) -> list[Summary]:
    """Import files of rows, and return a summary of each.

    All the files are read and written aside first, so that an error in one leaves the lake as it was. With
    `replace`, each file also removes the latest earlier import that had its name.
    """
    lake, zone, wanted = home.lake, home.settings.timezone, Columns(NAMES, REQUIRED, chosen or {})
    options = [f"--column {name}={header}" for name, header in (chosen or {}).items()]
    options += [*([f"--date-order {order}"] if order else []), f"in {zone}"]
    with lake.lock(imports.LOCK) as lock, ExitStack() as scratch, Pool(home.settings.workers, __name__) as pool:
        taken_down, present, ready = TakenDown.as_far_as_known(home).with_catalog(lake), imports.list_imports(home), []
        ids: dict[Path, str] = {}
        try:
            for path in paths:
                ids[path] = imports.file_id(path)
            size = sum(path.stat().st_size for path in paths)
            for path in paths:
                reading, summary = Reading(one_line(path.name), zone, order, datetime.now(UTC), taken_down), Summary()
                replaces = _settle_versions(reading.file, summary, ids[path], set(ids.values()), present, replace)
                origin = Origin(
                    file=reading.file, imported_at=reading.now, options=" ".join(options), replaces=replaces
                )
                rows = _with_workers(read_rows(path, wanted, progress), size, pool)
                records = _records(reading, rows, summary, pool, lake)
                ready.append((ids[path], _write_aside(lake, records, origin, scratch), summary))
        except (RedianError, OSError) as error:
            raise RedianError(f"{path}: {error}; nothing was imported") from None
        for import_id, asides, summary in ready:
            for aside, batch in zip(asides, batch_names(import_id, len(asides), lake.names(IMPORTS)), strict=True):
                lock.check()
                lake.storage.move_in(aside, lake.file(IMPORTS, batch))
            if summary.replaced and summary.replaced.id != import_id:
                imports.remove_import(lake, summary.replaced, replaced_by=import_id)
        imports.remove_leftovers(lake)
    return [summary for *_, summary in ready]


def _settle_versions(
    file: str, summary: Summary, import_id: str, ids_given: set[str], present: Sequence[Import], replace: bool
) -> str | None:
    """Note in the summary which import a file replaces. Return the id of the one that `--replace` removed for it."""
    same = next((one for one in present if one.id == import_id), None)
    others = [one for one in present if one.origin.file == file and one.id not in ids_given]
    replaces = same.origin.replaces if same else None
    # A file replaces one other version, however often it is asked to, or a repeated command would eat the days before.
    if replace and others and not replaces:
        replaces = others[-1].id
    older = next((one for one in others if replace and one.id == replaces), None)
    summary.replaced = older or same
    summary.namesake = others[-1] if others and not (older or same) else None
    return replaces


def _with_workers(rows: Iterator[Row], size: int, pool: Pool) -> Iterator[Row]:
    """Tell the pool how much HTML to expect, judging by the first rows, and return all the rows.

    Only a row of HTML repays a helper. Sending one of plain text there and back takes longer than reading it here.
    """
    first = list(islice(rows, _SAMPLED_ROWS))
    with_html = sum(holds_html(row.cells.get("text")) for row in first)
    pool.expect(size // _BYTES_OF_AN_ARTICLE * with_html // max(len(first), 1))
    return chain(first, rows)


def _records(reading: Reading, rows: Iterator[Row], summary: Summary, pool: Pool, lake: Lake) -> Iterator[pa.Table]:
    """Yield the records of each batch of rows, and count them in the summary."""
    begun: deque[list[Row]] = deque()

    def batches() -> Iterator[list[Row]]:
        while batch := list(islice(rows, BATCH_ROWS)):
            begun.append(batch)
            yield batch

    seen = set()
    for made in pool.map(reading.batch, batches()):
        for removed in made.taken_down:
            keep_trace_of(lake, removed)
        summary.untitled += made.untitled
        ids, reasons = made.records.select(["article_id", "reject_reason"]).to_pydict().values()
        for row, source, article_id, reason in zip(begun.popleft(), made.sources, ids, reasons, strict=True):
            summary.source_hints.add(row, source)
            summary.link_hints.add(row)
            if reason:
                summary.rejects[reason] += 1
                summary.first_reject = summary.first_reject or row.place
            elif article_id in seen:
                summary.versions += 1
            else:
                summary.articles += 1
                seen.add(article_id)
        yield made.records


def _write_aside(lake: Lake, batches: Iterator[pa.Table], origin: Origin, scratch: ExitStack) -> list[Path]:
    """Write records to scratch batches: at least one, so that a file with no rows is listed among the imports too."""
    asides: list[Path] = []
    with ThreadPoolExecutor(1) as writer:  # One batch is compressed while the next is read.
        rows = next(batches, IMPORTS.schema.empty_table())
        while rows is not None:
            asides.append(scratch.enter_context(lake.storage.aside(f"lake/{IMPORTS.name}")))
            written = writer.submit(files.write, asides[-1], rows, origin)
            rows = next(batches, None)
            written.result()
    return asides
