"""A ranking as a terminal shows it. Piped, a topic is one line, however long."""

from collections.abc import Iterator

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from redian.core.plurals import counted
from redian.core.printing import printable
from redian.presentation.labels import IN_BOTH
from redian.presentation.terminal.boards import place_on_board
from redian.presentation.terminal.text import styled
from redian.reads.rankings import Ranking
from redian.reads.reader import Row

_TRENDS = {
    "new": ("★ new", "magenta"),
    "rising": ("▲ rising", "red"),
    "continuing": ("· continuing", "dim"),
    "fading": ("▼ fading", "cyan"),
}
_BAR = 6


def warnings(ranking: Ranking) -> Iterator[Text]:
    for place, warning in enumerate(ranking.warnings()):
        yield styled(warning, "bold red" if place < len(ranking.bad_days) else "yellow")


def print_ranking(console: Console, ranking: Ranking, top: int) -> None:
    topics = ranking.topics[:top]
    totals = f"  top {len(topics)} of {len(ranking.topics)}, from {counted(ranking.article_count, 'article')}"
    name = printable(" · ".join([*ranking.only.labels_in("en"), ranking.title or str(ranking.period)]))
    console.print(Text.assemble(("热点 ", "bold red"), (name, "bold"), (totals, "dim")), soft_wrap=True)
    for warning in warnings(ranking):
        console.print(warning, soft_wrap=True)
    if not topics:
        console.print(ranking.if_empty, soft_wrap=True)
    elif console.is_terminal:
        console.print(_table(topics, ranking))
    else:
        console.print(f"{'#':>3} {'heat':>6} articles sources {'trend':<10} {'story':<16} headline", soft_wrap=True)
        for topic in topics:
            line = "{rank:>3} {heat:>6.1f} {article_count:>8} {source_count:>7} {trend:<10} {story_id} {headline}"
            console.print(printable(" · ".join([line.format(**topic), *_marks(topic, ranking)])), soft_wrap=True)
    console.print()


def _marks(topic: Row, ranking: Ranking) -> list[str]:
    entry = ranking.entries.get(topic["story_id"])
    repeated = next((line["rank"] for line in ranking.topics if line["story_id"] == topic.get("repeats")), None)
    marks: list[str | None] = [
        IN_BOTH if topic.get("has_model_words") else None,
        "minor" if topic.get("is_minor") else None,
        f"repeats #{repeated}" if repeated else None,
        place_on_board(entry["board_name"], entry["board_rank"]) if entry else None,
    ]
    return list(filter(None, marks))


def _table(topics: list[Row], ranking: Ranking) -> Table:
    table = Table(
        Column("#", justify="right", no_wrap=True),
        Column("Headline, keywords", overflow="fold", ratio=1, max_width=80),
        Column("Heat, trend", no_wrap=True, min_width=12),
        Column("Articles/sources", no_wrap=True, justify="right", min_width=16),
        box=SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        header_style="dim",
    )
    hottest = max(topic["heat"] for topic in topics)
    for topic in topics:
        tags = [*_marks(topic, ranking), topic["category"], topic["is_routine"] and "routine", topic["keywords"]]
        bar = "━" * max(1, round(_BAR * topic["heat"] / hottest))
        table.add_row(
            Text(str(topic["rank"]), "bold red" if topic["rank"] <= 3 else "bold"),
            styled(topic["headline"], "bold") + "\n" + styled(" · ".join(filter(None, tags)), "not bold dim"),
            Text.assemble(f"{topic['heat']:>5.1f} ", (bar, "red"), "\n", _TRENDS[topic["trend"]]),
            Text.assemble(f"{topic['article_count']} / {topic['source_count']}\n", (topic["story_id"], "dim")),
        )
    return table
