"""What a feed has told its readers, so that an entry keeps its id, and its time moves when its wording does.

A story's own id will not do, because it changes when an earlier article arrives. So entries are known by their
articles. Each feed remembers its entries under `state/feeds/`, as ids and digests. The record tells of the top stories
too, which serves a home that the feed's writer may only read.
"""

import uuid
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

from pydantic import BaseModel, TypeAdapter, ValidationError

from redian.core.ids import short_hash
from redian.errors import RedianError
from redian.home import Home
from redian.presentation.briefing.model import Topic
from redian.reads.periods import Period
from redian.reads.reader import Reader

_FOLDER = "state/feeds"
_PERIODS_KEPT = 31
_ARTICLES_KEPT = 50


class Entry(BaseModel, frozen=True):
    id: str
    """The id that its story had when it was first told."""
    updated: datetime
    wording: str
    """A digest of what it says."""
    article_ids: list[str]
    """Its articles. Of many, those with the lowest ids are a fair sample."""


_ENTRIES = TypeAdapter(dict[date, list[Entry]])


def home_id(home: Home) -> str:
    """Return an id that no other home has, and that moves with this one. A read-only home goes by its address."""
    name = f"{_FOLDER}/id"
    with suppress(RedianError, OSError):
        if not home.storage.version(name):
            home.storage.create(name, uuid.uuid4().hex[:16].encode())
    stored = home.storage.get(name) or b""
    address = home.address if home.is_bucket else str(home.path.resolve())
    return stored.decode() if stored.isalnum() else short_hash(address)


class FeedMemory:
    def __init__(self, reader: Reader, feed: str) -> None:
        self._reader, self._name = reader, f"{_FOLDER}/{short_hash(feed)}.json"
        self._stored, self._told = reader.home.storage.get(self._name), dict[date, list[Entry]]()
        with suppress(ValidationError):  # A damaged file is made anew from the record.
            self._told = _ENTRIES.validate_json(self._stored or b"{}")

    def entries(self, period: Period, topics: Sequence[Topic]) -> list[Entry]:
        """Return the entry of each of a period's topics, and remember it."""
        rows = self._reader.rows(
            "select story_id, list(article_id order by article_id) as ids, max(published_at) as latest from articles "
            "where list_contains($ids::text[], story_id) and day between $first and $last group by story_id",
            ids=[topic.story_id for topic in topics],
            first=period.first,
            last=period.last,
        )
        stories = {row["story_id"]: row for row in rows}
        told = self._told.pop(period.first, [])
        recorded = self._recorded(period, [one for row in rows for one in row["ids"]])
        found: dict[str, Entry] = {}
        # When a story is split, its larger part keeps the entry.
        for topic in sorted(topics, key=lambda topic: -len(stories[topic.story_id]["ids"])):
            story, taken = stories[topic.story_id], {entry.id for entry in found.values()}
            wording = short_hash(topic.headline, topic.summary, topic.url, topic.evidence)
            if earlier := _matching(told, story["ids"], taken):
                id, updated = earlier[0].id, earlier[0].updated
                if earlier[0].wording != wording:
                    updated = max(datetime.now(UTC), updated + timedelta(seconds=1))
            else:
                versions = _matching(recorded, story["ids"], taken)
                taken |= {entry.id for entry in told}
                ids = [*(version.id for version in versions[:1]), topic.story_id, *story["ids"]]
                id = next((one for one in ids if one not in taken), short_hash(*story["ids"], *sorted(taken)))
                rewordings = (new.updated for old, new in pairwise(versions) if new.wording != old.wording)
                updated = max(rewordings, default=story["latest"])
            updated, sample = max(updated, story["latest"]).astimezone(UTC), story["ids"][:_ARTICLES_KEPT]
            found[topic.story_id] = Entry(id=id, updated=updated, wording=wording, article_ids=sample)
        renewed = {entry.id: entry for entry in (*told, *found.values())}
        self._told[period.first] = list(renewed.values())
        return [found[topic.story_id] for topic in topics]

    def save(self) -> None:
        """Store the periods that were last asked for, if the home can be written."""
        content = _ENTRIES.dump_json(dict(sorted(list(self._told.items())[-_PERIODS_KEPT:])))
        if content != self._stored:
            with suppress(RedianError, OSError):
                self._reader.home.storage.put(self._name, content)

    def _recorded(self, period: Period, article_ids: list[str]) -> list[Entry]:
        """Return each version of the period's lines that had any of these articles, oldest first."""
        rows = self._reader.rows(
            "select story_id as id, valid_from as updated, md5(concat(headline, summary, url)) as wording, "
            "string_split(article_ids, ' ')[:$most] as article_ids from line_versions "
            "where period = $unit and day = $first and list_has_any(string_split(article_ids, ' '), $ids::text[]) "
            "order by valid_from, rank",
            unit=period.unit,
            first=period.first,
            ids=article_ids,
            most=_ARTICLES_KEPT,
        )
        return [Entry(**row) for row in rows]


def _matching(entries: Sequence[Entry], article_ids: Sequence[str], taken: set[str]) -> list[Entry]:
    """Return the entries that are still free, and share with a story at least half of the smaller one's articles."""
    own = set(article_ids)
    return [
        entry
        for entry in entries
        if entry.id not in taken
        and 2 * len(own.intersection(entry.article_ids)) >= min(len(own), len(entry.article_ids))
    ]
