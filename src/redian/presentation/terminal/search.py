"""A search's results as a terminal shows them: stories, each with its matching articles."""

from collections.abc import Iterator, Mapping

import pyarrow as pa
import pyarrow.compute as pc
from rich.console import Console
from rich.text import Text

from redian.algorithms.search.matching import Matcher
from redian.core.plurals import counted
from redian.core.printing import printable
from redian.presentation.labels import mark_of
from redian.reads.reader import Row

_STORIES, _ARTICLES_A_STORY = 20, 3


def print_results(
    console: Console, found: pa.Table, outlet_names: Mapping[str, str], matcher: Matcher, in_full: bool
) -> None:
    sizes = pc.value_counts(found["story_id"]).field("counts").to_pylist()  # A story's rows follow each other.
    shown, start = sizes if in_full else sizes[:_STORIES], 0
    lines = [Text(f"{counted(len(found), 'article')} in {counted(len(sizes), 'story', 'stories')}", "bold")]
    for size in shown:
        lines += _story(found.slice(start, size).to_pylist(), outlet_names, matcher, in_full)
        start += size
    if left := len(sizes) - len(shown):
        lines += [Text(), Text(f"and {counted(left, 'more story', 'more stories')}, which --all shows", "dim")]
    console.print(Text("\n").join(lines), soft_wrap=True)


def _story(articles: list[Row], outlet_names: Mapping[str, str], matcher: Matcher, in_full: bool) -> Iterator[Text]:
    story = articles[0]
    yield Text()
    yield Text.assemble(("● ", "bold red"), (printable(story["headline"]), "bold"))
    yield Text(f"│ {counted(len(articles), 'matching article')} · {story['story_id']}{mark_of(story)}", "dim")
    most_telling = sorted(articles, key=lambda article: (article["is_reprint"], not article["in_title"]))
    shown = articles if in_full else most_telling[:_ARTICLES_A_STORY]
    for article in shown:
        yield Text.assemble(
            (f"│ {article['day']} ", "dim"),
            (printable(outlet_names.get(article["source"], article["source"])) + " ", "cyan"),
            _marked(article["title"], matcher),
            (" (reprint)" if article["is_reprint"] else "", "dim"),
        )
        if article["snippet"] not in ("", article["title"]):
            yield Text.assemble(("│   ", "dim"), _marked(article["snippet"], matcher))
        if article["url"]:
            yield Text(f"│   {printable(article['url'])}", "dim")
    if left := len(articles) - len(shown):
        yield Text(f"│ and {left} more, which --all shows", "dim")


def _marked(text: str, matcher: Matcher) -> Text:
    marked = Text(printable(text))
    for start, end in matcher.spans(marked.plain):
        marked.stylize("bold red", start, end)
    return marked
