"""Reading the titles that a snapshot of a board lists."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from redian.algorithms.extraction.dates import parse_time
from redian.algorithms.extraction.document import PageError, decode, parse
from redian.algorithms.extraction.selectors import embedded_json
from redian.ingest.crawl.lists import text_of, values_of
from redian.user_files.rules import Board

LONGEST_TITLE = 200
LOWEST_RANK = 10_000

Sighting = dict[str, Any]
"""A title, its rank, and when it was seen there."""


def read_board(body: bytes, board: Board, fetched_at: datetime, zone: ZoneInfo) -> list[Sighting]:
    """Return what a snapshot lists. A page that is not what the rule expects, such as a login form, lists nothing."""
    try:
        root = embedded_json(decode(body), board.embedded or "") if board.format == "json" else parse(decode(body))
    except PageError:
        return []
    sightings: list[Sighting] = []
    for item in (item for selector in board.items for item in values_of(root, selector)):
        is_skipped = any(pattern.search(text_of(item, [selector]) or "") for selector, pattern in board.skip.items())
        if is_skipped or not (title := text_of(item, board.title)):
            continue
        rank = text_of(item, board.rank) or "" if board.rank else str(len(sightings) + 1)
        seen_at = parse_time(text_of(item, board.time) or "", fetched_at, zone) if board.time else fetched_at
        if seen_at and is_rank(rank):
            sightings.append({"seen_at": seen_at, "rank": int(rank), "title": title[:LONGEST_TITLE]})
    return sightings


def is_rank(text: str) -> bool:
    return text.isdecimal() and len(text) <= len(str(LOWEST_RANK)) and 1 <= int(text) <= LOWEST_RANK
