"""Pairs of articles that may be one text.

Rows are in time order, and those from `first_new` on are looking for an earlier one. Each function returns an array
of (later, earlier) rows. An article meets a bounded number of others, however often a text was reprinted.
"""

import numpy as np
import pyarrow as pa
import scipy

from redian.algorithms.dedup.fingerprints import NO_KEY
from redian.algorithms.matrices import Matrix
from redian.algorithms.topics.pruning import nearest_above
from redian.core.arrays import Floats, Ints, positions, whole_groups

_SIMHASH_DISTANCE = 3
_LEAST_AGREEMENT = 0.2
_KEYS_AT_ONCE = 20_000
_KEYWORD_COSINE = 0.6
_KEYWORD_NEIGHBOURS = 32


def by_simhash(simhashes: Ints, first_new: int) -> Ints:
    """Return the pairs of texts whose SimHash fingerprints may be close.

    Fingerprints at most 3 bits apart are equal in one of their four 16-bit blocks.
    """
    found = []
    for block in simhashes.view(np.uint16).reshape(-1, 4).T:
        pairs = _sharing(block, np.arange(len(block)), first_new, recent=16)
        found.append(pairs[np.bitwise_count(simhashes[pairs[:, 0]] ^ simhashes[pairs[:, 1]]) <= _SIMHASH_DISTANCE])
    return np.concatenate(found)


def by_minhash(minhashes: Ints, first_new: int) -> Ints:
    """Return the pairs of texts whose MinHash signatures agree on both bins of any of 16 bands."""
    bands, rows = minhashes.view(np.uint64), np.arange(len(minhashes))
    # A shingle falls into one bin only, so keys of two bands are never equal, and a few texts' bands can go together.
    runs = np.array_split(bands, min(bands.shape[1], 1 + bands.size // _KEYS_AT_ONCE), axis=1)
    pairs = np.concatenate([_sharing(run.ravel(), rows.repeat(run.shape[1]), first_new, recent=3) for run in runs])
    return pairs[agreement(minhashes, pairs) >= _LEAST_AGREEMENT]


def by_sentences(hashes: Ints, first_new: int) -> Ints:
    """Return the pairs of texts that share one of their longest sentences."""
    return _sharing(hashes.ravel(), np.arange(len(hashes)).repeat(hashes.shape[1]), first_new, recent=3)


def by_keywords(vectors: Matrix, first_new: int) -> Ints:
    """Return the pairs of texts whose unit keyword vectors are close."""
    new = np.arange(first_new, vectors.shape[0])
    nearest, cosines = nearest_above(_KEYWORD_COSINE, vectors, new, _KEYWORD_NEIGHBOURS)
    asking, place = np.nonzero(cosines)
    pairs = np.column_stack([asking + first_new, nearest[asking, place]])
    return pairs[pairs[:, 1] < pairs[:, 0]]


def independent_chunks(pairs: Ints, first_new: int, size: int) -> list[Ints]:
    """Share the pairs out in chunks of about `size`, so that no new row is in two and each can be verified alone."""
    if len(pairs) <= size:
        return [np.arange(len(pairs))] if len(pairs) else []
    later, earlier = (pairs[pairs[:, 1] >= first_new] - first_new).T
    count = pairs.max() + 1 - first_new
    graph = scipy.sparse.coo_matrix((np.ones(len(later), bool), (later, earlier)), (count, count))
    _, component = scipy.sparse.csgraph.connected_components(graph, directed=False)
    return whole_groups(component[pairs[:, 0] - first_new], size)


def agreement(minhashes: Ints, pairs: Ints) -> Floats:
    """Estimate each pair's Jaccard similarity from its MinHash signatures."""
    later, earlier = minhashes[pairs[:, 0]], minhashes[pairs[:, 1]]
    filled = (later != NO_KEY) | (earlier != NO_KEY)
    return ((later == earlier) & filled).sum(axis=1) / np.maximum(filled.sum(axis=1), 1)


def _sharing(keys: Ints, rows: Ints, first_new: int, recent: int) -> Ints:
    """Pair each new row with the first row that has its key, and with the `recent` ones just before it."""
    order = np.flatnonzero(positions(pa.array(keys), pa.array(keys[rows >= first_new])) >= 0)
    order = order[np.argsort(keys[order], kind="stable")]
    keys, rows = keys[order], rows[order]
    asking = np.flatnonzero((rows >= first_new) & (keys != NO_KEY))
    first = np.searchsorted(keys, keys[asking])
    is_later = first < asking
    asking, first = asking[is_later], first[is_later]
    gap, place = np.nonzero(np.arange(1, recent + 1)[:, None] < asking - first)
    return rows[np.column_stack([np.append(asking, asking[place]), np.append(first, asking[place] - gap - 1)])]
