"""Removing the words of taken-down articles from the snapshots of boards, and from the messages that were sent."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from redian.ingest.crawl.boards import Sighting
from redian.ingest.crawl.sources import rules_of
from redian.lake.boards import SNAPSHOTS
from redian.lake.digests import digest
from redian.lake.index import forget_index, read_index
from redian.lake.messages import MESSAGES
from redian.lake.store import Table
from redian.stages.analysis.boards import INDEXED, sightings_by_rule
from redian.stages.analysis.traced import quotes_taken_down
from redian.stages.editing.withheld import withholding
from redian.stages.engine.build import Build

_CHECKED = "state/quotes-checked.json"
"""For each folder of batches, a digest of its files and of the takedowns that they were checked against."""

Quotes = Callable[[str], bool]


def remove_quotes(build: Build) -> None:
    """Check each batch that is new, and all of them after a new takedown. A board may list a title long after that."""
    if not build.remembered(withholding).has_erased:
        return
    lake, stored = build.lake, build.lake.storage.get(_CHECKED)
    checked: dict[str, str] = json.loads(stored or "{}")

    @cache
    def quotes(text: str) -> bool:
        return quotes_taken_down(build, text)

    for table, clean in _CLEANERS.items():
        due = [folder for folder, state in _states(build, table) if checked.get(f"{table.name}/{folder}") != state]
        for folder in due:
            clean(build, folder, quotes)
        checked |= {f"{table.name}/{folder}": state for folder, state in _states(build, table)}
    if checked != json.loads(stored or "{}"):
        lake.storage.put(_CHECKED, json.dumps(checked).encode())


def _states(build: Build, table: Table) -> Iterator[tuple[str, str]]:
    by_folder = defaultdict(list)
    for batch, version in build.lake.versions(table).items():
        by_folder[str(batch).partition("/")[0]].append((batch, version))
    takedowns = build.remembered(withholding).inputs
    return ((folder, digest(versions, takedowns)) for folder, versions in by_folder.items())


def _clean_snapshots(build: Build, folder: str, quotes: Quotes) -> None:
    """Drop each entry that quotes a taken-down article, and the page that it was read from."""
    lake, rules, zone = build.lake, build.once(rules_of), build.settings.timezone

    def listed(row: dict[str, Any]) -> list[Sighting]:
        return sightings_by_rule(lake, row, rules.get(row["board"]), zone)

    indexed = read_index(lake, SNAPSHOTS, INDEXED, folder).to_pylist()
    for batch in {row["batch"] for row in indexed for one in (*row["sightings"], *listed(row)) if quotes(one["title"])}:
        forget_index(lake, SNAPSHOTS)
        rows = lake.read(SNAPSHOTS, batch).to_pylist()
        for row in rows:
            row |= {"body": None, "sightings": [s for s in listed(row | {"batch": batch}) if not quotes(s["title"])]}
        lake.write(SNAPSHOTS, batch, SNAPSHOTS.from_rows(rows))


def _clean_messages(build: Build, folder: str, quotes: Quotes) -> None:
    """Remove the text of each message that quotes a taken-down article. The note that it was sent stays."""
    for message in read_index(build.lake, MESSAGES, under=folder).to_pylist():
        if message["text"] and quotes(message["text"]):
            forget_index(build.lake, MESSAGES)
            build.lake.write(MESSAGES, message["batch"], MESSAGES.from_rows([message | {"text": None}]))


_CLEANERS = {SNAPSHOTS: _clean_snapshots, MESSAGES: _clean_messages}
