"""The immutable batches that a crawl appends, in a folder for each source."""

import pyarrow as pa

from redian.lake.records import INSTANT
from redian.lake.store import Table

LINKS = Table(
    "links",
    pa.schema(
        {
            "source": pa.string(),
            "url": pa.string(),  # Canonical.
            "href": pa.string(),  # The address to request.
            "crawl_day": pa.date32(),  # The day that the crawl was for; null for a page from a WARC file.
            "listed_at": INSTANT,  # The time, title and channel that the list gave.
            "title": pa.string(),
            "channel": pa.string(),
            "feed_html": pa.string(),  # The article's text, if its feed holds it.
        }
    ),
)
"""One row per link to take in, written before any is fetched, so that a killed crawl forgets none."""

PAGES = Table(
    "pages",
    pa.schema(
        [
            *LINKS.schema,
            ("fetched_at", INSTANT),
            ("received_at", INSTANT),  # Later than fetched_at where a backfill took a stored page in again.
            ("content_type", pa.string()),
            ("body", pa.large_binary()),  # Null if there is an error, or once retention has removed it.
            ("later_parts", pa.list_(pa.large_binary())),  # The bodies of an article's further pages.
            ("error", pa.string()),
            ("may_pass", pa.bool_()),  # The error may pass, so a later crawl tries again.
            ("was_tried", pa.bool_()),  # False if the error came before any request for this link.
            ("final_url", pa.string()),  # Canonical; where redirects led, if they did.
        ]
    ),
)
"""One row per attempt at a link."""

CRAWLS = Table(
    "crawls",
    pa.schema(
        {
            "source": pa.string(),
            "day": pa.date32(),
            "finished_at": INSTANT,
            "day_was_over": pa.bool_(),
            "status": pa.string(),  # ok, no history, forbidden, slow, no links, unavailable or failed.
            "links_found": pa.int32(),
            "message": pa.string(),
            "is_board": pa.bool_(),
        }
    ),
)
"""One row per finished crawl of a source for a day."""

UNRULED = "_unruled"
"""The folder for pages from WARC files whose host no rule names."""
TOO_OLD = "too old"
TAKEN_DOWN = "taken down"
WITHHELD = "copy of a taken-down article"
BANNED = "forbidden by robots.txt"
PUT_OFF = "left to a later crawl, because the host is slow"

OK, NO_HISTORY, NO_LINKS, UNAVAILABLE, FAILED = "ok", "no history", "no links", "unavailable", "failed"
FAILURES = (NO_LINKS, UNAVAILABLE, FAILED)
"""The statuses of a crawl that count against its day."""
NO_ENTRIES = "no entries"
"""The status of a board whose crawl failed."""
FORBIDDEN, SLOW = "forbidden", "slow"
NEUTRAL = (NO_HISTORY, FORBIDDEN, SLOW)
"""The statuses that count neither for a day nor against it, because nothing is broken that the user could mend."""


def most_of(failed: int, ok: int) -> bool:
    """Say whether most sources failed. Those with a neutral status count on neither side."""
    return failed > ok
