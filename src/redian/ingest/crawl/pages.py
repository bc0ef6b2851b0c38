"""Fetching the pages of links: hosts in parallel, and each article with its further parts."""

import logging
from collections import defaultdict, deque
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from queue import SimpleQueue
from typing import Any

from redian.algorithms.extraction.onward import next_page
from redian.core.urls import canonical_url, host_of
from redian.errors import RedianError
from redian.ingest.crawl.discover import Link
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.response import FetchError, Response

MAX_PARTS = 20
MAX_THREADS = 64

Row = dict[str, Any]
"""A row of the table of pages, less its source."""

log = logging.getLogger(__name__)


def fetch_pages(fetcher: Fetcher, links: Sequence[Link]) -> Generator[Row, None, None]:
    """Fetch the pages of some links, and yield a row for each as it arrives."""
    by_host: dict[str, deque[Link]] = defaultdict(deque)
    for link in links:
        by_host[host_of(link.href)].append(link)
    arrived: SimpleQueue[Row | Future[None]] = SimpleQueue()

    def drain(waiting: deque[Link]) -> None:
        while link := _take(waiting):
            arrived.put(fetch_page(fetcher, link))

    lanes = [*by_host.values()] * fetcher.settings.connections_per_host
    with ThreadPoolExecutor(MAX_THREADS) as pool:
        try:
            for waiting in lanes:
                pool.submit(drain, waiting).add_done_callback(arrived.put)
            for _ in range(len(links) + len(lanes)):
                if isinstance(row := arrived.get(), Future):
                    row.result()
                else:
                    yield row
        finally:
            for waiting in lanes:
                waiting.clear()


def _take(waiting: deque[Link]) -> Link | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None


def fetch_page(fetcher: Fetcher, link: Link) -> Row:
    try:
        first, *later = _parts(fetcher, link.href)
    except FetchError as error:
        return failed_row(link, error)
    except (RedianError, OSError, CancelledError):  # The home is at fault, or the user has ended the run.
        raise
    except Exception as error:  # Else this link would stay due, and break every later crawl too.
        log.warning("%s is rejected after an unexpected %r", link.href, error)
        return failed_row(link, FetchError(f"unexpected {type(error).__name__}"))
    final_url = canonical_url(fetcher.rule.rewritten(first.url))
    return {
        **vars(link),
        "fetched_at": first.fetched_at,
        "received_at": first.fetched_at,
        "final_url": final_url if first.url != link.href else None,
        "content_type": first.content_type,
        "body": first.body,
        "later_parts": [part.body for part in later],
        "may_pass": False,
        "was_tried": True,
    }


def failed_row(link: Link, error: FetchError) -> Row:
    outcome = {"error": error.reason, "may_pass": error.may_pass, "was_tried": error.was_tried}
    return {**vars(link), **outcome, "received_at": datetime.now(UTC)}


def _parts(fetcher: Fetcher, url: str) -> list[Response]:
    """Fetch every part of an article.

    A part that may yet come fails the whole attempt, so that half an article is never stored for good.
    """
    rule = fetcher.rule
    parts = [fetcher.fetch(url, render=rule.render)]
    seen = {canonical_url(url), canonical_url(parts[0].url)}
    while len(parts) < MAX_PARTS:
        following = next_page(parts[-1].body, parts[-1].url, parts[0].url, rule.layouts)
        if not following or canonical_url(following) in seen:
            break
        seen.add(canonical_url(following))
        try:
            parts.append(fetcher.fetch(following, render=rule.render))
        except FetchError as error:
            if error.may_pass:
                raise
            break
    return parts
