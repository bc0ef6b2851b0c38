"""Shingles: hashes of every five characters in a row, punctuation and spaces aside."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from redian.core.arrays import Flags, Ints

LENGTH = 5
_MULTIPLIER = np.uint32(0x9E3779B1)


def shingles(texts: Sequence[str], with_digits: bool = True) -> tuple[Ints, Ints]:
    """Return the shingles of folded texts in reading order, and the text that each is from."""
    codes, kept = _characters("".join(texts), with_digits)
    owner = np.repeat(np.arange(len(texts), dtype=np.int32), [len(text) for text in texts])[kept]
    hashes = _hashes(codes[kept])
    whole = owner[: len(hashes)] == owner[LENGTH - 1 :]
    return hashes[whole], owner[: len(hashes)][whole]


def shingles_of(text: str, with_digits: bool = True) -> Ints:
    """Return one folded text's shingles in reading order."""
    codes, kept = _characters(text, with_digits)
    return _hashes(codes[kept])


def distinct_shingles(text: str, with_digits: bool = True) -> Ints:
    """Return one folded text's shingles, sorted, and each once. `np.unique` takes several times as long."""
    ordered = np.sort(shingles_of(text, with_digits))
    is_first = np.ones(len(ordered), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return ordered[is_first]


def _characters(text: str, with_digits: bool) -> tuple[Ints, Flags]:
    """Return a text's code points, and which of them count."""
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    kept = _is_alphanumeric().take(codes, mode="clip")
    return codes, kept if with_digits else kept & (codes > ord("9"))


def _hashes(codes: Ints) -> Ints:
    count = max(len(codes) - LENGTH + 1, 0)
    hashes = np.zeros(count, np.uint32)
    for offset in range(LENGTH):
        hashes ^= codes[offset : offset + count]
        hashes *= _MULTIPLIER
        hashes ^= hashes >> 15
    return hashes


@cache
def _is_alphanumeric() -> Flags:
    """Return a table of which code points are letters or digits.

    Its last entry stands for all beyond the basic plane.
    """
    return np.array([chr(code).isalnum() for code in range(0x10000)] + [True])
