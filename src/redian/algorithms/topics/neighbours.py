"""Each vector's nearest neighbours, through an inverted index, by a loop that touches only the entries that match.

No weight may be negative.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.products import Rows
from redian.core.arrays import Floats, Ints
from redian.core.compiled import compiled, repays_loading
from redian.core.workers import map_threads

_SEARCHES_FOR_A_THREAD = 1024
_CLEARED_AT_ONCE = 16
"""Clearing this many sums in a row takes about as long as clearing one that must be looked up."""


@dataclass(frozen=True)
class Light:
    """Entries that the indexed vectors lack, because they are common and weigh little: see `pruning.py`."""

    vectors: Matrix
    most: float
    """The most that they add to any product."""


def nearest(
    ids: Ints,
    vectors: Matrix,
    postings: Matrix,
    count: int,
    workers: int = 1,
    floor: float = 0,
    light: Light | None = None,
) -> tuple[Ints, Floats]:
    """Return for each vector the other ids that are most like it, and their dot products, best first.

    `postings` has a row for each term and a column for each id. The lower id wins a tie. A product that is not above
    the floor is given as 0, which means no id.
    """
    if light is None and not repays_loading(len(ids) * postings.shape[1]):
        return _best_of_all(ids, (vectors @ postings).toarray(), count, floor)
    light = light or Light(scipy.sparse.csr_matrix(postings.shape[::-1], dtype=np.float32), 0)
    indexed = Rows.of(postings), Rows.of(light.vectors), Rows.of(light.vectors.T.tocsr())
    asking, bounds = Rows.of(vectors), (float(floor), float(light.most))

    def search(first: int) -> tuple[Ints, Floats]:
        end = first + _SEARCHES_FOR_A_THREAD
        own = asking._replace(starts=asking.starts[first : end + 1])
        return _search(ids[first:end].astype(int), own, *indexed, *bounds, count)

    best, scores = zip(*map_threads(search, range(0, len(ids) or 1, _SEARCHES_FOR_A_THREAD), workers), strict=True)
    return np.concatenate(best), np.concatenate(scores)


def _best_of_all(ids: Ints, products: Floats, count: int, floor: float) -> tuple[Ints, Floats]:
    """Choose the nearest from a table of all the products."""
    products[np.arange(len(ids)), ids] = 0
    table = np.zeros((len(ids), max(count, products.shape[1])), np.float32)
    table[:, : products.shape[1]] = products * (products > np.float32(floor))
    best = np.argsort(-table, kind="stable")[:, :count]
    scores = np.take_along_axis(table, best, axis=1)
    return best * (scores > 0), scores


@compiled
def _search(
    ids: Ints, asking: Rows, postings: Rows, light: Rows, light_postings: Rows, floor: float, most: float, count: int
) -> tuple[Ints, Floats]:
    best, scores = np.zeros((len(ids), count), np.int64), np.zeros((len(ids), count), np.float32)
    sums, found = np.zeros(postings.width, np.float32), np.empty(postings.width, np.uint32)
    own_light, least = np.zeros(light.width, np.float32), np.float32(floor - most)

    def add(vectors: Rows, row: int, index: Rows, finds: int) -> tuple[int, int]:
        """Add a row's products to the sums, and note each id whose sum passes `least`."""
        products = 0
        for entry in range(vectors.starts[row], vectors.starts[row + 1]):
            term, weight = vectors.columns[entry], vectors.weights[entry]
            products += int(index.starts[term + 1]) - int(index.starts[term])
            for posting in range(index.starts[term], index.starts[term + 1]):
                other = index.columns[posting]
                before = sums[other]
                sums[other] = after = before + weight * index.weights[posting]
                if after > least and before <= least:
                    found[finds] = other
                    finds += 1
        return finds, products

    def clear(vectors: Rows, row: int, index: Rows) -> None:
        for entry in range(vectors.starts[row], vectors.starts[row + 1]):
            term = vectors.columns[entry]
            for posting in range(index.starts[term], index.starts[term + 1]):
                sums[index.columns[posting]] = 0

    def rank(row: int, other: np.int64, score: float) -> None:
        """Put an id in its place among the row's best, if it has one."""
        place = count
        while place and (score, -other) > (scores[row, place - 1], -best[row, place - 1]):
            if place < count:
                best[row, place], scores[row, place] = best[row, place - 1], scores[row, place - 1]
            place -= 1
        if place < count:
            best[row, place], scores[row, place] = other, score

    for row, own in enumerate(ids):
        passes = ((asking, row, postings), (asking, row, light_postings), (light, own, postings))
        finds = work = 0
        for vectors, vector, index in passes:
            finds, products = add(vectors, vector, index, finds)
            work += products

        for entry in range(light.starts[own], light.starts[own + 1]):
            own_light[light.columns[entry]] = light.weights[entry]
        for other in found[:finds]:
            score = sums[other]
            if score + most >= scores[row, -1] and other != own:
                for entry in range(light.starts[other], light.starts[other + 1]):
                    score += light.weights[entry] * own_light[light.columns[entry]]
                if score > floor:
                    rank(row, np.int64(other), score)
        for entry in range(light.starts[own], light.starts[own + 1]):
            own_light[light.columns[entry]] = 0

        if work * _CLEARED_AT_ONCE > len(sums):
            sums[:] = 0
        else:
            for vectors, vector, index in passes:
                clear(vectors, vector, index)
    return best, scores
