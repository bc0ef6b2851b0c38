"""Erasing the writer's answers that saw a taken-down article, or a withheld copy of one."""

import json
import logging
from collections.abc import Collection
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.dedup.traces import Trace
from redian.errors import ChangedError
from redian.ingest.taken_down import TakenDown
from redian.ingest.traces import keep_trace
from redian.lake.answers import ANSWERS
from redian.lake.crawls import TAKEN_DOWN, WITHHELD
from redian.lake.index import forget_index, read_index
from redian.lake.store import Lake
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.editing.withheld import withholding
from redian.stages.engine.build import Build

log = logging.getLogger(__name__)


def erase_answers(build: Build) -> None:
    """Erase such answers, and have the pass start again. Every build looks, since one may be stored long afterwards."""
    if not build.lake.names(ANSWERS) or not (asked := build.once(TakenDown.of).ids):
        return
    catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "reject_reason"])
    rejected = catalog.filter(pc.field("reject_reason").isin([TAKEN_DOWN, WITHHELD]))
    gone = asked.union(rejected["article_id"].to_pylist())
    index = read_index(build.lake, ANSWERS, ["article_ids"])
    seen = index["article_ids"].combine_chunks()
    places = pc.list_parent_indices(seen).filter(pc.is_in(seen.flatten(), pa.array(gone, pa.string())))
    if not (batches := index["batch"].take(places).unique().to_pylist()):
        return
    lake, erased_ids, count = build.home.lake, build.remembered(withholding).erased_ids or asked, 0
    forget_index(lake, ANSWERS)
    for batch in batches:
        kept = []
        for row in build.lake.read(ANSWERS, batch).to_pylist():
            if gone.isdisjoint(row["article_ids"]):
                kept.append(row)
            else:
                _trace_line(lake, row, erased_ids)
                count += 1
        if kept:
            lake.write(ANSWERS, batch, ANSWERS.from_rows(kept))
        else:
            lake.remove(ANSWERS, batch)
    log.info("take_down: %d of the writer's answers were erased", count)
    raise ChangedError("a takedown has changed the writer's answers")


def _trace_line(lake: Lake, row: dict[str, Any], erased_ids: Collection[str]) -> None:
    """Keep the hashes of a written line. A model paraphrases, so the article's own would not find where it went."""
    said = json.loads(row["answer"] or "{}")
    if said.get("headline"):
        # A copy does not tell which takedown withholds it, so its line counts for as long as any of them does.
        ids = set(row["article_ids"]).intersection(erased_ids) or erased_ids
        keep_trace(lake, ids, Trace.of(said["headline"], "".join(said["sentences"])), is_line=True)
