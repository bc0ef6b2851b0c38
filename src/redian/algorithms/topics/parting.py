"""Parting the events that a template has made of several firms', places' or people's news."""

import numpy as np
import pyarrow as pa
from scipy import sparse

from redian.algorithms.topics.clusters import Clusters, numbered
from redian.algorithms.topics.parties import are_filings, comparable
from redian.core.arrays import Flags, Ints

_STRANGERS_SHARE, _FILINGS_SHARE = 0.7, 0.3
"""The share of their likeness that two articles keep, if neither names the other's main party. It is less for two
filings, which are always about the firm that made them."""
_NAMED = 0.5
"""A party is named by a text that has at least this share of its pairs of characters."""
_LARGEST = 3000
"""All pairs of an event's articles are compared, so a larger event is left whole."""


def part_strangers(
    events: Clusters, vectors: sparse.csr_matrix, tied: Ints, articles: pa.Table, threshold: float
) -> Clusters:
    """Cluster each event again, with less likeness between articles whose main parties are strangers to each other.

    `articles` has `party`, `title` and `opening`. Rows with the same number in `tied` stay together.
    """
    sizes = np.bincount(events.of_row)
    rows = np.flatnonzero((sizes[events.of_row] > 1) & (sizes[events.of_row] <= _LARGEST))
    rows = rows[np.argsort(events.of_row[rows], kind="stable")]
    parties, titles, openings = articles.select(["party", "title", "opening"]).take(rows).to_pydict().values()
    is_filing = are_filings(articles["opening"])
    labels = events.first_row[events.of_row]
    ends = np.cumsum(np.unique(events.of_row[rows], return_counts=True)[1]).tolist()
    for start, end in zip([0, *ends], ends, strict=False):
        if len(set(parties[start:end]) - {""}) < 2:
            continue
        texts = [
            comparable(f"{title}|{opening}")
            for title, opening in zip(titles[start:end], openings[start:end], strict=True)
        ]
        are_strangers = _strangers(parties[start:end], texts)
        if are_strangers.any():
            own = rows[start:end]
            shares = np.where(is_filing[own][:, None] & is_filing[own], _FILINGS_SHARE, _STRANGERS_SHARE)
            likeness = (vectors[own] @ vectors[own].T).toarray() * np.where(are_strangers, shares, 1)
            likeness[tied[own][:, None] == tied[own]] = 1
            clusters = numbered(_average_linkage(likeness, threshold))
            labels[own] = own[clusters.first_row[clusters.of_row]]
    return numbered(labels)


def _strangers(parties: list[str], texts: list[str]) -> Flags:
    """Return a square table that says, for each two articles, whether neither names the other's party."""
    distinct, own = np.unique(parties, return_inverse=True)
    is_named = np.array([[_is_named(party, text) for text in texts] for party in distinct.tolist()])[own]
    return ~is_named & ~is_named.T


def _is_named(party: str, text: str) -> bool:
    if party in text:
        return True
    pairs = [party[start : start + 2] for start in range(len(party) - 1)]
    return sum(pair in text for pair in pairs) >= _NAMED * len(pairs)


def _average_linkage(likeness: np.ndarray, threshold: float) -> Ints:
    from scipy.cluster import hierarchy  # It is slow to import, and most small days never come here.

    distances = (1 - likeness[np.triu_indices(len(likeness), 1)].astype(float).round(5)).clip(0)
    return hierarchy.fcluster(hierarchy.linkage(distances, "average"), 1 - threshold, "distance")
