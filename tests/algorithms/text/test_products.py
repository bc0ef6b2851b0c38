"""The sums of sparse rows against plain dense arithmetic, and the compiled loops against NumPy's."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from redian.algorithms.text.grams import pair_matrices
from redian.algorithms.text.products import dots_by_class, pool
from redian.algorithms.topics.link_model import bundled_trees
from redian.algorithms.topics.pruning import nearest_above


def matrix(chance, rows, width=12):
    return (chance.random((rows, width)) * (chance.random((rows, width)) < 0.3)).astype(np.float32)


def either_way(function, *arguments):
    """Return a function's result, which must be the same to the bit with compiled loops and without."""
    results = []
    for least_steps in (-1, float("inf")):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("redian.core.compiled._WORTH_LOADING", least_steps)
            results.append(function(*arguments))
    np.testing.assert_array_equal(*results, strict=True)
    return results[0]


@given(st.integers(0, 2**32 - 1), st.integers(0, 30))
def test_dot_products_by_kind(seed, count):
    chance = np.random.default_rng(seed)
    one, other, classes = matrix(chance, 6), matrix(chance, 4), chance.integers(3, size=12, dtype=np.int8)
    left, right = chance.integers(6, size=count), chance.integers(4, size=count)
    found = either_way(dots_by_class, sparse.csr_matrix(one), sparse.csr_matrix(other), left, right, classes, 3)
    np.testing.assert_allclose(found, one[left] * other[right] @ np.eye(3)[classes], rtol=1e-6)


def test_dot_products_without_numba_never_lay_a_large_matrix_out_whole():
    chance, width = np.random.default_rng(0), 100_000
    columns = chance.integers(50, size=5000) * 2000
    rows = sparse.csr_matrix((chance.random(5000, np.float32), (np.arange(5000) // 10, columns)), (500, width))
    arguments = (rows, rows, *chance.integers(500, size=(2, 300)), np.zeros(width, np.int8), 1)
    assert either_way(dots_by_class, *arguments).any()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("redian.core.compiled._WORTH_LOADING", float("inf"))
        tracemalloc.start()
        dots_by_class(*arguments)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 50_000_000  # The whole table would take 200 MB.


@given(st.integers(0, 2**32 - 1))
def test_pooling_gives_weighted_means_and_leaves_out_rows_of_no_cluster(seed):
    chance = np.random.default_rng(seed)
    rows, sizes, cluster = matrix(chance, 7), chance.integers(1, 9, 7), chance.permutation([0, 0, 0, 1, 2, 2, -1])
    means, totals = pool(sparse.csr_matrix(rows), sizes, cluster)
    wanted = [np.average(rows[cluster == n], axis=0, weights=sizes[cluster == n]) for n in range(3)]
    np.testing.assert_allclose(means.toarray(), wanted, rtol=1e-5)
    assert totals.tolist() == [sizes[cluster == n].sum() for n in range(3)]


@given(st.integers(0, 2**32 - 1), st.integers(1, 20), st.sampled_from([0, 0.25, 0.3]))
def test_the_nearest_are_the_same_either_way_ties_included(seed, count, floor):
    vectors = sparse.csr_matrix(matrix(np.random.default_rng(seed), count).round(1))
    either_way(nearest_above, floor, vectors, np.arange(0, count, 2), 4)


def test_trees_give_the_same_odds_either_way():
    trees, chance = bundled_trees(), np.random.default_rng(0)
    assert len(set(either_way(trees.log_odds, {name: chance.random(50) for name in trees.features}))) == 50


def test_scipy_waits_for_its_first_use_and_numba_for_much_work():
    script = """
import sys, numpy as np, scipy
from redian.algorithms.topics import clusters, link_model, parting
from redian.algorithms.lines import wording
assert "scipy.sparse" not in sys.modules
rows = scipy.sparse.csr_matrix(np.float32([[1, 0], [1, 0], [0, 1]]))
assert clusters.cluster(rows, np.ones(3), np.arange(3), 0.5).of_row.tolist() == [0, 0, 1]
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_pair_of_characters_has_one_column_in_every_block_and_matrix(monkeypatch):
    monkeypatch.setattr("redian.algorithms.text.grams._TEXTS_AT_ONCE", 2)
    titles, texts = pair_matrices(["青岚港", "", "青岚青岚"], ["岚港 青岚", "云"])
    assert (titles @ texts.T).toarray().tolist() == [[2, 0], [0, 0], [1, 0]]
    assert np.diff(titles.indptr).tolist() == [2, 0, 2]
