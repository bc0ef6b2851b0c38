"""What one published day came to, in a few lines for a log."""

from collections.abc import Iterator
from datetime import date

from redian.core import bundled
from redian.core.plurals import counted
from redian.lake.crawls import FAILURES
from redian.report.exports import printable
from redian.report.reader import Reader


def summary(reader: Reader, day: date) -> Iterator[str]:
    found = reader.row(bundled.query("report/day_summary"), day=day, failures=list(FAILURES))
    if not found:
        yield f"{day}: nothing is published for this day"
        return
    counts = ", ".join(counted(found[name], name) for name in ("article", "reprint", "event"))
    stories = f"{found['story']:,} {'story' if found['story'] == 1 else 'stories'}"
    yield f"{day} is published as {found['status']}: {counts}, {stories}"
    for topic in found["topics"] or ():
        yield f"  {topic['rank']}. {printable(topic['headline'])} ({counted(topic['articles'], 'article')})"
    for source in found["failed"] or ():
        yield f"  {source['name']} failed: {source['status']} ({printable(source['message'] or 'no message')})"
