import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from redian.algorithms.topics import pruning
from redian.algorithms.topics.linkage import average_linkage


@pytest.fixture(autouse=True, scope="module")
def compiled_search():
    """These few texts would otherwise be searched by NumPy."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("redian.core.compiled._WORTH_LOADING", -1)
        yield


def texts(seed, count, terms=400):
    """Like news: a few terms are everywhere and weigh little, and some texts share a subject. One is empty."""
    chance = np.random.default_rng(seed)
    frequency = 0.9 / np.arange(1, terms + 1) ** 0.7
    subjects = chance.random((count // 3 + 1, terms)) < frequency
    is_kept = chance.random((count, terms)) < chance.random((count, 1))
    has_term = subjects[chance.integers(len(subjects), size=count)] & is_kept | (
        chance.random((count, terms)) < frequency
    )
    weights = has_term * -np.log(frequency) * chance.integers(1, 4, (count, terms))
    weights[chance.integers(count)] = 0
    return sparse.csr_matrix(weights / np.linalg.norm(weights, axis=1, keepdims=True).clip(1e-9), dtype=np.float32)


def pruned(function, *arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pruning, "_WORTH_PRUNING", 1)
        return function(*arguments)


@given(st.integers(0, 2**32 - 1), st.integers(1, 300), st.floats(0, 0.9), st.integers(1, 3), st.integers(1, 2))
def test_with_and_without_pruning_the_products_are_the_greatest_of_all(seed, count, floor, step, workers):
    vectors, asking = texts(seed, count), np.arange(0, count, step)
    products = np.pad((vectors @ vectors.T).toarray() * (1 - np.eye(count)), [(0, 0), (0, 4)])[asking]
    greatest = -np.sort(-products)[:, :4]
    is_clear = np.abs(greatest - floor) > 1e-5
    question = (floor, vectors, asking, 4, workers)
    for best, scores in (pruning.nearest_above(*question), pruned(pruning.nearest_above, *question)):
        np.testing.assert_allclose(scores[is_clear], (greatest * (greatest > floor))[is_clear], atol=1e-5)
        np.testing.assert_allclose(scores, np.take_along_axis(products, best, 1) * (scores > 0), atol=1e-5)


def test_the_lower_id_wins_a_tie():
    vectors = sparse.csr_matrix([[1, 1], [0, 1], [1, 0], [0, 1]], dtype=np.float32)
    assert pruning.nearest_above(0, vectors, np.array([0]), 2)[0].tolist() == [[1, 2]]


def test_a_pair_that_is_alike_mostly_by_its_commonest_term_is_found():
    common, shared = np.sqrt([0.16, 0.15])
    crowd = np.column_stack([np.full(200, common), np.zeros(200), np.eye(200) * np.sqrt(1 - common**2)])
    crowd[[0, 199], 1] = shared

    best, products = pruned(pruning.nearest_above, 0.3, sparse.csr_matrix(crowd), np.array([0]), 1)

    assert (best.item(), products.item()) == (199, pytest.approx(0.31))


def test_pruning_changes_no_cluster():
    question = (texts(0, 1500), np.ones(1500), 0.25)
    clusters = average_linkage(*question)
    assert 100 < len(set(clusters)) < 1400
    np.testing.assert_array_equal(pruned(average_linkage, *question), clusters)
