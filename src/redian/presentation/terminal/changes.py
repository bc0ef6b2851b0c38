"""The changes between two states of the rankings, as a terminal shows them."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from rich.console import Console

from redian.core.printing import printable
from redian.presentation.labels import mark_of
from redian.reads.periods import Period
from redian.reads.reader import Row

_STYLES = {"entered": "green", "left": "red", "split": "yellow", "merged": "yellow", "reworded": "cyan", "moved": "dim"}


def print_changes(console: Console, changes: Sequence[Row]) -> None:
    """Print each period's changes, with those that matter most to a reader first."""
    for (unit, first), rows in groupby(changes, itemgetter("period", "day")):
        own = sorted(rows, key=lambda row: list(_STYLES).index(row["change"]))
        counts = ", ".join(f"{count} {name}" for name, count in Counter(row["change"] for row in own).items())
        console.print(f"{Period.day(first) if unit == 'day' else Period.week(first)}: {counts}", style="bold")
        for row in own:
            ranks = f"{row['old_rank'] or '-':>3} → {row['rank'] or '-':<3}"
            line = f"  {row['change']:<8} {ranks} {row['story_id'] or row['old_story_id']} {_described(row)}"
            console.print(printable(line), style=_STYLES[row["change"]], soft_wrap=True)
    if not changes:
        console.print("No line has changed.")


def _described(row: Row) -> str:
    old, new = row["old_headline"], row["headline"]
    old_mark, mark = mark_of(row, "old_has_model_words"), mark_of(row)
    if row["change"] == "reworded" and old == new:
        return f"{new}{mark} (another summary)"
    if row["change"] in ("split", "merged", "reworded") and old != new:
        return f"{new}{mark} (was: {old}{old_mark})"
    return f"{new}{mark}" if new else f"{old}{old_mark}"
