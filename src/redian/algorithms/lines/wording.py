"""Wording many stories at once: the headline of each, and the summary under it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import accumulate, groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines import headlines
from redian.algorithms.lines.choosing import Story, best_first
from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.dating import with_dates
from redian.algorithms.lines.furniture import unfurnished_sentences, unfurnished_title
from redian.algorithms.lines.reports import Report, votes_of
from redian.algorithms.lines.sentences import opening_of
from redian.algorithms.lines.summaries import LONGEST, Summariser
from redian.core.arrays import positions
from redian.core.ids import short_hash

MODELS = ("headline", "development", "lead", "sequel")
WORDING = pa.schema(
    {
        "headline": pa.string(),
        "headline_id": pa.string(),
        "sentences": pa.list_(pa.string()),
        "sentence_ids": pa.list_(pa.string()),
        "support": pa.float64(),  # The share of the story's articles that open with the headline's news.
        "family_count": pa.int32(),  # The families of outlets among those.
        "has_speaker": pa.bool_(),  # False if none of its outlets may give a line its words.
    }
)
_SHORTEST_CUT_TITLE = 6
_WORDED_FROM = ("article_id", "source", "title", "kind", "day", "original_day", "family", "may_speak")


def word_stories(articles: pa.Table, furniture: pa.Table, since: date, is_dated: bool) -> pa.Table:
    """Return a row of `WORDING` for each story, in the order in which they first appear.

    A story's articles are in time order, and have `story_id`, `article_id`, `source`, `title`, `sentences`, `kind`,
    `day`, `original_day`, `family` and `may_speak`. `since` is the first day of the period. If `is_dated`, 今天 and
    the like become dates.
    """
    rows = [_worded(story, since, is_dated) for story in stories_of(articles, furniture)]
    return pa.Table.from_pylist(rows, WORDING)


def stories_of(articles: pa.Table, furniture: pa.Table) -> Iterator[Story]:
    """Yield each story with its titles' merits from the first look, which takes in all the stories at once."""
    number, reports = positions(articles["story_id"], articles["story_id"].unique()), reports_of(articles, furniture)
    members = np.split(np.argsort(number, kind="stable"), np.cumsum(np.bincount(number)))[:-1]
    votes = np.ones(len(reports))
    for rows in (rows for rows in members if len(rows) > 1):
        votes[rows] = votes_of([reports[row] for row in rows])
    merits = headlines.merits(number, rivals_of(reports, articles), votes)
    for rows in members:
        yield Story([reports[row] for row in rows.tolist()], votes[rows], merits[rows])


def rivals_of(reports: Sequence[Report], articles: pa.Table) -> pa.Table:
    """Return the articles in the columns that the first look takes."""
    titles = pa.array([report.title for report in reports], pa.string())
    openings = pa.array([opening_of(report.sentences) for report in reports], pa.string())
    return pa.table([titles, openings, articles["kind"], articles["day"]], list(headlines.COLUMNS))


def _worded(story: Story, since: date, is_dated: bool) -> dict[str, object]:
    counts = Counts(story.reports)
    head, *others = best_first(story, counts)
    summariser = Summariser(head, others, counts, since, is_dated)
    sentences, must_be_dated = summariser.summary(), is_dated or head.written_on < since
    # The outlets that may speak may all be behind the news. If little of their title is left, they have not told it.
    title = counts.without_old_count(head)
    is_told = head.may_speak and (title == head.title or len(title) >= _SHORTEST_CUT_TITLE)
    title = title if is_told else head.title
    return {
        "headline": with_dates(title, head.written_on) if must_be_dated else title,
        "headline_id": head.article_id,
        "sentences": [sentence.text for sentence in sentences],
        "sentence_ids": [sentence.report.article_id for sentence in sentences],
        "support": round((1 + len(summariser.others)) / len(story.reports), 4),
        "family_count": len({report.family for report in (head, *summariser.others)}),
        "has_speaker": is_told,
    }


def dated_sentences(sentences: Sequence[str], day: date) -> list[str]:
    """Return a day's summary as it can be read on any later day. Dates are longer, so its last sentence may not fit."""
    dated = [with_dates(sentence, day) for sentence in sentences]
    return [sentence for sentence, end in zip(dated, accumulate(map(len, dated)), strict=True) if end <= LONGEST]


def wording_digests(chunks: Iterable[pa.Table], furniture: pa.Table, since: date, is_dated: bool) -> pa.Array:
    """Return a digest of all that `word_stories` reads of each story. In a chunk, a story's articles lie together."""
    of_source = {source: short_hash(repr(sorted(own))) for source, own in _by_source(furniture).items()}
    digests = []
    for articles in chunks:
        fields = [articles[name].cast(pa.string()) for name in _WORDED_FROM]
        fields.append(pc.binary_join(articles["sentences"], "\x1f"))
        fields.append(pa.array(map(of_source.get, articles["source"].to_pylist()), pa.string()))
        texts = pc.binary_join_element_wise(*fields, "\x1e", null_handling="replace").to_pylist()
        for _, rows in groupby(zip(articles["story_id"].to_pylist(), texts, strict=True), itemgetter(0)):
            digests.append(short_hash(f"{since} {is_dated}", *map(itemgetter(1), rows)))
    return pa.array(digests, pa.string())


def _by_source(furniture: pa.Table) -> dict[str, set[tuple[str, str]]]:
    of_source: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for source, part, wording in zip(
        *furniture.select(["source", "part", "wording"]).to_pydict().values(), strict=True
    ):
        of_source[source].add((part, wording))
    return of_source


def reports_of(articles: pa.Table, furniture: pa.Table) -> list[Report]:
    of_source = _by_source(furniture)
    reports = []
    columns = articles.select(["article_id", "source", "title", "sentences", "original_day", "family", "may_speak"])
    for article_id, source, title, sentences, written_on, *outlet in zip(*columns.to_pydict().values(), strict=True):
        if source in of_source:
            sentences = unfurnished_sentences(sentences, of_source[source])
            title = unfurnished_title(title, sentences, of_source[source])
        reports.append(Report(article_id, title, sentences, written_on, source, *outlet))
    return reports
