"""What the page asks of a server, as in Airflow, for the stories and the text that it does not hold."""

from itertools import pairwise
from typing import Any

import pyarrow.compute as pc

from redian.algorithms.search.matching import Matcher
from redian.errors import RedianError
from redian.home import Home
from redian.lake.storage import mirror
from redian.report.page.contents import Limits, held_stories
from redian.report.page.html import as_script_data
from redian.report.reader import reading
from redian.report.search.results import Scope, search
from redian.report.timelines import resolve

_LIMITS = Limits(articles_per_story=2000)
_STORIES_FOUND = 100


def answer(home: Home, question: str, text: str) -> str:
    """JSON for `search` and a query, or for `story` and an id. The page shows an `error` in place of the result."""
    try:
        return as_script_data(_search(home, text) if question == "search" else _story(home, text))
    except RedianError as error:
        return as_script_data({"error": mirror.public(str(error))})


def _story(home: Home, any_id: str) -> dict[str, Any]:
    with reading(home) as reader:
        story_id, _ = resolve(reader, any_id)
        (story,) = reader.rows("from stories where story_id = $id", id=story_id)
        reader.keep("held", "select $id as story_id, 1 as place", id=story_id)
        return held_stories(reader, home.settings.timezone, _LIMITS, story["first_day"])


def _search(home: Home, query: str) -> dict[str, Any]:
    matcher = Matcher(query)
    with reading(home) as reader:
        found = search(home, reader, matcher, Scope())
    sizes, start, stories = pc.value_counts(found["story_id"]).field("counts").to_pylist(), 0, []
    for size in sizes[:_STORIES_FOUND]:  # A story's rows follow each other.
        articles = found.slice(start, size).to_pylist()
        best = min(articles, key=lambda article: (not article["in_title"], article["is_reprint"]))
        if not home.settings.publish.texts:
            best["snippet"] = ""
        stories.append(
            {
                "story_id": best["story_id"],
                "first_day": articles[0]["day"],
                "last_day": articles[-1]["day"],
                "matches": size,
                **{name: _pieces(best[name], matcher) for name in ("headline", "snippet")},
            }
        )
        start += size
    return {"article_count": len(found), "story_count": len(sizes), "stories": stories}


def _pieces(text: str, matcher: Matcher) -> list[str]:
    """Every second piece is a match."""
    cuts = [0, *(place for span in matcher.spans(text) for place in span), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]
