"""A number for each term, so that terms can be looked up, and compared across days, without comparing text."""

import numpy as np
import pyarrow as pa

from redian.core.arrays import Ints

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_INVERSE = np.uint64(pow(int(_MULTIPLIER), -1, 2**64))
_AT_ONCE = 10_000
"""So many terms' bytes, each as several numbers, fit the processor's cache."""


def hashes(terms: pa.Array) -> Ints:
    """Hash each term to 64 bits, by a polynomial in its bytes. No term may be empty."""
    if not len(terms):
        return np.zeros(0, np.uint64)
    return np.concatenate([_hashes(terms[first : first + _AT_ONCE]) for first in range(0, len(terms), _AT_ONCE)])


def _hashes(terms: pa.Array) -> Ints:
    """Weigh each byte by its place among all the terms' bytes, and then divide each term's start out of its sum."""
    terms = terms.cast(pa.large_binary())
    _, offsets, content = terms.buffers()
    edges = np.frombuffer(offsets, np.int64)[terms.offset : terms.offset + len(terms) + 1]
    weighed = np.cumprod(np.full(edges[-1] - edges[0], _MULTIPLIER))
    weighed *= np.frombuffer(content, np.uint8)[edges[0] : edges[-1]]
    lengths = np.diff(edges[:-1], prepend=edges[0])
    inverses = np.append(np.uint64(1), np.cumprod(np.full(lengths.max(), _INVERSE)))
    return np.add.reduceat(weighed, edges[:-1] - edges[0]) * np.cumprod(inverses[lengths])
