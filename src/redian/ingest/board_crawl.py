"""One board's crawl: a snapshot of it goes to the lake."""

from datetime import date

from redian.home import Home
from redian.ingest.crawl.boards import read_board
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.response import FetchError, Response
from redian.ingest.day_crawl import CrawlResult, today
from redian.lake.boards import SNAPSHOTS
from redian.lake.crawls import BANNED, FORBIDDEN, NO_ENTRIES, NO_HISTORY, OK, PUT_OFF, SLOW
from redian.lake.digests import digest
from redian.user_files import placeholders
from redian.user_files.rules import Board

NOTHING_LISTED = "the rule finds no entry on its page"


def crawl_board(home: Home, source: str, day: date, fetcher: Fetcher, board: Board) -> CrawlResult:
    """Store a snapshot, even one in which the rule finds nothing, because a mended rule may."""
    if day < today(home) and not board.is_archive:
        return CrawlResult(source, day, NO_HISTORY, message="a board shows only the present", is_board=True)
    try:
        response = fetch_board(fetcher, board, day)
    except FetchError as error:
        return CrawlResult(source, day, status_after(error), message=str(error), is_board=True)
    sightings = read_board(response.body, board, response.fetched_at, fetcher.rule.timezone or home.settings.timezone)
    snapshot = {"board": source, "sightings": sightings, "read_with": digest(board)}
    page = {"url": response.url, "fetched_at": response.fetched_at, "body": response.body}
    home.lake.append(SNAPSHOTS, SNAPSHOTS.from_rows([snapshot | page]), f"{day}/{source}")
    # Early in a day, an archive may be empty.
    is_well = sightings or (board.is_archive and day == today(home))
    status, message = (OK, "") if is_well else (NO_ENTRIES, NOTHING_LISTED)
    return CrawlResult(source, day, status, links_found=len(sightings), fetched=1, message=message, is_board=True)


def fetch_board(fetcher: Fetcher, board: Board, day: date) -> Response:
    """Fetch a board's page for a day. Raise FetchError if none comes, as when robots.txt forbids it."""
    fetcher.visit_first()
    return fetcher.fetch(placeholders.fill_url(board.url, {"day": day}))


def status_after(error: FetchError) -> str:
    """Return the status of a board whose page did not come."""
    return FORBIDDEN if error.reason.endswith(BANNED) else SLOW if error.reason.endswith(PUT_OFF) else NO_ENTRIES
