"""Short posts: the articles whose title is most of their text, which `publish.texts: false` must therefore cut."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np
import pyarrow as pa

from redian.algorithms.lines.dating import with_dates
from redian.core.arrays import chunked, rows_among
from redian.lake.store import Table
from redian.lake.tables import ARTICLES, DUPLICATES, LINES, READINGS, TEXTS
from redian.stages.analysis.home_files import load_style, style_files
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Stage, one_by_one

SHORT_POSTS = Table("short_posts", pa.schema({"title": pa.string()}))
"""Each form in which the title of such a post may be published."""

_MOST = 0.7
_CHUNK = 2000
_LONGEST_POST = 1000
_ORNAMENT = re.compile(r"https?://[!-~]+|#[^#\n]{1,60}#|#\w+(?!\S)|@[\w-]+(?!\S)|\[\w{1,8}\]")
"""A link, a hashtag, an account or an emoticon. A post may have more of these than of its own words."""


def tells_all(title: str, text: str) -> bool:
    """Say whether most of a text's pairs of characters are in its title, its ornaments aside."""
    if len(text) > _LONGEST_POST:
        return False
    title, text = re.sub(r"\W", "", title), re.sub(r"\W", "", _ORNAMENT.sub("", text).strip() or text)
    pairs = [text[start : start + 2] for start in range(max(len(text) - 1, 1))]
    return sum(pair in title for pair in pairs) >= _MOST * len(pairs)


def first_half(title: str) -> str:
    """Cut a title in the middle of its own words, however many ornaments follow them."""
    return f"{title[: len(_ORNAMENT.sub('', title).strip() or title) // 2]}…"


def _make(inputs: Inputs) -> list[pa.Table]:
    chunks = chunked(np.arange(inputs.count(ARTICLES, inputs.day)), _CHUNK)
    articles = (one for part in inputs.scan(TEXTS, chunks, "title", "text") for one in part.to_pylist())
    plain = inputs.read(READINGS, "title")["title"]  # In place of a stock title, this has the text's first sentence.
    is_short = [
        tells_all(one["title"] + title, one["text"]) for one, title in zip(articles, plain.to_pylist(), strict=True)
    ]
    posts = inputs.lined_up({ARTICLES: ["article_id", "title"], DUPLICATES: ["original_day"]}).filter(is_short)
    headlines = rows_among(inputs.read(LINES, "headline", "headline_id"), "headline_id", posts["article_id"])
    titles = {*posts["title"].to_pylist(), *plain.filter(is_short).to_pylist(), *headlines["headline"].to_pylist()}
    days = {inputs.day, *posts["original_day"].to_pylist()}
    style = inputs.once(load_style)
    titles |= set(map(style.text, titles))
    dated = {with_dates(one, day) for one in titles for day in days} - titles
    return [SHORT_POSTS.from_columns(title=sorted({*titles, *dated, *map(style.text, dated)}))]


def _days(build: Build) -> Sequence[date]:
    return [] if build.settings.publish.texts else build.days


def titles_to_cut(build: Build) -> pa.Array:
    return build.lake.read_many(SHORT_POSTS, _days(build))["title"].combine_chunks()


PLAN = Daily(
    lambda build, day: on(day, ARTICLES, TEXTS, DUPLICATES, READINGS, LINES),
    settings=["lines"],
    files=style_files,
    days=_days,
)
STAGE = Stage("short_posts", 4, (SHORT_POSTS,), PLAN, one_by_one(_make), task="stories")
