"""What the boards had, as a terminal shows it."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from rich.console import Console

from redian.core.printing import printable
from redian.presentation.labels import mark_of
from redian.reads.reader import Row


def print_searched(console: Console, rows: Sequence[Row], zone: ZoneInfo, top: int) -> None:
    """Print the stories that were on boards, and then what was on boards and has no story."""
    if not rows:
        console.print("No board has such an entry for this period; docs/boards.md says how to add boards.")
    sections = {
        "On the boards and in the press": [row for row in rows if row["story_id"]],
        "On the boards, with no story yet": [row for row in rows if not row["story_id"]],
    }
    for heading, own in sections.items():
        if own:
            console.print(f"{heading}: {min(top, len(own))} of {len(own)}", style="bold")
            for row in own[:top]:
                places = "，".join(map(place_on_board, row["board_names"], row["board_ranks"]))
                console.print(printable(f"  {row['title']}"), soft_wrap=True)
                facts = f"    {places} · since {row['first_seen'].astimezone(zone):%m-%d %H:%M}"
                story = f" · {row['story_id']} {row['headline']}{mark_of(row)}" if row["story_id"] else ""
                console.print(printable(facts + story), style="dim", soft_wrap=True)
            console.print()


def place_on_board(board_name: str, rank: int) -> str:
    return f"{board_name}第 {rank}"


def who_was_first(first: Row, zone: ZoneInfo) -> str:
    """Say in a sentence whether the press or the public had a story first."""
    verdicts = {"press": "The press came first", "public": "The public came first", "unknown": "Either came first"}
    seen = f"{first['first_seen'].astimezone(zone):%Y-%m-%d %H:%M}"
    return (
        f"{verdicts[first['who_was_first']]}: {first['board_name']} was first seen with “{first['title']}” at {seen}."
    )
