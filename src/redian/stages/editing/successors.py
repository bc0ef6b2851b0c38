"""What a taken-down article leaves behind: a few others of its story, so that its id still leads there.

Any other id that a story ever had is still an article's, and is looked up as one.
"""

from collections.abc import Collection
from datetime import timedelta

import pyarrow.compute as pc

from redian.ingest.taken_down import TakenDown
from redian.lake.crawls import WITHHELD
from redian.lake.index import read_index
from redian.lake.tables import CATALOG, PLACEMENTS, SUCCESSORS, WHOLE
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import Found, find_articles, row_of

_KEPT = 5


def record(build: Build) -> bool:
    """Record successors for the articles that are being taken down or withheld. False if one is not yet in a story."""
    if not (asked := TakenDown.of(build.home).ids):
        return True
    found, withheld = set(find_articles(build, asked).values()), _withheld(build)
    going, recorded = {one.article_id for one in found | withheld}, set(build.lake.names(SUCCESSORS))
    is_ready = True
    for article in (article for article in found | withheld if article.article_id not in recorded):
        others = _others(build, article, going)
        if others is None:
            # A copy that was withheld as soon as it came has never been published, so no one has its id.
            is_ready = is_ready and article in withheld
            continue
        rows = [{"article_id": article.article_id, "successor_id": other} for other in others]
        build.lake.write(SUCCESSORS, article.article_id, SUCCESSORS.from_rows(rows))
    return is_ready


def _withheld(build: Build) -> set[Found]:
    catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "day", "is_current", "reject_reason"])
    copies = catalog.filter(pc.field("is_current") & (pc.field("reject_reason") == WITHHELD))
    return {Found(row["article_id"], row["day"]) for row in copies.to_pylist()}


def successors(build: Build) -> dict[str, Found]:
    """Return for each taken-down article the first of its successors that is left, or else of theirs."""
    heirs: dict[str, list[str]] = {}
    for row in read_index(build.lake, SUCCESSORS).to_pylist():
        heirs.setdefault(row["article_id"], []).append(row["successor_id"])
    left = find_articles(build, {*heirs, *(other for others in heirs.values() for other in others)})
    found = {}
    for article_id, others in heirs.items():
        line = [] if article_id in left else list(others)  # A copy that was spared is an article again.
        for other in line:
            if other in left:
                found[article_id] = left[other]
                break
            line.extend(heir for heir in heirs.get(other, []) if heir not in line)
    return found


def _others(build: Build, article: Found, going: Collection[str]) -> list[str] | None:
    """Return other articles of an article's story: those of its own event first, then the nearest in time."""
    own = row_of(build, PLACEMENTS, article.day, article.article_id, "event_id", "story_id")
    if own is None:
        return None
    reach = timedelta(build.settings.stories.quiet_days)
    days = [day for day in build.lake.days(PLACEMENTS) if abs(day - article.day) <= reach]
    others: list[str] = []
    for day in sorted(days, key=lambda day: abs(day - article.day)):
        placed = build.lake.read(PLACEMENTS, day, ["article_id", "event_id", "story_id"]).to_pylist()
        mates = [row for row in placed if row["story_id"] == own["story_id"] and row["article_id"] not in going]
        others += [row["article_id"] for row in sorted(mates, key=lambda row: row["event_id"] != own["event_id"])]
        if len(others) >= _KEPT:
            break
    return others[:_KEPT]
