"""What the page asks of a server, as in Airflow, for the rankings, stories and text that it does not hold."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any
from urllib.parse import parse_qsl

import pyarrow.compute as pc

from redian.algorithms.search.matching import Matcher
from redian.core import bundled
from redian.errors import RedianError
from redian.home import Home
from redian.lake.storage import mirror
from redian.presentation.page.contents import Limits, held_stories, shown_lines
from redian.presentation.page.html import as_script_data
from redian.presentation.page.subjects import REACHES, subjects
from redian.presentation.page.telling import MILESTONE, packed
from redian.presentation.page.versions import versions
from redian.reads import stories, verdicts
from redian.reads.editions import edition_mark, latest_takedowns
from redian.reads.filters import Filter, filter_of
from redian.reads.periods import ALL_DAYS, latest_day, period_of, span_of
from redian.reads.rankings import hot
from redian.reads.reader import reading
from redian.reads.search import search
from redian.user_files.corrections import id_of

_LIMITS = Limits(articles_per_story=2000, versions=50)
_STORIES_FOUND = 100
_MENTIONS_LISTED = 50


def answer(home: Home, question: str, text: str) -> str:
    """Answer in JSON `search` with a query, `story` with an id or an article's URL, or `name` with a name.

    `ranking`, `since`, `versions` and `mentions` take a query string, and `edition` says what is published now.
    If the answer has an `error`, the page shows that in place of the result.
    """
    questions = {
        "search": _search,
        "story": _story,
        "since": _since,
        "name": _name,
        "mentions": _mentions,
        "ranking": _ranking,
        "versions": _versions,
        "edition": _edition,
    }
    try:
        return as_script_data(questions[question](home, text))
    except RedianError as error:
        return as_script_data({"error": mirror.public(str(error))})


def _edition(home: Home, _: str) -> dict[str, Any]:
    return {"edition": edition_mark(home), "takedowns": latest_takedowns(home)}


def _ranking(home: Home, query_string: str) -> dict[str, Any]:
    """Rank the `day` or the `week` that is asked for, within any `category`, `place`, `name` and `outlet_class`."""
    asked = dict(parse_qsl(query_string))
    with reading(home) as reader:
        period = period_of(reader, asked.get("day"), asked.get("week"))
        only = filter_of(reader, None, *map(asked.get, ("category", "place", "name", "outlet_class")))
        ranking = hot(reader, period, only)
        shown = "select $unit as unit, $first as period, story_id, rank, is_minor, repeats from answer"
        told = verdicts.briefing(ranking).page(_LIMITS.top).rows()
        turns = {line["story_id"]: line["number"] for line in told}
        # As in the page's own rankings, a line that is folded away does not count, up to twice the top's length.
        length = min([2 * _LIMITS.top, *(line["rank"] for line in told[_LIMITS.top - 1 :])])
        held = f"{shown} where rank <= $last_rank or (judged_by = 'editor' and list_contains($told::text[], story_id))"
        ranking.within(held, unit=period.unit, last_rank=length, told=list(turns)).keep("shown")
        columns, *topics = shown_lines(reader, period.first, period, only)
        topics.sort(key=lambda line: turns.get(line[columns.index("story_id")], len(turns) + 1))
        reader.keep("held", "select story_id, rank as place from shown")
        return {
            "size": ranking.count(),
            "labels": only.labels,
            "folded": reader.packed("select story_id, repeats from shown where is_minor or repeats is not null")[1:],
            "topics": [columns, *topics],
            **held_stories(reader, home.settings.timezone, replace(_LIMITS, articles=0), period.first),
        }


def _versions(home: Home, query_string: str) -> dict[str, Any]:
    asked = dict(parse_qsl(query_string))
    with reading(home) as reader:
        return versions(reader, period_of(reader, asked.get("day"), asked.get("week")), _LIMITS.top, _LIMITS.versions)


def _story(home: Home, any_id: str) -> dict[str, Any]:
    with reading(home) as reader:
        story_id, _ = stories.resolve(reader, id_of(any_id) if "://" in any_id else any_id)
        (story,) = stories.story(reader, story_id).rows()
        reader.keep("held", "select $id as story_id, 1 as place", id=story_id)
        return held_stories(reader, home.settings.timezone, _LIMITS, story["first_day"])


def _since(home: Home, query_string: str) -> dict[str, Any]:
    """List what is new in the story `id` from the time `since` on."""
    asked = dict(parse_qsl(query_string))
    with reading(home) as reader:
        whole = stories.whole_story(reader, asked.get("id", ""), asked.get("since", ""))
    return (whole.since or {}) | {"new": packed(MILESTONE, whole.new, home.settings.timezone)}


def _mentions(home: Home, query_string: str) -> dict[str, Any]:
    """List the articles that a `watchlist` matches, of one `day` or of all, from an `offset` on.

    With `negative`, list only its bad news, the gravest first.
    """
    asked = dict(parse_qsl(query_string))
    if not re.fullmatch("[0-9]{1,9}", offset := asked.get("offset", "0")):
        raise RedianError("the offset is a whole number of up to nine digits")
    span = span_of(asked.get("day"), asked.get("day"))
    with reading(home) as reader:
        watchlist = filter_of(reader, asked.get("watchlist", "")).watchlist
        chosen = {"watchlist": watchlist, "first": span.first, "last": span.last}
        found = reader.answer(
            bundled.query("page/watched_negative" if "negative" in asked else "page/watched_mentions"), **chosen
        )
        listed = found.page(_MENTIONS_LISTED, int(offset)).packed()
        return {"total": found.count(), "limit": _MENTIONS_LISTED, "mentions": listed}


def _name(home: Home, word: str) -> dict[str, Any]:
    with reading(home) as reader:
        name, last = filter_of(reader, name=word).name, latest_day(reader)
        span = span_of(reader.days[0]["day"], last)
        return {"name": name, **subjects(reader, span, 1, name, (*REACHES, _LIMITS.days))}


def _search(home: Home, query: str) -> dict[str, Any]:
    matcher = Matcher(query)
    with reading(home) as reader:
        found = search(reader, matcher, ALL_DAYS, Filter()).arrow()
    sizes, start, shown = pc.value_counts(found["story_id"]).field("counts").to_pylist(), 0, []
    for size in sizes[:_STORIES_FOUND]:  # A story's rows follow each other.
        articles = found.slice(start, size).to_pylist()
        best = min(articles, key=lambda article: (not article["in_title"], article["is_reprint"]))
        shown.append(
            {
                "story_id": best["story_id"],
                "first_day": articles[0]["day"],
                "last_day": articles[-1]["day"],
                "matches": size,
                "has_model_words": best["has_model_words"],
                **{name: _pieces(best[name], matcher) for name in ("headline", "snippet")},
            }
        )
        start += size
    return {"article_count": len(found), "story_count": len(sizes), "stories": shown}


def _pieces(text: str, matcher: Matcher) -> list[str]:
    """Cut a text into pieces, of which every second one is a match."""
    cuts = [0, *(place for span in matcher.spans(text) for place in span), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]
