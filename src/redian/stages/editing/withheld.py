"""Withholding the copies of taken-down articles, whoever carried them and whenever they arrive.

The catalog turns each copy into a reject, so no later stage sees its words. Its batch is left as it is, which is why an
editor can still spare it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.dedup.traces import Trace, find_copies
from redian.core.arrays import chunked
from redian.core.ids import dated_id
from redian.ingest.taken_down import TakenDown, spared
from redian.lake.crawls import WITHHELD
from redian.lake.store import Table
from redian.lake.tables import REJECTS, WHOLE
from redian.stages.engine.build import Build

_COMPARED_AT_ONCE = 1000


@dataclass(frozen=True)
class Withholding:
    traces: dict[str, Trace]
    """The traces of the taken-down texts, by the names of their files."""
    lines: dict[str, Trace]
    """Likewise, those of the published lines that stand in for a text which left none."""
    overlap: float
    """The setting by which the build finds reprints."""
    spared: TakenDown
    """The articles that the corrections exempt."""
    erased_ids: list[str]
    """The ids that the corrections name and whose texts have been removed."""

    @property
    def has_erased(self) -> bool:
        """Whether there are any words that must no longer be quoted."""
        return bool(self.traces or self.lines)

    @property
    def inputs(self) -> object:
        """Return plain values that change whenever other articles might be withheld."""
        values = [[*self.traces, *self.lines], self.overlap, sorted(self.spared.ids), self.erased_ids]
        return values if self.has_erased else None


def withholding(build: Build) -> Withholding:
    taken_down = TakenDown.of(build.home)
    return Withholding(
        traces=taken_down.traces(build.lake),
        lines=taken_down.traces(build.lake, of_lines=True),
        overlap=build.settings.duplicates.overlap,
        spared=spared(build.home),
        erased_ids=taken_down.erased_ids(build.lake),
    )


def reject_copies(build: Build, table: Table, batch: str, records: pa.Table) -> pa.Table:
    """Return some columns of a batch's records, with a reject's stage and reason filled in for each copy."""
    rules = build.remembered(withholding)
    articles = np.flatnonzero(records["reject_reason"].is_null())
    if not rules.traces or not len(articles):
        return records
    is_copy, chunks = np.zeros(len(records), bool), chunked(articles, _COMPARED_AT_ONCE)
    columns = ["article_id", "url", "final_url", "published_at", "title", "text"]
    for rows, part in zip(chunks, build.lake.scan(table, batch, chunks, columns), strict=True):
        titles, texts = (part[name].fill_null("").to_pylist() for name in ("title", "text"))
        for place in find_copies(titles, texts, list(rules.traces.values()), rules.overlap):
            record = part.slice(place, 1).to_pylist()[0]
            later_id = dated_id(record["article_id"], record["published_at"])  # Its id if the given one is in use.
            is_copy[rows[place]] = not (rules.spared.covers(record) or later_id in rules.spared.ids)
    for name, value in (("reject_stage", "catalog"), ("reject_reason", WITHHELD)):
        records = records.set_column(records.column_names.index(name), name, pc.if_else(is_copy, value, records[name]))
    return records


def without_headlines(build: Build, rows: pa.Table) -> pa.Table:
    """Drop the rows, such as a board's entries, whose `title` is the headline of a taken-down article."""
    if not (traces := list(build.remembered(withholding).traces.values())) or not len(rows):
        return rows
    is_kept = np.ones(len(rows), bool)
    is_kept[list(find_copies(rows["title"].to_pylist(), [""] * len(rows), traces))] = False
    return rows.filter(is_kept)


def messages(build: Build) -> list[str]:
    """Name each withheld copy, and say what the editor can do about it."""
    if not TakenDown.of(build.home).ids:
        return []
    rejects = build.lake.read(REJECTS, WHOLE).filter(pc.field("reason") == WITHHELD)
    advice = "list it in corrections.yaml under take_down to delete it for good, or under spare to publish it"
    return [f"withheld {_described(row)}, a {WITHHELD}; {advice}" for row in rejects.to_pylist()]


def _described(reject: dict[str, Any]) -> str:
    return f"{reject['article_id']} ({reject['url'] or reject['source']!r})"
