"""Alerts of the boards' entries that a watchlist matches, which may come before any article does."""

from datetime import date

from redian.core.ids import short_hash
from redian.delivery.due import Due
from redian.delivery.receipts import Receipts
from redian.presentation.briefing.composing import Composer
from redian.presentation.briefing.model import Briefing
from redian.reads.boards import searched
from redian.reads.filters import Filter
from redian.reads.periods import Period

_ENTRIES_A_MESSAGE = 5
"""A message is cut only between topics, so its entries must fit the smallest channel."""


def entries_due(composer: Composer, only: Filter, receipts: Receipts, today: date) -> Due | None:
    """Compose an alert of the entries that have no story and have not been told. One with a story is told as that."""
    if len(only.labels) > 1 or only.tone:  # A category, a place, a name or a tone is known only of articles.
        return None
    rows = searched(composer.reader, Period("span", receipts.since, today), only.watchlist).rows()
    by_mark = {f"entry {short_hash(row['title'])}": row for row in rows if not row["story_id"]}
    owed = [mark for mark in by_mark if mark not in receipts.marks][:_ENTRIES_A_MESSAGE]
    if not owed:
        return None
    title = " · ".join([*only.labels_in(composer.language), composer.say("board alert")])
    overview = composer.unreported([by_mark[mark] for mark in owed]).strip()
    return Due(Briefing(title, composer.language, overview=overview), owed)
