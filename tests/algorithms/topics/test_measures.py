import numpy as np
import pytest
from scipy import sparse

from redian.algorithms.text.vectors import unit
from redian.algorithms.topics.scores import score
from redian.algorithms.topics.thresholds import event_threshold, story_threshold


def test_b_cubed_by_hand():
    found = score("aaabb", "xxyyy", least_size=1)
    assert found.precision == pytest.approx((1 + 1 + 1 / 3 + 2 / 3 + 2 / 3) / 5)
    assert found.recall == pytest.approx((2 / 3 + 2 / 3 + 1 / 3 + 1 + 1) / 5)


def test_topics_are_counted_from_the_least_size_up():
    labels = [n // 6 for n in range(60)]
    assert vars(score(labels, labels, 3)) == {"precision": 1, "recall": 1, "f1": 1, "r2": 1, "relative_error": 0}
    halved = score(labels, [n // 3 for n in range(60)], 3)
    assert (halved.recall, halved.relative_error) == (0.5, 1)
    assert halved.r2 < 0


def pairs(similarities):
    """Two unit vectors for each similarity, alike to no others."""
    return sparse.block_diag([[[1, 0], [value, (1 - value**2) ** 0.5]] for value in similarities], "csr")


@pytest.mark.parametrize(("chance", "real"), [(0.08, 0.4), (0.11, 0.55)])
def test_the_event_threshold_parts_chance_from_the_same_happening(chance, real):
    assert event_threshold(pairs([chance] * 20 + [real] * 20)) == pytest.approx((chance * real) ** 0.5)


@pytest.mark.parametrize("chance", [0.03, 0.04])
def test_the_story_threshold_follows_what_lone_articles_share(chance):
    rows = unit(sparse.hstack([np.full((50, 1), chance**0.5), sparse.eye(50) * (1 - chance) ** 0.5], "csr"))
    assert story_threshold(rows, np.ones(50)) == pytest.approx(2 * chance)


def test_too_little_news_gives_no_threshold():
    assert event_threshold(pairs([0.5] * 5)) is story_threshold(pairs([0.5] * 5), np.ones(10)) is None
