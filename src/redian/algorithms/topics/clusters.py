"""Clustering rows of which some must stay together, as reprints must with their original."""

from dataclasses import dataclass

import numpy as np

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.products import pool
from redian.algorithms.topics.linkage import average_linkage
from redian.core.arrays import Floats, Ints


@dataclass(frozen=True)
class Clusters:
    """The cluster of each row, and the first row of each cluster. Clusters are numbered by their first rows."""

    of_row: Ints
    first_row: Ints


def cluster(
    means: Matrix,
    sizes: Floats,
    tied: Ints,
    threshold: float,
    workers: int = 1,
) -> Clusters:
    """Cluster rows by average linkage, starting from the sets of rows that have the same number in `tied`."""
    start = numbered(tied)
    totals = np.bincount(start.of_row, sizes).astype(float)
    # The pooled means get no name here, so that the linkage can let them go.
    labels = average_linkage(pool(means, sizes, start.of_row)[0], totals, threshold, workers)
    return numbered(labels[start.of_row])


def numbered(labels: Ints) -> Clusters:
    """Make a cluster of each distinct label."""
    _, first, label = np.unique(labels, return_index=True, return_inverse=True)
    first_row, of_row = np.unique(first[label], return_inverse=True)
    return Clusters(of_row, first_row)
