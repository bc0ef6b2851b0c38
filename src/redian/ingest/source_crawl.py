"""Crawl: sources in parallel, each for its days, and the record of how each crawl ended."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import UTC, date, datetime, timedelta

from redian.core.progress import Progress, silent
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.board_crawl import crawl_board
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.sources import rule_named, rules_of
from redian.ingest.day_crawl import CrawlResult, DayCrawl, today
from redian.lake.crawls import CRAWLS, NEUTRAL, NO_HISTORY, most_of
from redian.lake.index import read_index
from redian.user_files.rules import Rule

MAX_SOURCES_AT_ONCE = 64
GRACE_SECONDS, LONGEST_SILENCE = 20, 180
"""A source is a straggler this long after half of the sources have finished, or after the start."""


def open_fetcher(home: Home, rule: Rule, stop: threading.Event | None = None) -> Fetcher:
    return Fetcher(rule, home.settings.crawl, home.storage, stop)


def most_failed(results: Iterable[CrawlResult]) -> bool:
    """Say whether, on any of the days, more sources failed than worked."""
    counted = (result for result in results if result.status not in NEUTRAL and not result.is_board)
    counts = Counter((result.day, result.has_failed) for result in counted)
    return any(most_of(counts[day, True], counts[day, False]) for day, _ in counts)


def crawl_source(home: Home, source: str, day: date, progress: Progress = silent) -> CrawlResult:
    """Crawl one source for one day. A source that is down gives a result, and not an exception."""
    return crawl_sources(home, [source], [day], progress)[0]


Meanwhile = Callable[[list[CrawlResult], list[str]], None]
"""A function that is called with the results of the sources that have finished, and the names of the others."""


def crawl_sources(
    home: Home,
    sources: Sequence[str],
    days: Sequence[date],
    progress: Progress = silent,
    meanwhile: Meanwhile | None = None,
) -> list[CrawlResult]:
    """Crawl sources in parallel, and each one's days from the earliest.

    The results are by day, then in the given order.

    If there are stragglers, `meanwhile` is called once, while they go on.
    """
    known = rules_of(home)
    rules = {source: rule_named(known, source) for source in sources}
    if future := [day for day in days if day > today(home)]:
        raise RedianError(f"cannot crawl {min(future)}, which has not begun in {home.settings.timezone}")
    lake, stop = home.lake, threading.Event()

    def crawl_days(source: str) -> list[CrawlResult]:
        results, deadline = [], None
        with open_fetcher(home, rules[source], stop) as fetcher:
            for day in sorted(set(days)):
                with lake.lock(f"source-{source}"):
                    # A backfill waits as long as it takes, because no later crawl comes for its days.
                    if day >= today(home) - timedelta(1):
                        deadline = deadline or time.monotonic() + fetcher.settings.max_wait_seconds
                    fetcher.deadline = deadline or math.inf
                    fetcher.forget_failures()
                    if board := fetcher.rule.board:
                        results.append(crawl_board(home, source, day, fetcher, board))
                    else:
                        results.append(DayCrawl(home, source, day, fetcher, progress).run())
                    _record(home, results[-1])
        return results

    with ThreadPoolExecutor(MAX_SOURCES_AT_ONCE) as pool:
        try:
            crawls = {source: pool.submit(crawl_days, source) for source in rules}
            if meanwhile and (stragglers := _stragglers(crawls)):
                finished = (crawl.result() for source, crawl in crawls.items() if source not in stragglers)
                meanwhile([result for results in finished for result in results], stragglers)
            results = [result for crawl in crawls.values() for result in crawl.result()]
        finally:
            stop.set()  # After Ctrl-C, each crawl stores what it has and ends.
    return sorted(results, key=lambda result: result.day)


def _stragglers(crawls: dict[str, Future[list[CrawlResult]]]) -> list[str]:
    """Wait until all have finished, or until those that have not are holding the others back."""
    limit = time.monotonic() + LONGEST_SILENCE
    while (waiting := wait(crawls.values(), timeout=0.2).not_done) and time.monotonic() < limit:
        if len(waiting) <= len(crawls) / 2:
            limit = min(limit, time.monotonic() + GRACE_SECONDS)
    return [source for source, crawl in crawls.items() if crawl in waiting]


def last_statuses(home: Home) -> dict[str, str]:
    """Return, for each source, how its latest crawl that had a list to read ended."""
    crawls = read_index(home.lake, CRAWLS).sort_by("finished_at").select(["source", "status"]).to_pylist()
    return {crawl["source"]: crawl["status"] for crawl in crawls if crawl["status"] != NO_HISTORY}


def _record(home: Home, result: CrawlResult) -> None:
    row = {**vars(result), "finished_at": datetime.now(UTC), "day_was_over": result.day < today(home)}
    home.lake.append(CRAWLS, CRAWLS.from_rows([{**row, "message": result.message or None}]), result.source)
