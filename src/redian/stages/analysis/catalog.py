"""Catalog: one outcome for each article, out of all the batches that mention it."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from operator import call
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.dedup.revisions import Wording
from redian.core import bundled
from redian.core.arrays import looked_up
from redian.core.days import day_of
from redian.core.ids import dated_id
from redian.ingest.crawl.identity import page_key
from redian.lake import queries
from redian.lake.crawls import PAGES, TAKEN_DOWN, WITHHELD
from redian.lake.digests import digest
from redian.lake.import_names import latest_complete_batches
from redian.lake.records import EXTRACTED, IMPORTS
from redian.lake.store import Table
from redian.lake.tables import CATALOG, CATALOG_BATCHES, CATALOG_DAYS, CATALOG_PAIRS, REJECTS, VERSIONS, WHOLE
from redian.stages.analysis.versions import Version, article_ids, judge_pairs
from redian.stages.editing.withheld import reject_copies, withholding
from redian.stages.engine.build import Build
from redian.stages.engine.libraries import versions_of
from redian.stages.engine.stage import Stage, Step, one_by_one

_VERSION = 4
_LIBRARIES = ("opencc", "publicsuffixlist", "w3lib")
_QUERIES = ("catalog_days", "contested_ids", "current_records", "replaced_versions", "same_pages")
ANOTHER_ADDRESS = "another address of an article"
_COPIED = [name for name in CATALOG.schema.names if name in IMPORTS.schema.names]

Place = tuple[str, int]
"""Where a record is stored: its batch and its row."""
Row = dict[str, Any]

log = logging.getLogger(__name__)


def locate(batch: str) -> tuple[Table, str]:
    """Return the table and the partition that a value of the catalog's `batch` stands for."""
    table, _, name = batch.partition("/")
    return (IMPORTS if table == IMPORTS.name else EXTRACTED), name


def _plan(build: Build) -> Iterator[Step]:
    fixed = digest(_VERSION, versions_of(_LIBRARIES), build.settings.timezone, build.remembered(withholding).inputs)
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
    entries, pairs = _tell_articles_apart(build, entries, _last_rows(build, CATALOG_PAIRS, batches))
    entries = _fold_addresses(_mark_current(entries))
    days = queries.run("catalog_days", catalog=entries)
    listing = CATALOG_BATCHES.from_columns(batch=list(batches), digest=list(batches.values()))
    versions = _replaced_versions(build, entries, _last_rows(build, VERSIONS, batches))
    return [entries, days, _rejects(entries), listing, pairs, versions]


def _tell_articles_apart(build: Build, entries: pa.Table, last_pairs: list[Row]) -> tuple[pa.Table, pa.Table]:
    """Give each entry the id of its article. Return the entries, and the pairs of versions that were compared."""
    erased = build.remembered(withholding).erased_ids
    contested = queries.run(
        "contested_ids", catalog=entries, taken_down=TAKEN_DOWN, withheld=WITHHELD, erased_ids=erased
    )
    versions = [Version(**row) for row in contested.to_pylist()]
    known = {(row["one"], row["other"]): row["is_revision"] for row in last_pairs}
    verdicts = judge_pairs(versions, known, partial(_wordings, build))
    ids = article_ids(versions, verdicts)
    own_ids = looked_up(entries["content_hash"], pa.array(ids, pa.string()), pa.array(ids.values(), pa.string()))
    own_ids = pc.coalesce(own_ids, entries["given_id"])
    _warn_of_passed_ids(entries, own_ids)
    pairs = ({"one": one, "other": other, "is_revision": verdict} for (one, other), verdict in verdicts.items())
    return entries.drop_columns("article_id").append_column("article_id", own_ids), CATALOG_PAIRS.from_rows(pairs)


def _warn_of_passed_ids(entries: pa.Table, own_ids: pa.ChunkedArray) -> None:
    """Name the articles of the last build that change their id, as when an earlier export is imported later."""
    has_changed = pc.and_(entries["is_current"], pc.not_equal(entries["article_id"], own_ids))
    old, new = entries["article_id"].filter(has_changed), own_ids.filter(has_changed)
    if len(old):
        shown = ", ".join(f"{one} is now {other}" for one, other in zip(old[:5], new[:5], strict=True))
        log.warning(
            "%d articles have a new id, because an id that several articles were given belongs to the earliest (%s). "
            "Check the corrections that name them.",
            len(old),
            shown,
        )


def _wordings(build: Build, versions: set[Version]) -> dict[Version, Wording]:
    by_place = {(version.batch, version.row): version for version in versions}
    return {
        by_place[place]: Wording.of(record["title"], record["text"], record["published_at"], bool(record["url"]))
        for place, record in records_at(build, by_place, ["title", "text", "published_at", "url"])
    }


def _replaced_versions(build: Build, entries: pa.Table, last_versions: list[Row]) -> pa.Table:
    rows = queries.run("replaced_versions", catalog=entries).to_pylist()
    words = {row["content_hash"]: row for row in last_versions}
    unread = [(row["batch"], row["row"]) for row in rows if row["content_hash"] not in words]
    for _, record in records_at(build, unread, ["content_hash", "title", "text"]):
        words[record["content_hash"]] = record
    return VERSIONS.from_rows(
        words[row["content_hash"]] | row | {"version_id": dated_id(row["given_id"], row["published_at"])}
        for row in rows
    )


def records_at(build: Build, places: Iterable[Place], columns: list[str]) -> Iterator[tuple[Place, Row]]:
    """Read some stored records, one batch at a time."""
    rows_of_batch = defaultdict(list)
    for batch, row in places:
        rows_of_batch[batch].append(row)
    for batch, rows in rows_of_batch.items():
        for row, record in zip(rows, build.lake.read(*locate(batch), columns).take(rows).to_pylist(), strict=True):
            yield (batch, row), record


def _last_rows(build: Build, table: Table, batches: dict[str, str]) -> list[Row]:
    """Return what the last build left in one of this stage's tables, if batches have only been added since.

    A batch that has changed may have lost its words to a takedown, and then nothing made from them may stay.
    """
    listed = _last_batches(build, table)
    return list(build.lake.read(table, WHOLE).to_pylist()) if listed and listed.items() <= batches.items() else []


def _last_batches(build: Build, table: Table) -> dict[str, str]:
    """Return the digest of each batch that a table was made from, or nothing if a kill has left that unknown."""
    stamp, listing = build.stamp(table, WHOLE), build.stamp(CATALOG_BATCHES, WHOLE)
    if not stamp or not listing or stamp.provenance != listing.provenance:
        return {}
    return {row["batch"]: row["digest"] for row in build.lake.read(CATALOG_BATCHES, WHOLE).to_pylist()}


def _rejects(entries: pa.Table) -> pa.Table:
    rejected = entries.filter(pc.field("is_current") & pc.field("reject_reason").is_valid())
    rejected = rejected.rename_columns([name.removeprefix("reject_") for name in rejected.column_names])
    folded = REJECTS.from_rows(
        row | {"url": row["reject_url"], "stage": "catalog", "reason": ANOTHER_ADDRESS}
        for row in entries.filter(pc.field("same_page_as").is_valid()).to_pylist()
    )
    return pa.concat_tables([REJECTS.conform(rejected), folded]).sort_by("article_id")


def _unchanged(build: Build, batches: dict[str, str]) -> pa.Table:
    """Return the last catalog's rows for the batches that have not changed, so that history is not read again."""
    same = [batch for batch, listed in _last_batches(build, CATALOG).items() if batches.get(batch) == listed]
    if not same:
        return CATALOG.schema.empty_table()
    return build.lake.read(CATALOG, WHOLE).filter(pc.field("batch").isin(same))


def _entries(build: Build, batch: str) -> pa.Table:
    records = build.lake.read(*locate(batch), [*_COPIED, "time_is_known", "url", "final_url", "location"])
    records = reject_copies(build, *locate(batch), records)
    zone, is_reject = build.settings.timezone, records["reject_reason"].is_valid()
    urls = pc.coalesce(records["final_url"], records["url"]).to_pylist()
    keys = pa.array([url and page_key(url) for url in urls], pa.string())
    may_be_rejected = pc.or_kleene(is_reject, pc.not_equal(keys, records["article_id"]))
    instants = records["published_at"].to_pylist()
    clocks = pa.array([instant and instant.astimezone(zone).time() for instant in instants], pa.time64("us"))
    return CATALOG.from_columns(
        **{name: records[name] for name in _COPIED},
        batch=pa.repeat(batch, len(records)),
        row=np.arange(len(records)),
        day=[instant and day_of(instant, zone) for instant in instants],
        clock=pc.if_else(records["time_is_known"].fill_null(True), clocks, None),
        given_id=records["article_id"],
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
    """Point each article that is another's page under a second address to that one, and stop it being current."""
    numbered = _numbered(entries)
    folded = queries.run("same_pages", catalog=numbered)
    same_page_as = folded["same_page_as"].take(pc.index_in(numbered["position"], folded["position"].combine_chunks()))
    is_current = pc.and_(entries["is_current"], same_page_as.is_null())
    entries = entries.drop_columns(["is_current", "same_page_as"])
    return entries.append_column("is_current", is_current).append_column("same_page_as", same_page_as)


def _numbered(entries: pa.Table) -> pa.Table:
    return entries.append_column("position", pa.array(np.arange(len(entries))))


_TABLES = (CATALOG, CATALOG_DAYS, REJECTS, CATALOG_BATCHES, CATALOG_PAIRS, VERSIONS)
STAGE = Stage("catalog", _VERSION, _TABLES, _plan, one_by_one(call), task="articles", libraries=_LIBRARIES)
