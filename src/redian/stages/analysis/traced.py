"""The traces by which anything that was derived or sent is checked for the words of taken-down articles."""

import pyarrow.compute as pc

from redian.algorithms.dedup.traces import Trace, is_quoted
from redian.lake.crawls import WITHHELD
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.analysis.catalog import records_at
from redian.stages.analysis.home_files import load_style
from redian.stages.editing.withheld import withholding
from redian.stages.engine.build import Build


def quotes_taken_down(build: Build, document: str) -> bool:
    """Say whether a document has the words of a taken-down article, as they were written or in the house style."""
    return is_quoted(build.once(load_style).with_former_spellings(document), build.remembered(traces_with_copies))


def traces_with_copies(build: Build) -> list[Trace]:
    """Trace the taken-down articles and their withheld copies, which may have been shown under titles of their own."""
    catalog = build.lake.read(CATALOG, WHOLE, ["batch", "row", "reject_reason"])
    places = [(row["batch"], row["row"]) for row in catalog.filter(pc.field("reject_reason") == WITHHELD).to_pylist()]
    copies = [
        Trace.of(row["title"] or "", row["text"] or "") for _, row in records_at(build, places, ["title", "text"])
    ]
    rules = build.remembered(withholding)
    return [*rules.traces.values(), *rules.lines.values(), *copies]
