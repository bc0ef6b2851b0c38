"""Finding the thresholds from a day's own similarities, without labels. None means too little news to tell."""

import numpy as np
from scipy import sparse

from redian.arrays import Floats
from redian.topics.linkage import nearest_neighbours

_LEAST_ROWS = 30
_SAMPLE = 600
_CHANCE_CEILING = 0.1
_DEVIATIONS = 5.5


def event_threshold(means: sparse.csr_matrix, workers: int = 1) -> float | None:
    """An article's nearest neighbour either reports the same happening, or is alike by chance.

    This searches for the similarity that splits the two kinds best: Otsu's method, on a log scale.
    """
    asking = np.zeros(means.shape[0], bool)
    asking[_spread(len(asking), 8 * _SAMPLE)] = True
    _, similarity = nearest_neighbours(means, asking, np.ones_like(asking), 0.02, workers)
    values = np.sort(np.log(similarity[similarity > 0]))
    if len(values) < _LEAST_ROWS:
        return None
    below = np.arange(1, len(values))
    above, sums = len(values) - below, np.cumsum(values)[:-1]
    split = np.argmax(below * above * (sums / below - (values.sum() - sums) / above) ** 2)
    # A day of only lone items, or of only big events, has one kind, and a split inside it would mean nothing.
    return float(np.clip(np.exp(values[split : split + 2].mean()), 0.14, 0.28))


def story_threshold(means: sparse.csr_matrix, sizes: Floats) -> float | None:
    """Well above what unrelated articles reach by chance, which is measured on a sample of lone ones."""
    lone = np.flatnonzero(sizes == 1)
    if len(lone) < _LEAST_ROWS:
        return None
    sample = means[lone[_spread(len(lone), _SAMPLE)]]
    pairs = sample.shape[0] * (sample.shape[0] - 1) / 2
    similarity = sparse.triu(sample @ sample.T, 1).data.astype(float)
    chance = similarity[similarity < _CHANCE_CEILING]
    mean, square = chance.sum() / pairs, (chance**2).sum() / pairs
    return float(np.clip(mean + _DEVIATIONS * np.sqrt(square - mean**2), 0.03, _CHANCE_CEILING))


def _spread(count: int, most: int) -> slice:
    return slice(0, count, count // most + 1)
