"""Shingles: hashes of every five characters in a row, punctuation and spaces aside."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from redian.core.arrays import Flags, Ints

LENGTH = 5
_MULTIPLIER = np.uint32(0x9E3779B1)


def shingles(texts: Sequence[str], with_digits: bool = True) -> tuple[Ints, Ints]:
    """Return the shingles of folded texts in reading order, and the text that each is from."""
    codes = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
    owner = np.repeat(np.arange(len(texts), dtype=np.int32), [len(text) for text in texts])
    kept = _is_alphanumeric().take(codes, mode="clip")
    if not with_digits:
        kept &= codes > ord("9")
    codes, owner = codes[kept], owner[kept]
    count = max(len(codes) - LENGTH + 1, 0)
    hashes = np.zeros(count, np.uint32)
    for offset in range(LENGTH):
        hashes ^= codes[offset : offset + count]
        hashes *= _MULTIPLIER
        hashes ^= hashes >> 15
    whole = owner[:count] == owner[LENGTH - 1 :]
    return hashes[whole], owner[:count][whole]


def distinct_shingles(text: str, with_digits: bool = True) -> Ints:
    """Return one folded text's shingles, sorted, and each once. `np.unique` takes several times as long."""
    ordered = np.sort(shingles([text], with_digits)[0])
    return ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]]


@cache
def _is_alphanumeric() -> Flags:
    """Return a table of which code points are letters or digits.

    Its last entry stands for all beyond the basic plane.
    """
    return np.array([chr(code).isalnum() for code in range(0x10000)] + [True])
