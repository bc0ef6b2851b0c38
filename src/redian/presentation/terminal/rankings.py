"""Rankings and stories as a terminal shows them. Piped, a topic or an article is one line, however long."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from redian.core.plurals import counted
from redian.core.printing import printable
from redian.presentation.terminal.boards import place_on_board, who_was_first
from redian.reads.rankings import Ranking
from redian.reads.reader import Row
from redian.reads.stories import Whole

_TRENDS = {
    "new": ("★ new", "magenta"),
    "rising": ("▲ rising", "red"),
    "continuing": ("· continuing", "dim"),
    "fading": ("▼ fading", "cyan"),
}
_BAR = 6
_ARTICLES_AN_EVENT = 5


def warnings(ranking: Ranking) -> Iterator[Text]:
    for place, warning in enumerate(ranking.warnings()):
        yield _text(warning, "bold red" if place < len(ranking.bad_days) else "yellow")


def print_ranking(console: Console, ranking: Ranking, top: int) -> None:
    topics = ranking.topics[:top]
    totals = f"  top {len(topics)} of {len(ranking.topics)}, from {counted(ranking.article_count, 'article')}"
    name = printable(" · ".join([*ranking.only.labels, ranking.title or str(ranking.period)]))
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
    return [place_on_board(entry["board_name"], entry["board_rank"])] if entry else []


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
            _text(topic["headline"], "bold") + "\n" + _text(" · ".join(filter(None, tags)), "not bold dim"),
            Text.assemble(f"{topic['heat']:>5.1f} ", (bar, "red"), "\n", _TRENDS[topic["trend"]]),
            Text.assemble(f"{topic['article_count']} / {topic['source_count']}\n", (topic["story_id"], "dim")),
        )
    return table


def print_story(console: Console, whole: Whole, zone: ZoneInfo, asked: str, in_full: bool) -> None:
    """Print a story's milestones, and then its events. An abridged event still shows the article that was `asked`."""
    story, of_event = whole.story, _grouped(whole.articles, "event_id")
    facts = [story["story_id"], f"{story['first_day']} to {story['last_day']}", _counts(story)]
    tags = [story["category"], story["keywords"], story["is_hidden"] and "hidden from the rankings"]
    lines = [
        _text(story["headline"], "bold"),
        _text(" · ".join(facts), "dim"),
        _text(" · ".join(filter(None, tags)), "dim"),
        *([_text(whole.note, "yellow")] if whole.note else []),
        *([_text(who_was_first(whole.first_on_boards, zone))] if whole.first_on_boards else []),
    ]
    if whole.timeline and story["article_count"] > 1:
        lines += [Text(), Text("Milestones", "bold")]
        for article in whole.timeline:
            lines.append(Text.assemble((f"◆ {article['day']} ", "bold red"), _article(article, zone)))
        lines += [Text(), Text("Events", "bold")]
    for event in whole.events:
        texts = _grouped(of_event[event["event_id"]], "duplicate_group_id").values()
        lines += [Text(), Text.assemble((f"● {event['day']} ", "bold red"), _text(event["headline"], "bold"))]
        lines.append(_text(f"│ {_counts(event)}", "dim"))
        shown = [
            copies
            for place, copies in enumerate(texts)
            if in_full or place < _ARTICLES_AN_EVENT or any(copy["article_id"] == asked for copy in copies)
        ]
        lines += [Text.assemble(("│ ", "dim"), line) for copies in shown for line in _copies(copies, zone)]
        if left := event["article_count"] - sum(map(len, shown)):
            lines.append(_text(f"│ and {left} more, which --all shows", "dim"))
    console.print(Text("\n").join(lines), soft_wrap=True)


def _grouped(articles: list[Row], column: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for article in articles:
        groups.setdefault(article[column], []).append(article)
    return groups


def _copies(copies: list[Row], zone: ZoneInfo) -> Iterator[Text]:
    first, *reprints = copies
    yield Text.assemble(_article(first, zone), (" (reprint)" if first["is_reprint"] else "", "dim"))
    yield _text(f"      {first['article_id']} {first['url'] or ''}".rstrip(), "dim")
    if reprints:
        named = ", ".join(f"{reprint['source']} {reprint['article_id']}" for reprint in reprints)
        yield _text(f"      + {counted(len(reprints), 'reprint')}: {named}", "dim")


def _article(article: Row, zone: ZoneInfo) -> Text:
    clock = f"{article['published_at'].astimezone(zone):%H:%M} " if article["time_is_known"] else "--:-- "
    return Text.assemble((clock, "dim"), _text(article["source"], "cyan"), " ", _text(article["title"]))


def _counts(row: Row) -> str:
    return ", ".join(counted(row[f"{noun}_count"], noun) for noun in ("article", "original", "source"))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
