"""The traces by which anything that was derived or sent is checked for the words of taken-down articles."""

import pyarrow.compute as pc

from redian.algorithms.dedup.traces import Trace
from redian.lake.crawls import WITHHELD
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.analysis.catalog import locate
from redian.stages.editing.withheld import withholding
from redian.stages.engine.stage import Build


def traces_with_copies(build: Build) -> list[Trace]:
    """Trace the taken-down articles and their withheld copies, which may have been shown under titles of their own."""
    catalog = build.lake.read(CATALOG, WHOLE, ["batch", "row", "reject_reason"])
    places = catalog.filter(pc.field("reject_reason") == WITHHELD).group_by("batch").aggregate([("row", "list")])
    return [*build.remembered(withholding).traces.values()] + [
        Trace.of(record["title"] or "", record["text"] or "")
        for place in places.to_pylist()
        for record in build.lake.read(*locate(place["batch"]), ["title", "text"]).take(place["row_list"]).to_pylist()
    ]
