"""A story as a terminal shows it. Piped, an article is one line, however long."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from rich.console import Console
from rich.text import Text

from redian.core.plurals import counted
from redian.presentation.story_words import course_in_words
from redian.presentation.terminal.boards import who_was_first
from redian.presentation.terminal.text import styled
from redian.reads.outlets import CLASS_NAMES, with_outlet_names
from redian.reads.reader import Reader, Row
from redian.reads.stories import Whole

_ARTICLES_AN_EVENT, _OUTLETS_A_CLASS = 5, 8


def print_story(console: Console, reader: Reader, whole: Whole, asked: str, in_full: bool) -> None:
    """Print a story's report, and then its events. An abridged event still shows the article that was `asked`."""
    zone = reader.home.settings.timezone
    story, of_event = whole.story, _grouped(with_outlet_names(reader, whole.articles), "event_id")

    def dated(mark: str, article: Row) -> Text:
        (named,) = with_outlet_names(reader, [article])
        return Text.assemble((f"{mark} {article['day']} ", "bold red"), _article(named, zone))

    facts = [story["story_id"], f"{story['first_day']} to {story['last_day']}", _counts(story)]
    tags = [story["category"], story["keywords"], story["is_hidden"] and "hidden from the rankings"]
    lines = [
        styled(story["headline"], "bold"),
        styled(" · ".join(facts), "dim"),
        styled(" · ".join(filter(None, tags)), "dim"),
        *([styled(whole.note, "yellow")] if whole.note else []),
        *([styled(who_was_first(whole.first_on_boards, zone))] if whole.first_on_boards else []),
    ]
    lines.append(styled(course_in_words(whole.course, "en")))
    if whole.since:
        counts = f"{counted(whole.since['article_count'], 'article')}, {counted(whole.since['outlet_count'], 'outlet')}"
        lines += [Text(), Text(f"New since {whole.since['time']:%Y-%m-%d %H:%M} ({counts})", "bold")]
        lines += [dated("+", article) for article in whole.new] or [styled("No new development.", "dim")]
    if whole.timeline and story["article_count"] > 1:
        lines += [Text(), Text("Milestones", "bold"), *(dated("◆", article) for article in whole.timeline)]
    if any(row["words"] for row in whole.responses):
        lines += [Text(), Text("Responses", "bold"), *_responses(reader, whole.responses)]
    if story["article_count"] > 1:
        lines += [Text(), Text("Carried by", "bold"), *_carriers(whole, zone, in_full), Text(), Text("Events", "bold")]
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


def _responses(reader: Reader, responses: list[Row]) -> Iterator[Text]:
    for row in responses:
        yield Text.assemble(styled(row["party"], "cyan"), "  ", styled(row["words"] or "(no words found)"))
        if row["words"]:
            yield styled(f"      {row['day']} {reader.outlet_name(row['source'])} {row['url'] or ''}".rstrip(), "dim")


def _carriers(whole: Whole, zone: ZoneInfo, in_full: bool) -> Iterator[Text]:
    """Yield a line for each class of outlet, with its outlets in the order in which they joined in."""
    for row in whole.classes:
        own = [
            f"{one['name']} {one['article_count']}"
            for one in whole.outlets
            if one["outlet_class"] == row["outlet_class"]
        ]
        shown = own if in_full else own[:_OUTLETS_A_CLASS]
        more = f", and {len(own) - len(shown)} more" if len(own) > len(shown) else ""
        words = f"{CLASS_NAMES[row['outlet_class']][1]}: {' → '.join(shown)}{more}"
        yield Text.assemble((f"{row['position']}. {row['day']} {_clock(row, zone)}", "dim"), styled(words))


def _clock(article: Row, zone: ZoneInfo) -> str:
    return f"{article['published_at'].astimezone(zone):%H:%M} " if article["time_is_known"] else "--:-- "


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
    return Text.assemble(
        (_clock(article, zone), "dim"), styled(article["source"], "cyan"), " ", styled(article["title"])
    )


def _counts(row: Row) -> str:
    return ", ".join(counted(row[f"{noun}_count"], noun) for noun in ("article", "original", "source"))
