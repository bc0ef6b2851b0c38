"""Readings: each article's plain title, clean sentences, main party and kind."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from redian.algorithms.lines import kinds
from redian.algorithms.lines.sentences import READ_CHARACTERS, clean_sentences, opening_of
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.topics.parties import main_party
from redian.core.arrays import Flags, Ints, chunked, positions, spliced
from redian.lake.tables import ARTICLES, READINGS
from redian.stages.analysis.stock_titles import analysed_hashes, has_stock_title, telling_titles
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Stage

_CHUNK = 500


def _make(inputs: Inputs) -> list[pa.Table]:
    is_stock = has_stock_title(inputs)
    rows = pa.concat_tables(_read(inputs, np.arange(len(is_stock)), is_stock))
    return [rows.set_column(1, "content_hash", analysed_hashes(inputs, is_stock))]


def _remake(inputs: Inputs, last: Sequence[pa.Table]) -> list[pa.Table]:
    """Read only the articles that are new, or have changed."""
    is_stock = has_stock_title(inputs)
    ids, hashes = inputs.read(ARTICLES, "article_id")["article_id"], analysed_hashes(inputs, is_stock)
    earlier = positions(hashes, last[0]["content_hash"])
    rows = spliced(last[0], earlier, _read(inputs, np.flatnonzero(earlier < 0), is_stock))
    return [rows.set_column(0, "article_id", ids).set_column(1, "content_hash", hashes)]


def _read(inputs: Inputs, rows: Ints, is_stock: Flags) -> list[pa.Table]:
    chunks = chunked(rows, _CHUNK)
    articles = inputs.scan(ARTICLES, chunks, "article_id", "content_hash", "source", "title", "text")
    return list(inputs.spread(_readings, zip(articles, (is_stock[own] for own in chunks), strict=True), len(rows)))


def _readings(chunk: tuple[pa.Table, Flags]) -> pa.Table:
    articles, is_stock = chunk
    titles, texts = articles["title"].to_pylist(), [text[:READ_CHARACTERS] for text in articles["text"].to_pylist()]
    sentences = list(map(clean_sentences, titles, texts, articles["source"].fill_null("").to_pylist()))
    plain_titles = list(map(plain_title, telling_titles(articles, is_stock)))
    openings = list(map(opening_of, sentences))
    return READINGS.from_columns(
        article_id=articles["article_id"],
        content_hash=articles["content_hash"],
        title=plain_titles,
        sentences=sentences,
        opening=openings,
        party=list(map(main_party, plain_titles, openings)),
        kind=kinds.kinds_of(titles, texts),
    )


PLAN = Daily(_make, lambda build, day: on(day, ARTICLES), files=lambda home: [kinds.BUNDLED], remake=_remake)
STAGE = Stage("readings", 2, (READINGS,), PLAN, task="terms")
