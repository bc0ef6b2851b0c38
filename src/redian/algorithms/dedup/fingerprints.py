"""Short signatures under which alike texts tend to meet."""

import hashlib
import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from redian.algorithms.dedup.shingles import shingles
from redian.algorithms.text.vectors import Vectors, column_counts, top
from redian.core.arrays import Floats, Ints

MINHASH_BINS = 32
NO_KEY = 0
"""The value for a place in a signature that a text is too short to fill. It matches nothing."""

_SIMHASH_TERMS = 50
_SENTENCES = 3


def simhashes(counts: Vectors, idf: Floats) -> Ints:
    """Return a 64-bit SimHash of each row's top terms. The terms must be sorted, so that ties fall alike on any day."""
    heaviest = top(counts.matrix, _SIMHASH_TERMS, idf)
    used = np.flatnonzero(column_counts(heaviest))
    hashes = np.array([_hash(term) for term in counts.terms.take(used).to_pylist()], "<u8")
    signs = np.unpackbits(hashes.view(np.uint8)).reshape(-1, 64).astype(np.int32) * 2 - 1
    votes = (heaviest[:, used] * 16).astype(np.int32) @ signs
    return np.packbits(votes > 0, axis=1).view("<u8").ravel()


def minhashes(texts: Sequence[str]) -> Ints:
    """Return each text's one-permutation MinHash: its shingles fall into bins, and each bin keeps its greatest.

    Two texts agree on a bin about as often as their Jaccard similarity says. Digits are left out, so that two
    texts from one template meet as well.
    """
    hashes, owner = shingles(texts, with_digits=False)
    bins = np.full(len(texts) * MINHASH_BINS, NO_KEY, np.uint32)
    np.maximum.at(bins, owner * MINHASH_BINS + (hashes % MINHASH_BINS).astype(np.int32), hashes)
    return bins.reshape(-1, MINHASH_BINS)


def sentence_hashes(texts: Sequence[str]) -> Ints:
    """Return the hashes of the three longest sentences of each folded text."""
    keys = np.full((len(texts), _SENTENCES), NO_KEY, np.uint64)
    for row, text in zip(keys, texts, strict=True):
        sentences = {re.sub(r"\W", "", sentence) for sentence in re.split(r"[。!?\n]", text)} - {""}
        longest = sorted(sentences, key=lambda sentence: (-len(sentence), sentence))[:_SENTENCES]
        row[: len(longest)] = [_hash(sentence) for sentence in longest]
    return keys


@lru_cache(2**17)
def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
