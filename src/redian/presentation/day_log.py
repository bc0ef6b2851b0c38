"""What one published day came to, in a few lines for a log."""

from collections.abc import Iterator
from datetime import date

from redian.core import bundled
from redian.core.plurals import counted
from redian.core.printing import printable
from redian.lake.crawls import FAILURES
from redian.presentation.labels import mark_of
from redian.reads.reader import Reader

_DRIFT = ("many fallbacks", "many rejects", "bad fields")
"""The statuses of a source that answers, but whose rule no longer fits it."""


def summary(reader: Reader, day: date) -> Iterator[str]:
    """Yield the lines that give a day's counts, its top three topics and the sources that need attention."""
    found = reader.row(bundled.query("day_log/day_summary"), day=day, failures=[*FAILURES, *_DRIFT])
    if not found:
        yield f"{day}: nothing is published for this day"
        return
    counts = ", ".join(counted(found[name], name) for name in ("article", "reprint", "event"))
    stories = f"{found['story']:,} {'story' if found['story'] == 1 else 'stories'}"
    yield f"{day} is published as {found['status']}: {counts}, {stories}"
    for topic in found["topics"] or ():
        articles = counted(topic["articles"], "article")
        yield f"  {topic['rank']}. {printable(topic['headline'])} ({articles}){mark_of(topic)}"
    for source in found["failed"] or ():
        verb = "needs its rule checked" if source["status"] in _DRIFT else "failed"
        yield f"  {source['name']} {verb}: {source['status']} ({printable(source['message'] or 'no message')})"


def warnings(reader: Reader) -> list[str]:
    """Return a line for each rule that no longer fits its site, and for what the data checks found, of late."""
    rows = reader.rows(bundled.query("day_log/warnings"), drift=list(_DRIFT))
    return [printable(f"{row['day']}  {row['warning']}") for row in rows]
