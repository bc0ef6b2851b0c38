"""The bundled classifier: an article's category, and whether it sounds like news of China, from its characters."""

from collections.abc import Sequence

import numpy as np
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.subjects.characters import character_codes, mixed
from redian.core.arrays import Floats

CATEGORIES = ("politics", "military", "finance", "tech", "society", "health", "education", "sport", "culture")
BITS = 17

_LENGTH = 256
_TITLE_LENGTH = 48


def features(openings: Sequence[str]) -> Matrix:
    """Return a row of unit length for each opening: which characters and pairs it holds, and which its title does."""
    titles = [opening.partition("\n")[0] for opening in openings]
    columns = []
    for salt, codes in enumerate([character_codes(openings, _LENGTH), character_codes(titles, _TITLE_LENGTH)], 1):
        singles = mixed(salt << 24, codes)
        columns += [singles * (codes > 0), mixed(singles[:, :-1], codes[:, 1:]) * (codes[:, 1:] > 0)]
    ordered = np.sort(np.hstack(columns) >> (32 - BITS))
    # Column 0 collects the filling of short texts, and is left out with the repeats.
    is_new = np.diff(ordered, prepend=np.uint32(0)) > 0
    counts = is_new.sum(axis=1)
    values = np.repeat((1 / np.sqrt(np.maximum(counts, 1))).astype(np.float32), counts)
    return scipy.sparse.csr_matrix((values, ordered[is_new], np.append(0, counts.cumsum())), (len(openings), 2**BITS))


def classify(openings: Sequence[str], weights: Floats, intercepts: Floats) -> tuple[list[str], list[float]]:
    """Return each opening's category, and a score that is above zero if it sounds like news of China."""
    scores = features(openings) @ weights + intercepts
    return [CATEGORIES[best] for best in scores[:, :-1].argmax(axis=1)], scores[:, -1].tolist()
