"""Short posts: the articles whose title is most of their text, which `publish.texts: false` must therefore cut."""

import re
from collections.abc import Sequence
from datetime import date

import numpy as np
import pyarrow as pa

from redian.algorithms.lines.dating import with_dates
from redian.core.arrays import chunked, rows_among
from redian.lake.store import Table
from redian.lake.tables import ARTICLES, DUPLICATES, LINES, READINGS
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Build, Stage

SHORT_POSTS = Table("short_posts", pa.schema({"title": pa.string()}))
"""Each form in which the title of such a post may be published."""

_MOST = 0.7
_CHUNK = 2000
_NOT_SAID = re.compile(r"https?://\S+|#[^#\n]{1,60}#\s*$|\[\w{1,4}\]|\W")
"""Links, closing hashtags, emoticons and punctuation, none of which a made title keeps."""


def tells_all(title: str, text: str) -> bool:
    """Say whether most of a text's pairs of characters are in its title."""
    if len(text) > 10 * len(title):
        return False
    title, text = _NOT_SAID.sub("", title), _NOT_SAID.sub("", text)
    pairs = [text[start : start + 2] for start in range(max(len(text) - 1, 1))]
    return sum(pair in title for pair in pairs) >= _MOST * len(pairs)


def _make(inputs: Inputs) -> list[pa.Table]:
    chunks = chunked(np.arange(inputs.count(ARTICLES, inputs.day)), _CHUNK)
    is_short = [
        tells_all(title, text)
        for part in inputs.scan(ARTICLES, chunks, "title", "text")
        for title, text in zip(*part.to_pydict().values(), strict=True)
    ]
    posts = inputs.lined_up({ARTICLES: ["article_id", "title"], DUPLICATES: ["original_day"]}).filter(is_short)
    headlines = rows_among(inputs.read(LINES, "headline", "headline_id"), "headline_id", posts["article_id"])
    plain = inputs.read(READINGS, "title")["title"].filter(is_short)
    titles = {*posts["title"].to_pylist(), *plain.to_pylist(), *headlines["headline"].to_pylist()}
    days = {inputs.day, *posts["original_day"].to_pylist()}
    return [SHORT_POSTS.from_columns(title=sorted(titles | {with_dates(one, day) for one in titles for day in days}))]


def _days(build: Build) -> Sequence[date]:
    return [] if build.settings.publish.texts else build.days


def titles_to_cut(build: Build) -> pa.Array:
    return build.lake.read_many(SHORT_POSTS, _days(build))["title"].combine_chunks()


PLAN = Daily(_make, lambda build, day: on(day, ARTICLES, DUPLICATES, READINGS, LINES), days=_days)
STAGE = Stage("short_posts", 1, (SHORT_POSTS,), PLAN, task="publish")
