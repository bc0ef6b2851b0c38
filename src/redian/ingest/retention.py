"""Removing stored pages: old ones, to save room, and those that were taken down."""

from collections.abc import Collection
from datetime import date, timedelta

import pyarrow as pa
import pyarrow.compute as pc

from redian.crawl.sources import faults_of, rules_of
from redian.home import Home
from redian.ids import article_id
from redian.lake.crawls import EXPIRED, LINKS, PAGES, TAKEN_DOWN
from redian.lake.records import EXTRACTED
from redian.lake.store import Lake, Table
from redian.stages.extract import awaits_mended_rule

_KEPT = ("article_id", "source", "url", "href", "crawl_day", "received_at", "was_tried")
_MARKS = {"error": TAKEN_DOWN, "may_pass": False, "reject_stage": "crawl", "reject_reason": TAKEN_DOWN}


def expire_pages(home: Home, today: date) -> int:
    """Empty the batches stored longer than `crawl.keep_pages_days`, and count them. Call it after a build.

    Their rows stay, for the link table, and their records stand as they are. A batch not yet extracted is spared,
    and so is one whose rule is broken.
    """
    keep_days, lake, emptied = home.settings.crawl.keep_pages_days, home.lake, 0
    if keep_days is None:
        return 0
    first_kept = f"{today - timedelta(keep_days):%Y%m%d}"  # A batch's name starts with the time of its writing.
    broken = faults_of(rules_of(home))
    with lake.lock("build"):
        for batch in lake.names(PAGES):
            is_due = batch.rpartition("/")[2] < first_kept and not awaits_mended_rule(batch, broken)
            stamp = lake.stamp(PAGES, batch) if is_due else None
            if stamp and stamp.inputs != EXPIRED and lake.stamp(EXTRACTED, batch):
                small = [name for name in PAGES.schema.names if name not in ("body", "later_parts")]
                lake.write(PAGES, batch, PAGES.from_rows(lake.read(PAGES, batch, small).to_pylist()), EXPIRED)
                emptied += 1
    return emptied


def purge_pages(lake: Lake, article_ids: Collection[str]) -> None:
    """Remove these articles' pages, titles and text for good. Each is left as a reject that no crawl fetches again.

    The caller holds the build lock. A page that a running crawl stores meanwhile goes with the next call.
    """
    if not article_ids:
        return
    wanted = set(article_ids)
    for table in (LINKS, EXTRACTED, PAGES):
        for batch in lake.names(table):
            urls = lake.read(table, batch, ["url"])["url"].to_pylist()
            if any(hits := [article_id(url) in wanted for url in urls]):
                _blank(lake, table, batch, pa.array(hits))


def _blank(lake: Lake, table: Table, batch: str, hits: pa.Array) -> None:
    rows, stamp = lake.read(table, batch), lake.stamp(table, batch)
    columns = {
        field.name: rows[field.name]
        if field.name in _KEPT
        else pc.if_else(hits, pa.scalar(_MARKS.get(field.name), field.type), rows[field.name])
        for field in table.schema
    }
    if stamp and not (blanked := table.from_columns(**columns)).equals(rows):
        lake.write(table, batch, blanked, stamp.inputs)
