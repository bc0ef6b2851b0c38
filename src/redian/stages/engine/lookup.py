"""Finding articles in the lake by their ids."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from redian.lake.store import Table
from redian.lake.tables import CATALOG, VERSIONS, WHOLE
from redian.stages.engine.build import Build


@dataclass(frozen=True)
class Found:
    article_id: str
    day: date


def find_articles(build: Build, ids: Collection[str]) -> dict[str, Found]:
    """Look up the articles with these ids. The id of a page's other address finds that page's article."""
    if not ids or not build.lake.stamp(CATALOG, WHOLE):
        return {}
    catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "day", "is_current", "reject_reason", "same_page_as"])
    folded = catalog.filter(_among(ids) & pc.field("same_page_as").is_valid()).to_pylist()
    standing = {given: given for given in ids} | {row["article_id"]: row["same_page_as"] for row in folded}
    if build.stamp(VERSIONS, WHOLE):
        versions = build.lake.read(VERSIONS, WHOLE, ["version_id", "article_id"])
        replaced = versions.filter(pc.field("version_id").isin(list(ids))).to_pylist()
        standing |= {row["version_id"]: row["article_id"] for row in replaced}
    articles = catalog.filter(_among(standing.values()) & pc.field("is_current") & pc.field("reject_reason").is_null())
    found = {row["article_id"]: Found(row["article_id"], row["day"]) for row in articles.to_pylist()}
    return {given: found[article] for given, article in standing.items() if article in found}


def find_article(build: Build, article_id: str) -> Found | None:
    return find_articles(build, [article_id]).get(article_id)


def row_of(build: Build, table: Table, day: date, key: str, *columns: str) -> dict[str, Any] | None:
    """Return a day's row whose first column is `key`, with its number as `row`, or None if there is none."""
    if not build.lake.stamp(table, day):
        return None
    rows = build.lake.read(table, day, [table.schema.names[0], *columns])
    number = pc.index(rows.column(0), key).as_py()
    return rows.slice(number, 1).to_pylist()[0] | {"row": number} if number >= 0 else None


def _among(ids: Collection[str]) -> pc.Expression:
    return pc.field("article_id").isin(pa.array(list(ids), pa.string()))
