"""Duplicates: each article joins the group of an earlier one with the same text, or starts its own."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.dedup import candidates
from redian.algorithms.dedup.fingerprints import MINHASH_BINS, sentence_hashes
from redian.algorithms.dedup.groups import Reprint, find_reprints
from redian.algorithms.dedup.templates import find_templates
from redian.algorithms.dedup.verification import Copy
from redian.algorithms.text.folding import fold
from redian.algorithms.text.vectors import Vectors, unit
from redian.algorithms.text.weighting import keywords
from redian.core.arrays import Floats, Ints, positions, taken
from redian.lake.tables import DUPLICATES, FINGERPRINTS, TEXTS
from redian.stages.analysis.vectors import VECTOR_TABLES, read_frequencies
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one

_KEYWORDS = 20
_CHUNK = 1000
"""About how many pairs of candidates go to a worker at once."""


@dataclass(frozen=True)
class _Texts:
    """The titles and texts of some sorted rows of the window."""

    rows: Ints
    words: pa.Table

    @classmethod
    def read(cls, inputs: Inputs, rows: Ints) -> "_Texts":
        days = inputs.reads[TEXTS]
        starts = np.cumsum([0, *(inputs.count(TEXTS, day) for day in days)])
        parts = [
            part
            for day, start, own in zip(days, starts, np.split(rows, rows.searchsorted(starts[1:])), strict=False)
            if len(own)
            for part in inputs.scan(TEXTS, [own - start], "title", "text", day=day)
        ]
        return cls(rows, pa.concat_tables(parts or [TEXTS.schema.empty_table()]))

    def only(self, rows: Ints) -> "_Texts":
        return _Texts(rows, taken(self.words, self.rows.searchsorted(rows)))

    def copies(self) -> Callable[[int], Copy]:
        """Return a function that gives each row as it is compared. It keeps the latest, with their shingles."""
        places = {row: place for place, row in enumerate(self.rows.tolist())}
        titles, texts = (self.words[name].to_pylist() for name in ("title", "text"))
        return lru_cache(4096)(lambda row: Copy(titles[places[row]], texts[places[row]]))


@dataclass(frozen=True)
class _Comparisons:
    """Some pairs of candidates, with all that is needed to verify them."""

    pairs: Ints
    likeness: Floats
    earlier_originals: Ints
    texts: _Texts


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
    likeness = candidates.agreement(minhashes, pairs)
    texts = _Texts.read(inputs, _compared(pairs, earlier_originals))
    chunks = (
        _Comparisons(pairs[own], likeness[own], earlier_originals, texts.only(_compared(pairs[own], earlier_originals)))
        for own in candidates.independent_chunks(pairs, first_new, _CHUNK)
    )
    reprints, templates = dict[int, Reprint](), dict[int, str]()
    verify = partial(_verified, inputs.settings.duplicates.overlap, len(ids))
    for own_reprints, own_templates in inputs.spread(verify, chunks, len(texts.rows)):
        reprints |= own_reprints
        templates |= own_templates
    found = [reprints.get(row) for row in range(first_new, len(ids))]
    originals = [reprint.original if reprint else row for row, reprint in enumerate(found, first_new)]
    rows = DUPLICATES.from_columns(
        article_id=ids[first_new:],
        duplicate_group_id=ids.take(originals),
        original_day=window["day"].take(originals),
        overlap=[reprint and reprint.overlap for reprint in found],
        template=[templates.get(row) for row in range(first_new, len(ids))],
    )
    return [rows]


def _compared(pairs: Ints, earlier_originals: Ints) -> Ints:
    """Return the rows whose texts these pairs need: their own, and those of the earlier days' originals."""
    rows = np.unique(np.append(pairs, earlier_originals[pairs[pairs < len(earlier_originals)]]))
    return rows[rows >= 0]


def _verified(overlap: float, count: int, chunk: _Comparisons) -> tuple[dict[int, Reprint], dict[int, str]]:
    """Return the reprints among a chunk's pairs, and the templates of the others. The window has `count` articles."""
    copy = chunk.texts.copies()
    reprints = find_reprints(chunk.pairs, chunk.likeness, chunk.earlier_originals, copy, overlap)
    groups = np.append(chunk.earlier_originals, np.arange(len(chunk.earlier_originals), count))
    groups[list(reprints)] = [reprint.original for reprint in reprints.values()]
    return reprints, find_templates(chunk.pairs, chunk.likeness, groups, copy)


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
