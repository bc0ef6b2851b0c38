"""Duplicates: each article joins the group of an earlier one with the same text, or starts its own."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.arrays import Ints, positions
from redian.dedup import candidates
from redian.dedup.fingerprints import MINHASH_BINS, sentence_hashes
from redian.dedup.groups import find_reprints
from redian.dedup.verification import Copy
from redian.engine.stage import Build, Stage, Step
from redian.lake.tables import ARTICLES, DUPLICATES, FINGERPRINTS, IDF, TERMS
from redian.stages.idf import read_vectors
from redian.text.folding import fold
from redian.text.vectors import Vectors, unit
from redian.text.weighting import keywords

_KEYWORDS = 20


def _plan(build: Build) -> Iterator[Step]:
    settings = build.settings.duplicates
    read = (ARTICLES, FINGERPRINTS, *((TERMS, IDF) if settings.method == "keywords" else ()))
    for day in build.days:
        days = build.window(day, settings.window_days)
        inputs = [build.outputs(DUPLICATES, days[:-1]), [build.outputs(table, days) for table in read]]
        yield Step(day, inputs, partial(_make, build, days), settings)


def _make(build: Build, days: list[date]) -> list[pa.Table]:
    lake = build.lake
    window = lake.read_days(FINGERPRINTS, days)
    ids = window["article_id"].combine_chunks()
    groups = lake.read_many(DUPLICATES, days[:-1], ["duplicate_group_id"])["duplicate_group_id"]
    first_new = len(groups)
    minhashes = pc.list_flatten(window["minhash"]).to_numpy().reshape(-1, MINHASH_BINS)
    pairs = _candidates(build, days, window["simhash"].to_numpy(), minhashes, first_new)

    earlier_originals = positions(groups, ids)
    compared = np.unique(np.append(pairs, earlier_originals[pairs[pairs < first_new]]))
    copy = _copies(build, days, compared[compared >= 0])
    likeness = candidates.agreement(minhashes, pairs)
    reprints = find_reprints(pairs, likeness, earlier_originals, copy, build.settings.duplicates.overlap)
    found = [reprints.get(row) for row in range(first_new, len(ids))]
    originals = [reprint.original if reprint else row for row, reprint in enumerate(found, first_new)]
    rows = DUPLICATES.from_columns(
        article_id=ids[first_new:],
        duplicate_group_id=ids.take(originals),
        original_day=window["day"].take(originals),
        overlap=[reprint and reprint.overlap for reprint in found],
    )
    return [rows]


def _copies(build: Build, days: list[date], rows: Ints) -> Callable[[int], Copy]:
    """Reads these sorted rows of the days' articles, and looks one up by its number."""
    starts = np.cumsum([0, *(build.rows(ARTICLES, day) for day in days)])
    parts = [
        build.lake.take(ARTICLES, day, own - start, ["title", "text"])
        for day, start, own in zip(days, starts, np.split(rows, rows.searchsorted(starts[1:])), strict=False)
        if len(own)
    ]
    columns = pa.concat_tables(parts).columns if parts else []
    return lru_cache(4096)(lambda row: Copy(*(column[rows.searchsorted(row)].as_py() for column in columns)))


def _candidates(build: Build, days: list[date], simhashes: Ints, minhashes: Ints, first_new: int) -> Ints:
    match build.settings.duplicates.method:
        case "minhash":
            by_both = [candidates.by_simhash(simhashes, first_new), candidates.by_minhash(minhashes, first_new)]
            return np.concatenate(by_both)
        case "simhash":
            return candidates.by_simhash(simhashes, first_new)
        case "sentences":
            texts = build.lake.read_many(ARTICLES, days, ["text"])["text"].to_pylist()
            return candidates.by_sentences(sentence_hashes([fold(text) for text in texts]), first_new)
        case "keywords":
            vectors = Vectors.stack([keywords(read_vectors(build, day), _KEYWORDS) for day in days])
            return candidates.by_keywords(unit(vectors.matrix), first_new)


STAGE = Stage("duplicates", 1, (DUPLICATES,), _plan, chained=True)
