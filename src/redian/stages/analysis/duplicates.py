"""Duplicates: each article joins the group of an earlier one with the same text, or starts its own."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.dedup import candidates
from redian.algorithms.dedup.fingerprints import MINHASH_BINS, sentence_hashes
from redian.algorithms.dedup.groups import find_reprints
from redian.algorithms.dedup.templates import find_templates
from redian.algorithms.dedup.verification import Copy
from redian.algorithms.text.folding import fold
from redian.algorithms.text.vectors import Vectors, unit
from redian.algorithms.text.weighting import keywords
from redian.core.arrays import Ints, positions
from redian.lake.tables import DUPLICATES, FINGERPRINTS, TEXTS
from redian.stages.analysis.vectors import VECTOR_TABLES, read_frequencies
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one

_KEYWORDS = 20


def _reads(build: Build, day: date) -> Reads:
    settings = build.settings.duplicates
    days = build.window(day, settings.window_days)
    vectors = VECTOR_TABLES if settings.method == "keywords" else ()
    return on(days, TEXTS, FINGERPRINTS, *vectors) | on(days[:-1], DUPLICATES)


def _make(inputs: Inputs) -> list[pa.Table]:
    window = inputs.read_days(FINGERPRINTS)
    ids = window["article_id"].combine_chunks()
    groups = inputs.read_days(DUPLICATES, "duplicate_group_id")["duplicate_group_id"]
    inputs.check_ids([FINGERPRINTS, TEXTS], inputs.reads[TEXTS])
    inputs.check_ids([FINGERPRINTS, DUPLICATES], inputs.reads[DUPLICATES])
    first_new = len(groups)
    minhashes = pc.list_flatten(window["minhash"]).to_numpy().reshape(-1, MINHASH_BINS)
    pairs = _candidates(inputs, window["simhash"].to_numpy(), minhashes, first_new)

    earlier_originals = positions(groups, ids)
    compared = np.unique(np.append(pairs, earlier_originals[pairs[pairs < first_new]]))
    copy = _copies(inputs, compared[compared >= 0])
    likeness = candidates.agreement(minhashes, pairs)
    reprints = find_reprints(pairs, likeness, earlier_originals, copy, inputs.settings.duplicates.overlap)
    found = [reprints.get(row) for row in range(first_new, len(ids))]
    originals = [reprint.original if reprint else row for row, reprint in enumerate(found, first_new)]
    templates = find_templates(pairs, likeness, np.append(earlier_originals, originals), copy)
    rows = DUPLICATES.from_columns(
        article_id=ids[first_new:],
        duplicate_group_id=ids.take(originals),
        original_day=window["day"].take(originals),
        overlap=[reprint and reprint.overlap for reprint in found],
        template=[templates.get(row) for row in range(first_new, len(ids))],
    )
    return [rows]


def _copies(inputs: Inputs, rows: Ints) -> Callable[[int], Copy]:
    """Read some sorted rows of the days' articles, and return a function that looks one up by its number."""
    days = inputs.reads[TEXTS]
    starts = np.cumsum([0, *(inputs.count(TEXTS, day) for day in days)])
    parts = [
        part
        for day, start, own in zip(days, starts, np.split(rows, rows.searchsorted(starts[1:])), strict=False)
        if len(own)
        for part in inputs.scan(TEXTS, [own - start], "title", "text", day=day)
    ]
    columns = pa.concat_tables(parts).columns if parts else []
    return lru_cache(4096)(lambda row: Copy(*(column[rows.searchsorted(row)].as_py() for column in columns)))


def _candidates(inputs: Inputs, simhashes: Ints, minhashes: Ints, first_new: int) -> Ints:
    match inputs.settings.duplicates.method:
        case "minhash":
            by_both = [candidates.by_simhash(simhashes, first_new), candidates.by_minhash(minhashes, first_new)]
            return np.concatenate(by_both)
        case "simhash":
            return candidates.by_simhash(simhashes, first_new)
        case "sentences":
            texts = inputs.read_days(TEXTS, "text")["text"].to_pylist()
            return candidates.by_sentences(sentence_hashes([fold(text) for text in texts]), first_new)
        case "keywords":
            vectors = Vectors.stack(
                [keywords(*read_frequencies(inputs, day, of_words=True), _KEYWORDS) for day in inputs.reads[TEXTS]]
            )
            return candidates.by_keywords(unit(vectors.matrix), first_new)


PLAN = Daily(_reads, settings=["duplicates"])
STAGE = Stage(
    "duplicates", 2, (DUPLICATES,), PLAN, one_by_one(_make), task="duplicates", libraries=FOLDING, is_chained=True
)
