"""The published tables about boards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

import pyarrow as pa

from redian.algorithms.search.matching import Matcher
from redian.core.days import week_start
from redian.lake.boards import ENTRIES, ENTRY_LINKS
from redian.lake.records import INSTANT
from redian.stages.analysis.boards import board_days
from redian.stages.analysis.home_files import load_watchlists
from redian.stages.engine.daily import Inputs, on
from redian.stages.publish.declaring import COUNT, DAY, ONE_EMPTY_FILE, TEXT, Files, Plan, Published, published_table
from redian.stages.publish.edition import Edition

_ENTRY = {
    "board": (TEXT, "The name of the board's rule file, or what an import called it, in one spelling."),
    "day": (DAY, "The day on which the title was on the board, in the configured zone."),
    "title": (TEXT, "As the board wrote it."),
}


@dataclass(frozen=True, eq=False)
class _BoardWeeks(Files):
    """A file for each week that has entries, with or without articles. A home with no boards gets one empty file."""

    make: Callable[[Inputs], pa.Table]
    more: Callable[[Edition], object] = lambda edition: None
    day_column: str = "day"

    def plan(self, edition: Edition) -> Plan:
        return {monday: self._inputs(edition, [monday]).digests() for monday in edition.once(_days)} or ONE_EMPTY_FILE

    def rows(self, edition: Edition, first_days: Sequence[date]) -> pa.Table:
        return self.make(self._inputs(edition, first_days))

    def _inputs(self, edition: Edition, mondays: Sequence[date]) -> Inputs:
        days = [day for monday in mondays for day in edition.once(_days)[monday]]
        return Inputs(edition.build, mondays[0], on(days, ENTRIES, ENTRY_LINKS), more=self.more(edition))


def _days(edition: Edition) -> dict[date, list[date]]:
    """Return the days that have entries, by their week's Monday."""
    days = [day for day in board_days(edition.build) if edition.build.rows(ENTRIES, day)]
    return {monday: list(own) for monday, own in groupby(days, week_start)}


def _entries(inputs: Inputs) -> pa.Table:
    columns = {
        ENTRIES: ENTRIES.schema.names,
        ENTRY_LINKS: ["story_id", "earlier_story_id", "article_id", "group_title"],
    }
    return inputs.lined_up(columns, inputs.reads[ENTRIES])


BOARD_ENTRIES = published_table(
    "board_entries",
    "One row per board, day and title that was on it.",
    _BoardWeeks(_entries),
    **_ENTRY,
    best_rank=(COUNT, "Its highest place in that day's snapshots, from 1."),
    first_seen=(INSTANT, "The day's first snapshot that had it."),
    last_seen=(INSTANT, "The day's last snapshot that had it."),
    story_id=(TEXT, "The story whose articles of that day report it, or null; joins to stories and story_days."),
    earlier_story_id=(TEXT, "If story_id is null, the story that reported it in the two days before, or null."),
    article_id=(TEXT, "The article of either story that is most like the title; joins to articles."),
    board_name=(TEXT, "What people call the board: the site of its rule, else its usual or its imported name."),
    group_title=(TEXT, "The day's highest-ranked title that says the same, so that boards can be compared."),
)


def _queries(edition: Edition) -> dict[str, str]:
    return {name: watchlist.match for name, watchlist in edition.build.once(load_watchlists).items()}


def _mentions(inputs: Inputs) -> pa.Table:
    entries, found = inputs.read_days(ENTRIES, "board", "title"), [BOARD_MENTIONS.schema.empty_table()]
    for name, query in inputs.more.items():
        own = entries.filter(Matcher(query).holds(entries.append_column("text", entries["title"])))
        found.append(BOARD_MENTIONS.conform(own.append_column("watchlist", pa.repeat(name, len(own)))))
    return pa.concat_tables(found)


BOARD_MENTIONS: Published = published_table(
    "board_mentions",
    "One row per watchlist and row of board_entries whose title it matches.",
    _BoardWeeks(_mentions, _queries),
    watchlist=(TEXT, "The list's name in watchlists.yaml."),
    **_ENTRY,
)
