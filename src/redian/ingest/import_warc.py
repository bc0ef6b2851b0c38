"""Import: the pages of a WARC file join those of the crawls, and are extracted like them."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from redian.crawl.batches import PageWriter
from redian.crawl.pages import Row
from redian.crawl.rules import Rule, source_for
from redian.crawl.sources import faults_of, rules_of
from redian.crawl.urls import canonical_url, host_of
from redian.crawl.warc import WarcPage, read_warc
from redian.errors import RedianError
from redian.home import Home
from redian.lake.crawls import PAGES, TAKEN_DOWN, UNRULED
from redian.lake.store import Lake
from redian.progress import Progress, silent


def import_warc(home: Home, path: Path, progress: Progress = silent) -> int:
    """Store the file's HTML pages that are not stored yet, and count them. Those before any damage are kept."""
    rules, size = rules_of(home), path.stat().st_size
    if faults := faults_of(rules):  # Its pages would be filed under no source, and with other addresses.
        raise RedianError(f"{'; '.join(faults.values())}; mend it first, because {path.name} may hold its pages")
    writers: dict[str, PageWriter] = {}
    known: dict[str, set[tuple[str, datetime | None]]] = {}
    stored = 0
    with home.lake.lock("import-warc"), ExitStack() as stack:
        for page in read_warc(path):
            progress(f"import {path.name}", page.offset, size)
            if not host_of(page.url) or "html" not in (page.content_type or "html").lower():
                continue
            source = source_for(rules, page.url)
            row, folder = _row(page, source, rules.get(source or "")), source or UNRULED
            if folder not in writers:
                writers[folder] = stack.enter_context(PageWriter(home.lake, folder))
                known[folder] = set(_known(home.lake, folder))
            if known[folder].isdisjoint([(row["url"], page.fetched_at), (row["url"], None)]):
                known[folder].add((row["url"], page.fetched_at))
                writers[folder].add(row)
                stored += "body" in row
    progress(f"import {path.name}", size, size)
    return stored


def _known(lake: Lake, folder: str) -> Iterator[tuple[str, datetime | None]]:
    """Each stored version of a URL. None stands for every version of one that was taken down."""
    for row in lake.read_many(PAGES, lake.names(PAGES, folder), ["url", "received_at", "error"]).to_pylist():
        yield row["url"], None if row["error"] == TAKEN_DOWN else row["received_at"]


def _row(page: WarcPage, source: str | None, rule: Rule | None) -> Row:
    url = canonical_url(rule.rewritten(page.url) if rule else page.url)
    row: Row = {"source": source or host_of(url), "url": url, "href": page.url, "may_pass": False, "was_tried": False}
    row |= {"fetched_at": page.fetched_at, "received_at": page.fetched_at}
    if page.status != 200:
        return row | {"error": f"HTTP {page.status}"}
    return row | {"content_type": page.content_type, "body": page.body, "later_parts": []}
