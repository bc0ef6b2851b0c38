"""A story as a terminal shows it. Piped, an article is one line, however long."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from rich.console import Console
from rich.text import Text

from redian.core.plurals import counted
from redian.presentation.terminal.boards import who_was_first
from redian.presentation.terminal.text import styled
from redian.reads.reader import Row
from redian.reads.stories import Whole

_ARTICLES_AN_EVENT = 5


def print_story(console: Console, whole: Whole, zone: ZoneInfo, asked: str, in_full: bool) -> None:
    """Print a story's milestones, and then its events. An abridged event still shows the article that was `asked`."""
    story, of_event = whole.story, _grouped(whole.articles, "event_id")
    facts = [story["story_id"], f"{story['first_day']} to {story['last_day']}", _counts(story)]
    tags = [story["category"], story["keywords"], story["is_hidden"] and "hidden from the rankings"]
    lines = [
        styled(story["headline"], "bold"),
        styled(" · ".join(facts), "dim"),
        styled(" · ".join(filter(None, tags)), "dim"),
        *([styled(whole.note, "yellow")] if whole.note else []),
        *([styled(who_was_first(whole.first_on_boards, zone))] if whole.first_on_boards else []),
    ]
    if whole.timeline and story["article_count"] > 1:
        lines += [Text(), Text("Milestones", "bold")]
        for article in whole.timeline:
            lines.append(Text.assemble((f"◆ {article['day']} ", "bold red"), _article(article, zone)))
        lines += [Text(), Text("Events", "bold")]
    for event in whole.events:
        texts = _grouped(of_event[event["event_id"]], "duplicate_group_id").values()
        lines += [Text(), Text.assemble((f"● {event['day']} ", "bold red"), styled(event["headline"], "bold"))]
        lines.append(styled(f"│ {_counts(event)}", "dim"))
        shown = [
            copies
            for place, copies in enumerate(texts)
            if in_full or place < _ARTICLES_AN_EVENT or any(copy["article_id"] == asked for copy in copies)
        ]
        lines += [Text.assemble(("│ ", "dim"), line) for copies in shown for line in _copies(copies, zone)]
        if left := event["article_count"] - sum(map(len, shown)):
            lines.append(styled(f"│ and {left} more, which --all shows", "dim"))
    console.print(Text("\n").join(lines), soft_wrap=True)


def _grouped(articles: list[Row], column: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for article in articles:
        groups.setdefault(article[column], []).append(article)
    return groups


def _copies(copies: list[Row], zone: ZoneInfo) -> Iterator[Text]:
    first, *reprints = copies
    yield Text.assemble(_article(first, zone), (" (reprint)" if first["is_reprint"] else "", "dim"))
    yield styled(f"      {first['article_id']} {first['url'] or ''}".rstrip(), "dim")
    if reprints:
        named = ", ".join(f"{reprint['source']} {reprint['article_id']}" for reprint in reprints)
        yield styled(f"      + {counted(len(reprints), 'reprint')}: {named}", "dim")


def _article(article: Row, zone: ZoneInfo) -> Text:
    clock = f"{article['published_at'].astimezone(zone):%H:%M} " if article["time_is_known"] else "--:-- "
    return Text.assemble((clock, "dim"), styled(article["source"], "cyan"), " ", styled(article["title"]))


def _counts(row: Row) -> str:
    return ", ".join(counted(row[f"{noun}_count"], noun) for noun in ("article", "original", "source"))
