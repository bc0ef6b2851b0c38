"""Taking articles down: the one time that an ingested batch is rewritten.

Each step can be repeated, and the note that all are done is written last. So after a kill, the next build starts again.
"""

import logging
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from redian.errors import ChangedError
from redian.ingest import imports
from redian.ingest.taken_down import TakenDown, blanked
from redian.ingest.traces import TRACES, UNDONE, keep_trace_of, trace_undone
from redian.lake.crawls import LINKS, PAGES, TAKEN_DOWN
from redian.lake.digests import digest
from redian.lake.layout import PURGED
from redian.lake.records import EXTRACTED, IMPORTS
from redian.lake.storage.base import Lock
from redian.lake.store import Lake, Table
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.analysis import placements
from redian.stages.editing import successors
from redian.stages.engine.build import Build
from redian.stages.upkeep import tracing

STILL_SECONDS = 2
"""A scratch file that has not changed for this long was left by a killed process."""

log = logging.getLogger(__name__)


def erase_if_placed(build: Build) -> None:
    """Erase the articles that are to be taken down, and have the pass start again if any batch changed.

    One that is not yet in a story waits for the placements, so that its id can go on leading to that story.
    """
    is_ready = successors.record(build) or placements.STAGE.task not in build.tasks
    if is_ready and purge(build):
        raise ChangedError("a takedown has changed the batches")


def purge(build: Build) -> bool:
    """Remove the words of the articles that the corrections name. Return True if batches may have changed.

    The caller holds the build lock, and the catalog is up to date. The later stages then rewrite what was derived.
    """
    asked = TakenDown.of(build.home)
    if not asked.ids:
        return False
    catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "given_id", "batch", "page_key", "reject_reason"])
    wanted = _with_other_addresses(asked, catalog).with_catalog(build.lake)
    reasons = catalog.filter(pc.field("article_id").isin(wanted.ids))["reject_reason"].to_pylist()
    lake, note = build.home.lake, digest(sorted(asked.ids), build.lake.names(UNDONE)).encode()
    if set(reasons) <= {TAKEN_DOWN} and lake.storage.get(PURGED) == note:
        return False
    with lake.lock(imports.LOCK) as lock:
        lake.storage.delete(PURGED)
        imports.remove_leftovers(lake)
        traced = build.lake.names(TRACES)
        trace_undone(lake, wanted.ids)
        tracing.trace_reprints(build, wanted.ids)
        # Records come after their pages, because the catalog knows only the records.
        changed = sum(_blank(lake, lock, table, wanted) for table in (LINKS, PAGES, EXTRACTED, IMPORTS))
        tracing.trace_lines(lake, wanted.ids - set(wanted.erased_ids(lake)))
        # A feed may hold whole texts. The next crawl reads each list in full, and keeps none that has such a link.
        lake.storage.delete(*lake.storage.list(".cache/sources"))
        _clear_scratch(lake.scratch)
        lake.storage.put(PURGED, note)
    log.info("take_down: %d stored rows were emptied", changed)
    return changed > 0 or lake.names(TRACES) != traced or not set(reasons) <= {TAKEN_DOWN}


def _with_other_addresses(asked: TakenDown, catalog: pa.Table) -> TakenDown:
    """Add the other addresses of the articles' pages, but no unrelated imported row that reuses a URL."""
    is_crawled = pc.starts_with(pc.field("batch"), EXTRACTED.name)
    owns_url = pc.field("article_id") == pc.field("given_id")
    pages = catalog.filter(owns_url | is_crawled | pc.field("page_key").isin(pa.array(asked.addresses, pa.string())))
    ids = asked.ids.union(pages.filter(pc.field("article_id").isin(asked.ids))["page_key"].drop_null().to_pylist())
    return replace(asked, ids=ids.union(pages.filter(pc.field("page_key").isin(ids))["article_id"].to_pylist()))


def _blank(lake: Lake, lock: Lock, table: Table, wanted: TakenDown) -> int:
    """Blank the wanted rows of a table, and count them. Rows keep their places, and batches their stamps."""

    def to_remove(row: dict[str, Any]) -> dict[str, Any] | None:
        return wanted.imported_as(row) if table is IMPORTS else row if wanted.covers(row) else None

    names = [name for name in ("article_id", "url", "final_url", "content_hash") if name in table.schema.names]
    changed = 0
    for batch in lake.names(table):
        if any(map(to_remove, lake.read(table, batch, names).to_pylist())):
            rows, stamp = lake.read(table, batch).to_pylist(), lake.stamp(table, batch)
            removed = list(map(to_remove, rows))
            for record in filter(None, removed if table in (EXTRACTED, IMPORTS) else ()):
                keep_trace_of(lake, record)
            rejected_at = "import" if table is IMPORTS else "crawl"
            emptied = table.from_rows(
                blanked(gone, rejected_at) if gone else row for row, gone in zip(rows, removed, strict=True)
            )
            if stamp and (count := sum(old != new for old, new in zip(rows, emptied.to_pylist(), strict=True))):
                lock.check()
                lake.write(table, batch, emptied, stamp.provenance)
                changed += count
    return changed


def _clear_scratch(folder: Path) -> None:
    """Delete what killed processes left. A young file is first given time to go, since a crawl may be writing it."""
    for path in [path for path in folder.rglob("*") if path.is_file()]:
        with suppress(FileNotFoundError):
            changed_at = path.stat().st_mtime
            time.sleep(min(max(0, changed_at + STILL_SECONDS - time.time()), STILL_SECONDS))
            if path.stat().st_mtime == changed_at:
                path.unlink()
