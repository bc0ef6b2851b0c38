"""What a build says of corrections that match nothing, or that contradict each other."""

import pyarrow.compute as pc

from redian.ingest.taken_down import ids_by_line
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.editing.covering import covering
from redian.stages.editing.named import named
from redian.stages.editing.regrouping import regrouping
from redian.stages.editing.verdicts import verdicts
from redian.stages.editing.withheld import withholding
from redian.stages.editing.wording import wording
from redian.stages.engine.build import Build


def complaints(build: Build) -> list[str]:
    """Return a message for each correction that cannot do what it says. The lake must be built."""
    corrections = build.remembered(named).corrections
    messages = [
        *corrections.complaints,
        *_unmatched(build),
        *build.remembered(regrouping).contradictions,
        *build.remembered(wording).complaints,
        *build.remembered(verdicts).complaints,
    ]
    origin = "corrections.yaml or the desk" if corrections.batches else "corrections.yaml"
    return [f"{origin}: {message}" for message in messages]


def _unmatched(build: Build) -> list[str]:
    """Return a message for each correction that matches nothing."""
    names = build.remembered(named)
    applied = {(target.key, target.given) for target in build.remembered(covering).stories}
    missing = [line for line in names.corrections.named() if line[1] not in names.articles and line not in applied]
    for key in ("take_down", "spare"):
        if not (lines := ids_by_line(build.home, key)):
            continue
        catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "page_key"])
        erased = build.remembered(withholding).erased_ids  # An article whose import was undone is not in the catalog.
        for line, ids in lines.items():
            records = catalog.filter(pc.field("article_id").isin(ids) | pc.field("page_key").isin(ids))
            if ids.isdisjoint(erased) and not len(records):
                missing.append((key, line))
    return [f"{key} {given} matches no article" for key, given in missing]
