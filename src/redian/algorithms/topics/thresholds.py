"""Finding the thresholds from a day's own similarities, without labels. None means too little news to tell."""

import numpy as np

from redian.algorithms.matrices import Matrix
from redian.algorithms.topics.pruning import nearest_above
from redian.core.arrays import Floats

_LEAST_ROWS = 30
_SAMPLE = 600


def event_threshold(means: Matrix, workers: int = 1) -> float | None:
    """Find the similarity above which a day's articles are one event.

    An article's nearest neighbour either reports the same happening, or is alike by chance. This searches for the
    similarity that splits the two kinds best, by Otsu's method on a log scale.
    """
    ids = np.arange(means.shape[0])
    asking = ids[_spread(len(ids), 8 * _SAMPLE)]
    _, similarity = nearest_above(0, means, asking, 1, workers)
    values = np.sort(np.log(similarity[similarity > 0.02].astype(float)))
    if len(values) < _LEAST_ROWS:
        return None
    below = np.arange(1, len(values))
    above, sums = len(values) - below, np.cumsum(values)[:-1]
    split = np.argmax(below * above * (sums / below - (values.sum() - sums) / above) ** 2)
    # A day of only lone items, or of only big events, has one kind, and a split inside it would mean nothing.
    return float(np.clip(np.exp(values[split : split + 2].mean()), 0.14, 0.28))


def story_threshold(means: Matrix, sizes: Floats) -> float | None:
    """Find the similarity above which an event joins a story.

    It is twice what one in a hundred pairs of unrelated articles reach by chance, measured on a sample of lone ones.
    """
    lone = np.flatnonzero(sizes == 1)
    if len(lone) < _LEAST_ROWS:
        return None
    sample = means[lone[_spread(len(lone), _SAMPLE)]]
    similarity = (sample @ sample.T).toarray()[np.triu_indices(sample.shape[0], 1)]
    return float(np.clip(2 * np.quantile(similarity, 0.99), 0.05, 0.085))


def _spread(count: int, most: int) -> slice:
    return slice(0, count, count // most + 1)
