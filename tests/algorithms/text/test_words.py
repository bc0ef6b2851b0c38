import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from redian.algorithms.text.lexicon import Lexicon
from redian.algorithms.text.spellings import one_spelling
from redian.algorithms.text.terms import term_frequencies, tokenize
from redian.algorithms.text.vectors import Vectors, top
from redian.algorithms.text.words import whole_words


def words_of(cut_text):
    """The text is cut at each `|`, as a segmenter might have done."""
    pieces = ["\n", *cut_text.split("|"), "\n"]
    tokens = tokenize([""], [cut_text.replace("|", "")], lambda _: pieces, Lexicon())
    return set(whole_words(tokens, term_frequencies(tokens.terms)).term_lists()[0].as_py())


@pytest.mark.parametrize(
    ("text", "whole", "pieces"),
    [
        ("北京|岚峰|医院|发生|火灾|。|岚峰|医院|已经|停业|。", {"岚峰医院", "北京", "火灾"}, {"岚峰", "北京岚峰医院"}),
        ("梅德韦|洛夫|访问|青岛|,|梅德韦|洛夫|发表|演讲|。", {"梅德韦洛夫", "演讲"}, {"梅德韦", "洛夫"}),
        ("司令|布尔|岚同|总统|通话|,|布尔|岚说|停火|。", {"总统", "停火"}, {"布尔", "岚同", "岚说"}),
        ("杭州|热到|冒烟|,|南昌|热到|打破|纪录|。", {"杭州", "纪录"}, {"热到"}),
        ("票房|3|天破|3|亿|,|两|天破|纪录|。", {"票房"}, {"天破", "3"}),
        ("窦岚何|婚礼|举行|,|窦岚|致辞|,|新郎|窦岚|落泪|。", {"窦岚", "婚礼"}, {"窦岚何"}),
    ],
)
def test_pieces_are_joined_or_dropped(text, whole, pieces):
    found = words_of(text)
    assert whole <= found
    assert not pieces & found


def test_a_latin_word_takes_its_commonest_case():
    vectors = Vectors(sparse.csr_matrix([[1.0, 0, 0], [2, 0, 1], [0, 1, 3]]), pa.array(["MINI", "Mini", "车展"]))
    terms, term_ids = one_spelling(vectors.terms, np.array([2, 1, 2]))
    merged = vectors.renumbered(term_ids, terms)
    assert (merged.terms.to_pylist(), merged.matrix.toarray().tolist()) == (["MINI", "车展"], [[1, 0], [2, 1], [1, 3]])


@given(st.integers(0, 2**32 - 1), st.sampled_from([1, 5, 1100]), st.integers(1, 9))
def test_top_keeps_each_rows_greatest_in_order(seed, rows, count):
    chance = np.random.default_rng(seed)
    dense, scale = chance.integers(0, 4, (rows, 8)).astype(np.float32), chance.integers(0, 3, 8)
    kept = top(sparse.csr_matrix(dense), count, scale)
    for row in (0, rows - 1):
        weights = dense[row] * scale
        best = [column for column in np.argsort(-weights, kind="stable")[:count] if weights[column]]
        assert kept[row].indices.tolist() == best
        assert kept[row].data.tolist() == weights[best].tolist()
