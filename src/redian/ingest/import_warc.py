"""Import: the pages of a WARC file join those of the crawls, and are extracted like them."""

from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path

from redian.core.progress import Progress, silent
from redian.core.urls import canonical_url, host_of
from redian.errors import RedianError
from redian.home import Home
from redian.ingest import imports
from redian.ingest.crawl.batches import PageWriter
from redian.ingest.crawl.pages import Row
from redian.ingest.crawl.sources import faults_of, rules_of
from redian.ingest.crawl.warc import WarcPage, read_warc
from redian.ingest.tabular.cells import one_line
from redian.ingest.taken_down import TakenDown, blanked
from redian.lake.crawls import PAGES, UNRULED
from redian.lake.import_names import batch_names
from redian.lake.records import IMPORTS
from redian.lake.stamps import Origin
from redian.lake.store import Lake
from redian.user_files.rules import Rule, source_for

_Version = tuple[str, datetime]
"""A page's URL, and when it was fetched."""


def import_warc(home: Home, path: Path, progress: Progress = silent, passed_over: Counter[str] | None = None) -> int:
    """Store the file's HTML pages, and count those that are new to the lake. Those before any damage are kept.

    A page that another file gave is stored again, so that undoing either import leaves the other whole.
    """
    lake, rules, size, import_id = home.lake, rules_of(home), path.stat().st_size, imports.file_id(path)
    if faults := faults_of(rules):  # Its pages would be filed under no source, and with other addresses.
        raise RedianError(f"{'; '.join(faults.values())}; mend it first, because {path.name} may hold its pages")
    passed_over = Counter() if passed_over is None else passed_over
    writers: dict[str, PageWriter] = {}
    in_lake, from_file, new = set[_Version](), set[_Version](), 0
    with lake.lock(imports.LOCK), ExitStack() as stack:
        taken_down = TakenDown.as_far_as_known(home)
        for page in read_warc(path, passed_over):
            progress(f"import {path.name}", page.offset, size)
            if not host_of(page.url) or "html" not in (page.content_type or "html").lower():
                passed_over["not HTML"] += 1
                continue
            source = source_for(rules, page.url)
            row, folder = _row(page, source, rules.get(source or "")), source or UNRULED
            if not writers:
                _register(lake, path, import_id)
                from_file |= _versions(lake, imports.page_batches(lake, import_id))
            if folder not in writers:
                writers[folder] = stack.enter_context(PageWriter(lake, folder, import_id))
                in_lake |= _versions(lake, lake.names(PAGES, folder))
            if (version := (row["url"], page.fetched_at)) not in from_file:
                from_file.add(version)
                row = blanked(row) if taken_down.covers(row) else row
                writers[folder].add(row)
                new += "body" in row and version not in in_lake
    progress(f"import {path.name}", size, size)
    return new


def _register(lake: Lake, path: Path, import_id: str) -> None:
    """List a WARC file among the imports, by an empty batch of rows.

    This comes first, so that a killed import can be undone.
    """
    origin = Origin(file=one_line(path.name), imported_at=datetime.now(UTC), is_warc=True)
    (batch,) = batch_names(import_id, 1, lake.names(IMPORTS))
    lake.write(IMPORTS, batch, IMPORTS.schema.empty_table(), origin)
    imports.remove_leftovers(lake)


def _versions(lake: Lake, batches: list[str]) -> set[_Version]:
    rows = lake.read_many(PAGES, batches, ["url", "received_at"]).to_pylist()
    return {(row["url"], row["received_at"]) for row in rows}


def _row(page: WarcPage, source: str | None, rule: Rule | None) -> Row:
    url = canonical_url(rule.rewritten(page.url) if rule else page.url)
    row: Row = {"source": source or host_of(url), "url": url, "href": page.url, "may_pass": False, "was_tried": False}
    row |= {"fetched_at": page.fetched_at, "received_at": page.fetched_at}
    if page.status != 200:
        return row | {"error": f"HTTP {page.status}"}
    return row | {"content_type": page.content_type, "body": page.body, "later_parts": []}
