"""A monthly subscription's message: the client's report as files, under its opening lines."""

from datetime import date

from redian.core.ids import short_hash
from redian.delivery.due import Due
from redian.delivery.messages import Attachment
from redian.presentation.briefing.model import Briefing
from redian.presentation.client import formats
from redian.presentation.client.request import month_from, request_of
from redian.reads.reader import Reader
from redian.user_files.subscriptions import Subscription


def due_report(reader: Reader, subscription: Subscription, first: date, mark: str) -> Due:
    """Write the report on the month that begins on `first`, in each of the subscription's formats."""
    last = month_from(first).last
    asked = request_of(reader, str(subscription.watchlist), subscription.against, first, last, subscription.language)
    files = []
    for form in dict.fromkeys(subscription.format):
        written = formats.write(reader, asked, form)
        name = f"{asked.watchlist}-{first:%Y-%m}.{form}"
        files.append(Attachment(name, written.media_type, written.content, short_hash(repr(written.document))))
    document = written.document
    title = f"{document.title} · {first:%Y-%m}"
    return Due(Briefing(title, asked.language, tuple(document.notices), document.overview.note), [mark], files=files)
