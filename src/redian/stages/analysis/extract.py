"""Extract: each batch of pages becomes a batch of records, one article or one reject for each attempt."""

import logging
from collections.abc import Collection, Iterator
from functools import cache, partial
from operator import call

import pyarrow as pa

from redian.ingest.crawl.sources import faults_of
from redian.ingest.extractor import Extractor
from redian.lake.crawls import PAGES, UNRULED
from redian.lake.records import EXTRACTED, record_table
from redian.lake.stamps import Expired
from redian.lake.store import Lake
from redian.stages.engine.build import Build
from redian.stages.engine.excerpt import Excerpt
from redian.stages.engine.stage import Stage, Step, one_by_one

_ARTICLES_PER_PAGE = 20
"""Extracting a page takes about as long as segmenting this many articles."""

log = logging.getLogger(__name__)


def _make(excerpt: Excerpt, extractor: Extractor, batch: str) -> list[pa.Table]:
    records = record_table(map(extractor.record, excerpt.lake.read(PAGES, batch).to_pylist()))
    _warn_of_fallbacks(extractor, batch.partition("/")[0], records)
    return [records]


def _plan(build: Build) -> Iterator[Step]:
    if not (batches := build.batches(PAGES)):
        return
    extractor = Extractor.of(build.home)
    rule_digest = cache(extractor.digest)
    faults = faults_of(extractor.rules)
    for source in sorted(faults.keys() & {batch.partition("/")[0] for batch in batches}):
        log.warning("%s: its articles stay as they are until its rule is mended: %s", source, faults[source])

    for batch in batches:
        inputs = [build.output(PAGES, batch), rule_digest(_sources(build.lake, extractor, batch))]
        pages = build.stamp(PAGES, batch)
        assert pages, "output() has raised if it is missing"
        is_frozen = pages.provenance == Expired() or awaits_mended_rule(batch, faults)
        make = partial(_make, Excerpt.of(build, [(PAGES, batch)]), extractor, batch)
        yield Step(batch, inputs, make, frozen=is_frozen, size=pages.rows * _ARTICLES_PER_PAGE)


def awaits_mended_rule(batch: str, broken_sources: Collection[str]) -> bool:
    """Say whether a batch of pages must wait until a broken rule is mended.

    A broken rule's hosts are not known, so any page that came from a WARC file with no rule may be its own.
    """
    folder = batch.partition("/")[0]
    return folder in broken_sources or (folder == UNRULED and bool(broken_sources))


def _warn_of_fallbacks(extractor: Extractor, source: str, records: pa.Table) -> None:
    served = records.filter(records["reject_reason"].is_null())["extractor"].to_pylist()
    missed = len(served) - served.count("rule")
    if source in extractor.rules and extractor.rules[source].layouts and missed > len(served) / 2:
        advice = f"see `redian sources check {source}`"
        log.warning("%s: no layout matched %d of %d articles in a batch; %s", source, missed, len(served), advice)


def _sources(lake: Lake, extractor: Extractor, batch: str) -> frozenset[str]:
    if (folder := batch.partition("/")[0]) != UNRULED:
        return frozenset([folder])
    return frozenset(map(extractor.source_of, lake.read(PAGES, batch, ["source", "url", "crawl_day"]).to_pylist()))


STAGE = Stage(
    "extract",
    1,
    (EXTRACTED,),
    _plan,
    one_by_one(call),
    task="extract",
    libraries=("cssselect", "lxml", "opencc", "resiliparse", "trafilatura", "w3lib"),
    is_portable=True,
    is_durable=True,
)
