"""The hashes that an article leaves when its words leave the lake, by which a takedown finds what was made of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.dedup.traces import Trace
from redian.core.ids import article_id, dated_id
from redian.ingest.crawl.identity import page_key
from redian.lake.digests import table_digest
from redian.lake.store import Lake, Table

_HASHES = [part.name for part in fields(Trace)]
_SCHEMA = pa.schema(
    {"ids": pa.list_(pa.string())} | dict.fromkeys(_HASHES, pa.list_(pa.uint32())) | {"is_line": pa.bool_()}
)
TRACES = Table("traces", _SCHEMA)
"""A file for each taken-down text, with the hashes by which its copies are known. It cannot be made again.

One that `is_line` is of a published line, whose words may be other articles' too. It finds quotations, and no copies.
"""

UNDONE = Table("undone", _SCHEMA)
"""A file for each batch that an undo or a replacement removed, so that its articles can still be taken down."""


def ids_of(row: Mapping[str, Any]) -> set[str]:
    """Return the ids by which a takedown may name a record, a page or a link."""
    urls = [url for url in (row.get("url"), row.get("final_url")) if url]
    return {*filter(None, [row.get("article_id")]), *map(article_id, urls), *map(page_key, urls)}


def trace_in(row: Mapping[str, Any]) -> Trace:
    """Return the trace that a row of `TRACES` holds."""
    return Trace(**{name: np.array(row[name], np.uint32) for name in _HASHES})


def keep_trace(lake: Lake, ids: Collection[str], trace: Trace, is_line: bool = False) -> None:
    """Store a trace, which counts for as long as the corrections take one of these ids down."""
    rows = TRACES.from_rows([{"ids": sorted(ids), **asdict(trace), "is_line": is_line}])
    lake.write(TRACES, table_digest(rows), rows)


def keep_trace_of(lake: Lake, record: Mapping[str, Any]) -> None:
    """Store the hashes of a record's title and text. Call this before they are blanked."""
    if record.get("title") or record.get("text"):
        keep_trace(lake, ids_of(record), Trace.of(record.get("title") or "", record.get("text") or ""))


def keep_undone(lake: Lake, table: Table, batches: Sequence[str], successors: Sequence[str] = ()) -> None:
    """Trace the articles of batches that are about to be removed, except those that the `successors` hold too."""
    staying = lake.read_many(table, successors, ["content_hash"])["content_hash"].combine_chunks()
    for batch in batches:
        records = lake.read(table, batch).filter(pc.field("text").is_valid() & ~pc.field("content_hash").isin(staying))
        rows = UNDONE.from_rows(
            # An article whose given id was in use has been published under its dated one.
            {"ids": sorted({*ids_of(record), dated_id(record["article_id"], record["published_at"])})}
            | asdict(Trace.of(record["title"] or "", record["text"]))
            for record in records.filter(pc.field("reject_reason").is_null()).to_pylist()
        )
        if len(rows):
            lake.write(UNDONE, table_digest(rows), rows)


def trace_undone(lake: Lake, ids: Collection[str]) -> None:
    """Make the traces of the undone articles with these ids count, as though they had been taken down in time."""
    wanted = pa.array(list(ids), pa.string())
    for name in lake.names(UNDONE):
        listed = lake.read(UNDONE, name, ["ids"])["ids"].combine_chunks()
        rows = pc.list_parent_indices(listed).filter(pc.is_in(listed.flatten(), wanted)).unique()
        for row in lake.read(UNDONE, name).take(rows).to_pylist() if len(rows) else ():
            keep_trace(lake, row["ids"], trace_in(row))
