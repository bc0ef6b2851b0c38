"""The traces that a takedown keeps beside that of the article's own text."""

from collections.abc import Collection
from datetime import timedelta

import pyarrow.compute as pc

from redian.algorithms.dedup.traces import Trace
from redian.ingest.traces import keep_trace
from redian.lake import files
from redian.lake.layout import RECORD
from redian.lake.store import Lake
from redian.lake.tables import CATALOG, DUPLICATES, WHOLE
from redian.stages.analysis.catalog import records_at
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import Found, find_articles, row_of


def trace_reprints(build: Build, ids: Collection[str]) -> None:
    """Trace those members of the articles' duplicate groups that the articles' own traces would miss.

    Two reprints of one original may each have kept another part of it, and so share too little with each other.
    """
    overlap = build.settings.duplicates.overlap
    for article in set(find_articles(build, ids).values()):
        traces = _traces_of(build, {article.article_id, *_group_of(build, article)})
        own = traces.pop(article.article_id)
        for trace in traces.values():
            if not trace.is_copy_of(own, overlap):
                keep_trace(build.home.lake, [article.article_id], trace)


def trace_lines(lake: Lake, ids: Collection[str]) -> None:
    """Trace the published lines of articles whose words went without a trace, as when a rule came to reject them."""
    for name in lake.storage.list(f"{RECORD}/line_versions") if ids else ():
        for line in files.read(lake.storage, name, ["article_ids", "headline", "summary"]).to_pylist():
            if line["headline"] and (own := set(line["article_ids"].split()).intersection(ids)):
                keep_trace(lake, own, Trace.of(line["headline"], line["summary"] or ""), is_line=True)


def _group_of(build: Build, article: Found) -> list[str]:
    """Return the ids in an article's duplicate group, as the last build made it."""
    if not (own := row_of(build, DUPLICATES, article.day, article.article_id, "duplicate_group_id", "original_day")):
        return []
    window = timedelta(build.settings.duplicates.window_days)
    days = [day for day in build.lake.days(DUPLICATES) if timedelta(0) <= day - own["original_day"] <= window]
    rows = build.lake.read_many(DUPLICATES, days, ["article_id", "duplicate_group_id"])
    return list(rows.filter(pc.field("duplicate_group_id") == own["duplicate_group_id"])["article_id"].to_pylist())


def _traces_of(build: Build, ids: Collection[str]) -> dict[str, Trace]:
    catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "batch", "row", "is_current", "reject_reason"])
    is_wanted = pc.field("article_id").isin(list(ids)) & pc.field("is_current") & pc.field("reject_reason").is_null()
    id_at = {(row["batch"], row["row"]): row["article_id"] for row in catalog.filter(is_wanted).to_pylist()}
    records = records_at(build, id_at, ["title", "text"])
    return {id_at[place]: Trace.of(record["title"], record["text"]) for place, record in records}
