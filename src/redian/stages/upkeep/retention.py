"""Removing old pages and messages, to save room."""

from datetime import date, timedelta

from redian.home import Home
from redian.ingest.crawl.sources import faults_of, rules_of
from redian.lake.boards import SNAPSHOTS, import_of
from redian.lake.crawls import PAGES
from redian.lake.index import forget_index
from redian.lake.messages import MESSAGES
from redian.lake.records import EXTRACTED
from redian.lake.stamps import Expired
from redian.stages.analysis.boards import sightings_by_rule
from redian.stages.analysis.extract import awaits_mended_rule
from redian.stages.engine.build import Build


def expire_pages(home: Home, today: date) -> int:
    """Empty the batches stored longer than `crawl.keep_pages_days`, and count them. Call it after a build.

    Their rows stay, for the link table, and their records stand as they are. A batch not yet extracted is spared,
    and so is one whose rule is broken.
    """
    keep_days, lake, emptied = home.settings.crawl.keep_pages_days, home.lake, 0
    if keep_days is None:
        return 0
    first_kept = f"{today - timedelta(keep_days):%Y%m%d}"  # A batch's name starts with the time of its writing.
    broken = faults_of(rules_of(home))
    with lake.lock("build"):
        for batch in lake.names(PAGES):
            is_due = batch.rpartition("/")[2] < first_kept and not awaits_mended_rule(batch, broken)
            stamp = lake.stamp(PAGES, batch) if is_due else None
            if stamp and stamp.provenance != Expired() and lake.stamp(EXTRACTED, batch):
                small = [name for name in PAGES.schema.names if name not in ("body", "later_parts")]
                lake.write(PAGES, batch, PAGES.from_rows(lake.read(PAGES, batch, small).to_pylist()), Expired())
                emptied += 1
        return emptied + _expire_snapshots(home, today - timedelta(keep_days))


def expire_messages(build: Build) -> None:
    """Delete the sent messages that are older than `record.keep_days`."""
    if first_kept := build.settings.first_recorded_day():
        for batch in (batch for batch in build.lake.names(MESSAGES) if batch < str(first_kept)):
            forget_index(build.lake, MESSAGES)
            build.lake.remove(MESSAGES, batch)


def _expire_snapshots(home: Home, first_kept: date) -> int:
    """Remove the pages of boards that were fetched before a day. The entries that were read from them stay."""
    lake, rules = home.lake, rules_of(home)
    fetched = [batch for batch in lake.names(SNAPSHOTS) if not import_of(batch)]
    due = [batch for batch in fetched if batch.rpartition("/")[2] < f"{first_kept:%Y%m%d}"]
    due = [batch for batch in due if (stamp := lake.stamp(SNAPSHOTS, batch)) and stamp.provenance != Expired()]
    for batch in due:
        (row,) = lake.read(SNAPSHOTS, batch).to_pylist()
        sightings = sightings_by_rule(lake, row | {"batch": batch}, rules.get(row["board"]), home.settings.timezone)
        lake.write(SNAPSHOTS, batch, SNAPSHOTS.from_rows([row | {"sightings": sightings, "body": None}]), Expired())
    return len(due)
