"""Rankings as an Atom feed. An entry is one story in one day or week, so a feed reader shows each line once."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from urllib.parse import quote

from lxml import etree

from redian.core.choices import Language
from redian.core.days import start_of, week_name
from redian.core.printing import printable
from redian.presentation.briefing.composing import Composer
from redian.presentation.feed_memory import FeedMemory, home_id
from redian.reads.filters import Filter
from redian.reads.periods import Day, Period, period_of
from redian.reads.rankings import ranking
from redian.reads.reader import Reader

LATEST_DAYS = 7
"""The days in a feed for which no period is named. A feed reader that was off for a while then misses nothing."""

_ATOM = "http://www.w3.org/2005/Atom"
_NOT_XML = re.compile("[\ufffe\uffff]")


def atom(reader: Reader, day: Day | None, week: Day | None, only: Filter, top: int, language: Language) -> bytes:
    """Write the `top` lines of a day or a week, or else of each of the latest days, the latest first."""
    periods = [period_of(reader, day, week)]
    if day is None and week is None:
        days = [row["day"] for row in reader.days if row["day"] <= periods[0].first]
        periods = [Period.day(one) for one in reversed(days[-LATEST_DAYS:])]
    composer = Composer(reader, reader.home.settings.timezone, language)
    unit = periods[0].unit
    chosen = {"watchlist": only.watchlist, "category": only.category, "place": only.place, "name": only.name}
    chosen["outlet_class"] = only.outlet_class
    feed_id = ":".join(["urn:redian", unit, *(f"{key}={quote(word, safe='')}" for key, word in chosen.items() if word)])
    memory = FeedMemory(reader, feed_id)
    entries = [entry for period in periods for entry in _entries(composer, period, only, top, feed_id, memory)]
    memory.save()

    feed = etree.Element(f"{{{_ATOM}}}feed", nsmap={None: _ATOM})
    _add(feed, "id", f"{feed_id}:home={home_id(reader.home)}")
    _add(feed, "title", " · ".join([*only.labels_in(language), composer.say("daily" if unit == "day" else "weekly")]))
    times = [_instant(start_of(periods[0].first, composer.zone)), *(one.findtext("{*}updated") for one in entries)]
    _add(feed, "updated", max(times))
    _add(_add(feed, "author"), "name", "redian")
    feed.extend(entries)
    return etree.tostring(feed, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _entries(
    composer: Composer, period: Period, only: Filter, top: int, feed_id: str, memory: FeedMemory
) -> Iterator[etree._Element]:
    found = ranking(composer.reader, period, only)
    briefing = composer.briefing(found, top)
    name = str(period.first) if period.unit == "day" else week_name(period.first)
    for topic, told in zip(briefing.topics, memory.entries(period, briefing.topics), strict=True):
        entry = etree.Element(f"{{{_ATOM}}}entry", nsmap={None: _ATOM})
        _add(entry, "id", f"{feed_id}:{name}:{told.id}")
        _add(entry, "title", topic.headline)
        if topic.url:
            _add(entry, "link").set("href", topic.url)
        _add(entry, "updated", _instant(told.updated))
        # Atom takes content for plain text unless it is told otherwise, so no crawled markup is ever rendered.
        parts = (topic.summary, topic.mention, f"{name} #{topic.number} · {topic.facts}", *briefing.notices)
        _add(entry, "content", *filter(None, parts))
        yield entry


def _instant(instant: datetime) -> str:
    return f"{instant.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _add(parent: etree._Element, tag: str, *paragraphs: str) -> etree._Element:
    element = etree.SubElement(parent, f"{{{_ATOM}}}{tag}")
    element.text = "\n\n".join(_NOT_XML.sub(" ", printable(text)) for text in paragraphs) or None
    return element
