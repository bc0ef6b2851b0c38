"""Catalog: one outcome for each article, out of all the batches that mention it."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.core import bundled
from redian.core.days import day_of
from redian.ingest.crawl.identity import page_key
from redian.lake import queries
from redian.lake.crawls import PAGES
from redian.lake.digests import digest
from redian.lake.import_names import latest_complete_batches
from redian.lake.records import EXTRACTED, IMPORTS
from redian.lake.store import Table
from redian.lake.tables import CATALOG, CATALOG_BATCHES, CATALOG_DAYS, REJECTS, WHOLE
from redian.stages.editing.withheld import reject_copies, withholding
from redian.stages.engine.libraries import versions_for
from redian.stages.engine.stage import Build, Stage, Step

_VERSION = 2
_QUERIES = ("catalog_days", "current_records", "same_pages")
ANOTHER_ADDRESS = "another address of an article"
_COPIED = [name for name in CATALOG.schema.names if name in IMPORTS.schema.names]


def locate(batch: str) -> tuple[Table, str]:
    """The table and partition that a value of the catalog's `batch` stands for."""
    table, _, name = batch.partition("/")
    return (IMPORTS if table == IMPORTS.name else EXTRACTED), name


def _plan(build: Build) -> Iterator[Step]:
    fixed = digest(_VERSION, versions_for(STAGE.task), build.settings.timezone, build.remembered(withholding).inputs)
    batches = {
        f"{table.name}/{name}": digest(fixed, build.output(table, name))
        for table, names in (
            (IMPORTS, latest_complete_batches(build.batches(IMPORTS))),
            (EXTRACTED, build.batches(PAGES)),
        )
        for name in names
    }
    yield Step(WHOLE, batches, partial(_make, build, batches), [bundled.query(name) for name in _QUERIES])


def _make(build: Build, batches: dict[str, str]) -> list[pa.Table]:
    kept = _unchanged(build, batches)
    new = sorted(batches.keys() - set(kept["batch"].unique().to_pylist()))
    entries = pa.concat_tables([kept, *(_entries(build, batch) for batch in new)])
    entries = _fold_addresses(_mark_current(entries))
    days = queries.run("catalog_days", catalog=entries)
    listing = CATALOG_BATCHES.from_columns(batch=list(batches), digest=list(batches.values()))
    return [entries, days, _rejects(entries), listing]


def _rejects(entries: pa.Table) -> pa.Table:
    rejected = entries.filter(pc.field("is_current") & pc.field("reject_reason").is_valid())
    rejected = rejected.rename_columns([name.removeprefix("reject_") for name in rejected.column_names])
    folded = REJECTS.from_rows(
        row | {"url": row["reject_url"], "stage": "catalog", "reason": ANOTHER_ADDRESS}
        for row in entries.filter(pc.field("same_page_as").is_valid()).to_pylist()
    )
    return pa.concat_tables([REJECTS.conform(rejected), folded]).sort_by("article_id")


def _unchanged(build: Build, batches: dict[str, str]) -> pa.Table:
    """The last catalog's rows for batches that are still as they were, so that history is not read again."""
    catalog, listing = build.stamp(CATALOG, WHOLE), build.stamp(CATALOG_BATCHES, WHOLE)
    if not catalog or not listing or catalog.provenance != listing.provenance:
        return CATALOG.schema.empty_table()
    read = build.lake.read(CATALOG_BATCHES, WHOLE).to_pylist()
    same = pa.array([row["batch"] for row in read if batches.get(row["batch"]) == row["digest"]], pa.string())
    return build.lake.read(CATALOG, WHOLE).filter(pc.field("batch").isin(same))


def _entries(build: Build, batch: str) -> pa.Table:
    records = build.lake.read(*locate(batch), [*_COPIED, "published_at", "url", "final_url", "location"])
    records = reject_copies(build, *locate(batch), records)
    zone, is_reject = build.settings.timezone, records["reject_reason"].is_valid()
    urls = pc.coalesce(records["final_url"], records["url"]).to_pylist()
    keys = pa.array([url and page_key(url) for url in urls], pa.string())
    may_be_rejected = pc.or_kleene(is_reject, pc.not_equal(keys, records["article_id"]))
    return CATALOG.from_columns(
        **{name: records[name] for name in _COPIED},
        batch=pa.repeat(batch, len(records)),
        row=np.arange(len(records)),
        day=[instant and day_of(instant, zone) for instant in records["published_at"].to_pylist()],
        reject_url=pc.if_else(may_be_rejected, records["url"], None),
        reject_location=records["location"],
        page_key=keys,
        is_current=pa.repeat(False, len(records)),
        same_page_as=pa.nulls(len(records), pa.string()),
    )


def _mark_current(entries: pa.Table) -> pa.Table:
    is_current = np.zeros(len(entries), bool)
    is_current[queries.run("current_records", catalog=_numbered(entries))["position"].to_numpy()] = True
    return entries.drop_columns("is_current").append_column("is_current", pa.array(is_current))


def _fold_addresses(entries: pa.Table) -> pa.Table:
    """An article that is another's page under a second address stops being current, and points to that one."""
    numbered = _numbered(entries)
    folded = queries.run("same_pages", catalog=numbered)
    same_page_as = folded["same_page_as"].take(pc.index_in(numbered["position"], folded["position"].combine_chunks()))
    is_current = pc.and_(entries["is_current"], same_page_as.is_null())
    entries = entries.drop_columns(["is_current", "same_page_as"])
    return entries.append_column("is_current", is_current).append_column("same_page_as", same_page_as)


def _numbered(entries: pa.Table) -> pa.Table:
    return entries.append_column("position", pa.array(np.arange(len(entries))))


STAGE = Stage("catalog", _VERSION, (CATALOG, CATALOG_DAYS, REJECTS, CATALOG_BATCHES), _plan, task="articles")
