"""The articles that the corrections name. A story is named by any of its articles, as every id that it had is one."""

from dataclasses import dataclass

import pyarrow.compute as pc

from redian.ingest.corrections import Corrections, load_corrections
from redian.ingest.taken_down import ids_by_line
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.editing.successors import successors
from redian.stages.engine.lookup import Found, find_articles
from redian.stages.engine.stage import Build


@dataclass(frozen=True)
class Named:
    corrections: Corrections
    articles: dict[str, Found]
    """By the id as it is written. One that matches nothing is not here."""


def named(build: Build) -> Named:
    corrections = load_corrections(build.home.corrections_file)
    ids = {given for _, given in corrections.named()}
    found = find_articles(build, ids)
    return Named(corrections, successors(build) | found if ids - found.keys() else found)


def unmatched(build: Build) -> list[str]:
    """A message for each correction that matches nothing."""
    names = build.remembered(named)
    missing = [(kind, given) for kind, given in names.corrections.named() if given not in names.articles]
    for kind in ("take_down", "spare"):
        if not (lines := ids_by_line(build.home, kind)):
            continue
        catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "page_key"])
        for line, ids in lines.items():
            if not len(catalog.filter(pc.field("article_id").isin(ids) | pc.field("page_key").isin(ids))):
                missing.append((kind, line))
    return [f"corrections.yaml: {kind} {given} matches no article" for kind, given in missing]
