"""Flashes that share only a name stay apart, within a day and in a long story."""

import numpy as np
import pyarrow as pa
import pytest
import scipy

from redian.algorithms.text.kept_vectors import KeptVectors
from redian.algorithms.text.lexicon import WordClass
from redian.algorithms.text.vectors import Vectors, unit
from redian.algorithms.topics.features import FEATURES, Parts, compare, term_keys
from redian.algorithms.topics.gists import Gists
from redian.algorithms.topics.link_model import read_model


def vectors(*rows):
    return unit(scipy.sparse.csr_matrix(np.array(rows, np.float32)))


def test_a_long_story_is_also_compared_by_its_news_of_the_day():
    """The story has told of both matters. It has taken one of them today, and the other asks to join."""
    terms = term_keys(pa.array(["星舟", "回购", "起诉"]), np.array([WordClass.NAME, WordClass.NOUN, WordClass.NOUN]))
    texts = dict.fromkeys(["party", "title", "gist", "source"], ["星舟"] * 3)
    numbers = dict.fromkeys(["series", "filings", "flashes"], [0.0] * 3) | {"minute": [None, 100, 160]}
    gists = pa.table(texts | numbers | {"part": [0, 1, 2], "article_count": [90, 3, 3]})
    means = Vectors(vectors([1, 1, 1], [1, 3, 0], [1, 0, 3]), terms)
    parts = Parts(means, np.array([90.0, 3, 3]), np.array([1.0, 0, 0]), np.arange(3), np.arange(3) == 0, gists)

    def described(sets):
        pair = np.array([2]), np.array([0])
        return compare(parts, Gists.of(gists, KeptVectors()), np.zeros(3), np.array(sets), *pair)

    before, after = described([0, 1, 2]), described([0, 0, 2])
    assert before["names_and_more_today"] == before["names_and_more"]
    assert after["names_and_more"] > 0.8 and after["names_and_more_today"] == 0


def odds(**values):
    pair = {name: feature.usual for name, feature in FEATURES.items()} | {
        "quiet": 0,
        "rivals": 0.2,
        "names_and_more_today": 0.5,
    }
    return read_model()({name: np.array([value], float) for name, value in (pair | values).items()})[0]


def test_a_few_flashes_need_more_than_whole_reports_or_many_flashes_to_join_within_a_day():
    assert odds(same_day=1, flashes=1) < odds(same_day=1, flashes=0) - 0.3
    many = {"same_day": 1, "smaller_size": np.log(8)}
    assert odds(flashes=1, **many) == odds(flashes=0, **many)


@pytest.mark.parametrize(
    ("change", "joins"),
    [
        ({}, False),
        ({"rivals": 0.1}, True),
        ({"names_and_more_today": 0.5}, True),
        ({"flashes": 0}, True),
        ({"quiet": np.log(2)}, True),
    ],
)
def test_a_long_story_takes_no_flashes_that_are_unlike_its_news_of_the_day(change, joins):
    like_the_story = {"same_day": 0, "average": 0.5, "words": 0.6, "story_size": 5, "larger_size": 5}
    assert (odds(**like_the_story | {"flashes": 1, "names_and_more_today": 0.2} | change) > 0) == joins
