from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from redian.algorithms.topics import linkage as rounds
from redian.algorithms.topics.clusters import cluster
from redian.algorithms.topics.linkage import average_linkage


@pytest.fixture(autouse=True, params=[1, 10**6], ids=["by chain", "by rounds"], scope="module")
def either_way(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rounds, "_HUB", request.param)
        yield


def partition(labels):
    return frozenset(frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels))


def ours(points, threshold, **options):
    return partition(average_linkage(sparse.csr_matrix(points), np.ones(len(points)), threshold, **options))


def scipys(points, threshold):
    similarity = points @ points.T
    top = similarity.max() + 1
    tree = linkage(squareform(top - similarity, checks=False), "average")
    return partition(fcluster(tree, top - threshold, "distance"))


def random_points(seed, count, width=30):
    chance = np.random.default_rng(seed)
    points = chance.random((count, width)) * (chance.random((count, width)) < 0.15)
    points[np.arange(count), chance.integers(width, size=count)] += 0.5
    points[:, -1] += chance.random(count) / 100
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def every_outcome(points, threshold):
    """The partitions that the textbook algorithm can reach by breaking ties in any way, in exact arithmetic."""
    dots = (points @ points.T).astype(int).tolist()

    @cache
    def outcomes(clusters):
        alike = {
            (a, b): Fraction(sum(dots[i][j] for i in a for j in b), len(a) * len(b))
            for a, b in combinations(clusters, 2)
        }
        best = max(alike.values(), default=0)
        if best <= threshold:
            return {clusters}
        return {
            end for (a, b), value in alike.items() if value == best for end in outcomes(clusters - {a, b} | {a | b})
        }

    return outcomes(frozenset(frozenset([row]) for row in range(len(points))))


seeds, thresholds = st.integers(0, 2**32 - 1), st.floats(0.03, 0.9)


@given(seeds, st.integers(2, 80), thresholds)
def test_the_partition_is_scipys(seed, count, threshold):
    points = random_points(seed, count)
    assert ours(points, threshold) == scipys(points, threshold)


@given(seeds, st.lists(st.integers(0, 9), min_size=2, max_size=40), thresholds)
def test_equal_rows_tie_and_still_give_scipys_partition(seed, rows, threshold):
    points = random_points(seed, 10)[rows]
    assert ours(points, threshold) == scipys(points, threshold)


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.integers(0, 1), min_size=5, max_size=5), min_size=2, max_size=7),
    st.sampled_from([0.31, 0.71, 1.13]),
)
def test_under_any_ties_both_give_a_partition_that_the_textbook_allows(rows, threshold):
    points = np.array(rows, float)
    allowed = every_outcome(points, threshold)
    assert ours(points, threshold) in allowed
    assert scipys(points, threshold) in allowed


@settings(max_examples=30)
@given(seeds, st.lists(st.integers(0, 11), min_size=2, max_size=40), thresholds)
def test_a_mean_with_a_size_stands_for_its_members(seed, rows, threshold):
    points = random_points(seed, 12)[rows]
    found = cluster(sparse.csr_matrix(points), np.ones(len(rows)), np.array(rows), threshold)
    assert partition(found.of_row) == scipys(points, threshold)


def test_a_hub_gives_scipys_partition():
    """Each row is nearer to the heavy first one than to any other."""
    weights = np.random.default_rng(0).uniform(0.2, 0.6, 300)
    points = np.vstack([np.eye(1, 301)] * 100 + [np.column_stack([weights, np.diag(np.sqrt(1 - weights**2))])])
    assert ours(points, 0.2) == scipys(points, 0.2) != scipys(points, 0.1)


def test_workers_change_nothing():
    points = random_points(0, 1500, 300).astype(np.float32)
    assert ours(points, 0.3, workers=2) == ours(points, 0.3) != ours(points, 0.4)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_empty_rows_stay_alone(count):
    assert average_linkage(sparse.csr_matrix((count, 4)), np.ones(count), 0.2).tolist() == list(range(count))
