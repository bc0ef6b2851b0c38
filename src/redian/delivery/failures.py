"""The pipeline's failures: runs that were reported as failed, days with a bad status, dead sources and broken rules."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter

from redian.core.choices import Language
from redian.core.ids import short_hash
from redian.delivery.due import Due
from redian.delivery.receipts import Receipts
from redian.home import Home
from redian.presentation.briefing.composing import absent_on, is_only_absence
from redian.presentation.briefing.model import Briefing, shortened
from redian.presentation.briefing.words import say
from redian.reads.periods import TRUSTED, Period, days_of, failed_crawls
from redian.reads.reader import Reader

_FOLDER = "state/failures"
_KEPT = timedelta(8)
_LONGEST = 1000


def record_failure(home: Home, text: str, today: date) -> None:
    """Store a failure, so that a channel which is down gets it later. The same words count once a day."""
    home.storage.create(f"{_FOLDER}/{today}-{short_hash(text)}.txt", text.encode(errors="replace"))
    home.storage.delete(*(name for name in home.storage.list(_FOLDER) if name < f"{_FOLDER}/{today - _KEPT}"))


def reported_failures(home: Home, receipts: Receipts, today: date, language: Language) -> Iterator[Due]:
    for name in sorted(home.storage.list(_FOLDER)):
        if f"{_FOLDER}/{receipts.since}" <= name < f"{_FOLDER}/{today + timedelta(1)}" and name not in receipts.marks:
            yield notice((home.storage.get(name) or b"").decode(), language, [name])


def published_failures(reader: Reader, receipts: Receipts, today: date, language: Language) -> Iterator[Due]:
    absent = {row["day"]: set(absent_on(row)) for row in reader.days}
    for row in days_of(reader, Period("span", receipts.since, today)):
        mark = f"{row['day']} {row['status']}"
        if is_only_absence(row) and _was_told(receipts, absent, row["day"]):
            continue
        if row["status"] not in TRUSTED and mark not in receipts.marks:
            text = say(language, "bad day", row["day"], say(language, row["status"]))
            yield notice(f"{text} {row['findings'] or ''}", language, [mark])
    failed = failed_crawls(reader, Period("span", receipts.since, today)).rows()
    for day, crawls in groupby(failed, itemgetter("day")):
        causes = {f"{day} {row['source']}": f"{row['source']} ({row['message'] or row['status']})" for row in crawls}
        if untold := [mark for mark in causes if mark not in receipts.marks]:
            listed = "; ".join(shortened(causes[mark], max(20, _LONGEST // len(untold) - 10)) for mark in untold)
            yield notice(say(language, "failed sources", day, listed), language, untold)
    is_broken = "status in ('many fallbacks', 'bad fields')"
    query = f"from source_health where day between $since and $today and {is_broken} order by day, source"
    for row in reader.rows(query, since=receipts.since, today=today):
        if (mark := f"{row['day']} {row['source']} rule") not in receipts.marks:
            yield notice(f"{row['day']} {row['source']}: {row['message']}", language, [mark])


def _was_told(receipts: Receipts, absent: Mapping[date, set[str]], day: date) -> bool:
    """Say whether a notice went for this day's absence, on that day or since it began."""
    sources = absent[day]
    while sources <= absent.get(day, set()):
        if f"{day} sources absent" in receipts.marks:
            return True
        day -= timedelta(1)
    return False


def notice(text: str, language: Language, marks: Sequence[str] = ()) -> Due:
    return Due(Briefing(say(language, "failure"), language, notices=(shortened(text, _LONGEST),)), marks)
