"""Lines: the headline, summary and keywords of each story that has an article on a day, from that day's articles."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from redian.algorithms.linear import path_of
from redian.algorithms.lines.wording import MODELS, WORDING, word_stories, wording_digests
from redian.algorithms.text.vectors import Vectors
from redian.algorithms.topics.keywords import keyword_lines, shared_words
from redian.core.arrays import positions, spliced, whole_groups
from redian.home import Home
from redian.lake.tables import ARTICLES, DUPLICATES, EVENT_ARTICLES, FURNITURE, KINDS, LINES, PLACEMENTS, READINGS
from redian.stages.analysis.home_files import load_outlets, load_style, outlet_files, style_files
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one

_COLUMNS = {
    PLACEMENTS: ["article_id", "source", "story_id"],
    READINGS: ["title", "sentences"],
    KINDS: ["kind"],
    DUPLICATES: ["original_day"],
    EVENT_ARTICLES: ["keywords", "weights"],
}
_CHUNK = 500
TABLES = (*_COLUMNS, ARTICLES, FURNITURE)
"""A stage declares these, `files` and the settings of `lines`, in order to call `read_articles` and `lines_of`."""


def files(home: Home) -> list[Path]:
    return [*map(path_of, MODELS), *outlet_files(home), *style_files(home)]


def read_articles(inputs: Inputs, days: Sequence[date]) -> pa.Table:
    """Read what lines are made from, with the `family` of each article's outlet and whether it `may_speak`."""
    articles = inputs.lined_up(_COLUMNS, days)
    inputs.check_ids([PLACEMENTS, ARTICLES], days)
    outlets, speakers = inputs.once(load_outlets), inputs.settings.lines.speakers
    carriers = inputs.read_days(ARTICLES, "source", "site", days=days).to_pydict()
    own = list(map(outlets.of, carriers["source"], carriers["site"]))
    families = pa.array([outlet.family or outlet.name for outlet in own], pa.string())
    may_speak = pa.array([outlet.outlet_class in speakers for outlet in own], pa.bool_())
    return articles.append_column("family", families).append_column("may_speak", may_speak)


def lines_of(inputs: Inputs, articles: pa.Table, is_dated: bool, last: Sequence[pa.Table] = ()) -> pa.Table:
    """Return a row of `LINES` for each story of these articles, which are all from the period that the step is for.

    A story keeps the wording that it has in the step's `last` output, if all that it was worded from is the same.
    """
    ids = articles["story_id"].unique()
    story, furniture = positions(articles["story_id"], ids), inputs.read_days(FURNITURE)
    told = articles.drop_columns(["keywords", "weights"]).combine_chunks()
    digests = wording_digests(map(told.take, whole_groups(story, _CHUNK)), furniture, inputs.day, is_dated)
    known = pa.concat_tables([LINES.schema.empty_table(), *map(LINES.conform, last)])
    rows = positions(digests, known["worded_from"])

    new = np.flatnonzero(rows[story] < 0)
    chunks = (told.take(new[own]) for own in whole_groups(story[new], _CHUNK))
    work = partial(word_stories, furniture=furniture, since=inputs.day, is_dated=is_dated)
    style = inputs.once(load_style)
    wording = spliced(known.select(WORDING.names), rows, map(style.table, inputs.spread(work, chunks, len(new))))
    words = shared_words(Vectors.from_lists(articles["keywords"], articles["weights"]), story)
    return LINES.from_columns(
        story_id=ids,
        **dict(zip(wording.column_names, wording.columns, strict=True)),
        worded_from=digests,
        keywords=list(map(style.keywords, keyword_lines(words).to_pylist(), wording["headline"].to_pylist())),
        article_count=np.bincount(story),
    )


def _make(work: tuple[Inputs, Sequence[pa.Table]]) -> list[pa.Table]:
    inputs, last = work
    return [lines_of(inputs, read_articles(inputs, [inputs.day]), is_dated=False, last=last)]


PLAN = Daily(lambda build, day: on(day, *TABLES), settings=["lines"], files=files)
STAGE = Stage(
    "lines",
    9,
    (LINES,),
    PLAN,
    one_by_one(_make),
    task="stories",
    libraries=FOLDING,
    is_portable=True,
    reuses_output=True,
)
