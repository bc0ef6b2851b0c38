"""Texts as a grid of numbers, so that NumPy can read a whole batch of them at once."""

from collections.abc import Sequence

import numpy as np

from redian.core.arrays import Ints

_MULTIPLIER = np.uint32(0x9E3779B1)


def character_codes(texts: Sequence[str], width: int) -> Ints:
    """Return a row of code points for each text, cut off at `width` or filled up with zeros. All digits count as 0."""
    codes = np.array(texts, f"U{width}").view(np.uint32).reshape(len(texts), width)
    codes[(codes >= ord("1")) & (codes <= ord("9"))] = ord("0")
    return codes


def mixed(hashes: Ints | int, codes: Ints) -> Ints:
    """Extend hashes by one character each. The high bits of the result are the well-mixed ones."""
    product: Ints = (hashes ^ codes) * _MULTIPLIER
    return product ^ (product >> 15)
