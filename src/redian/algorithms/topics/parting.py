"""Parting the events that a template has made of several firms', places' or people's news."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.folding import comparable
from redian.algorithms.text.products import paired_dots
from redian.algorithms.topics.clusters import Clusters, numbered
from redian.algorithms.topics.parties import are_filings
from redian.core.arrays import Flags, Floats, Ints

_STRANGERS_SHARE, _FILINGS_SHARE = 0.7, 0.3
"""The share of their likeness that two articles keep, if neither names the other's main party. It is less for two
filings, which are always about the firm that made them."""
_NAMED = 0.5
"""A party is named by a text that has at least this share of its pairs of characters."""
_LARGEST = 3000
"""All pairs of an event's articles are compared, so a larger event is left whole."""
_EVENTS_AT_ONCE = 100


class _Pairs(NamedTuple):
    """The rows of one event, each two of them, and the share of its likeness that each such pair keeps."""

    rows: Ints
    one: Ints
    other: Ints
    shares: Floats


def part_strangers(events: Clusters, vectors: Matrix, tied: Ints, articles: pa.Table, threshold: float) -> Clusters:
    """Cluster each event again, with less likeness between articles whose main parties are strangers to each other.

    `articles` has `party`, `title` and `opening`. Rows with the same number in `tied` stay together.
    """
    labels = events.first_row[events.of_row]
    doubtful = _with_strangers(events, articles)
    while some := list(islice(doubtful, _EVENTS_AT_ONCE)):
        _, one, other, shares = map(np.concatenate, zip(*some, strict=True))
        likeness = np.where(tied[one] == tied[other], 1, paired_dots(vectors, vectors, one, other) * shares)
        ends = np.cumsum([len(pairs.one) for pairs in some])
        for pairs, own in zip(some, np.split(likeness, ends[:-1]), strict=True):
            if own.min() <= threshold:  # Otherwise they stay one event however they are merged.
                clusters = numbered(_average_linkage(own, threshold))
                labels[pairs.rows] = pairs.rows[clusters.first_row[clusters.of_row]]
    return numbered(labels)


def _with_strangers(events: Clusters, articles: pa.Table) -> Iterator[_Pairs]:
    """Yield the pairs of each event that has two strangers in it."""
    sizes = np.bincount(events.of_row)
    rows = np.flatnonzero((sizes[events.of_row] > 1) & (sizes[events.of_row] <= _LARGEST))
    rows = rows[np.argsort(events.of_row[rows], kind="stable")]
    parties, titles, openings = articles.select(["party", "title", "opening"]).take(rows).to_pydict().values()
    is_filing = are_filings(articles["opening"].take(rows))
    ends = np.cumsum(np.unique(events.of_row[rows], return_counts=True)[1]).tolist()
    for start, end in pairwise([0, *ends]):
        if len(set(parties[start:end]) - {""}) < 2:
            continue
        texts = [comparable(f"{titles[row]}|{openings[row]}") for row in range(start, end)]
        are_strangers = _strangers(parties[start:end], texts)
        if are_strangers.any():
            own, (one, other) = rows[start:end], np.nonzero(~np.tri(end - start, dtype=bool))
            shares = np.where(is_filing[start + one] & is_filing[start + other], _FILINGS_SHARE, _STRANGERS_SHARE)
            yield _Pairs(own, own[one], own[other], np.where(are_strangers[one, other], shares, 1))


def _strangers(parties: list[str], texts: list[str]) -> Flags:
    """Return a square table that says, for each two articles, whether neither names the other's party."""
    of_party = {party: [_is_named(party, text) for text in texts] for party in set(parties)}
    is_named = np.array([of_party[party] for party in parties])
    return ~is_named & ~is_named.T


def _is_named(party: str, text: str) -> bool:
    if party in text:
        return True
    pairs = [party[start : start + 2] for start in range(len(party) - 1)]
    return sum(pair in text for pair in pairs) >= _NAMED * len(pairs)


def _average_linkage(likeness: Floats, threshold: float) -> Ints:
    """Cluster some articles, given the likeness of each pair in the order of `np.triu_indices`."""
    distances = (1 - likeness.round(5)).clip(0)
    tree = scipy.cluster.hierarchy.linkage(distances, "average")
    return scipy.cluster.hierarchy.fcluster(tree, 1 - threshold, "distance")
