"""The index never changes what a search finds."""

import random

import numpy as np
import pyarrow as pa
import pytest

from redian.algorithms.search import postings
from redian.algorithms.search.matching import Matcher
from redian.algorithms.search.query import parse
from redian.algorithms.search.spelling import plain_form, plain_forms
from redian.core.arrays import pieces

WORDS = ["青岚", "青嵐", "青", "岚", "港", "云溪", "雲溪", "X7", "ｘ７", "Tesla", "ＴＥＳＬＡ", "3.5", "乾隆", "干燥", "乾燥", "𠮷", "·", "•", "．", "."]  # fmt: skip
GAPS = ["", "", "", " ", "\n", "\u200b", "\u3000", "，"]


def written(chance, most):
    return "".join(chance.choice(WORDS) + chance.choice(GAPS) for _ in range(chance.randrange(most)))


def drawn_query(chance, depth=2):
    if depth and chance.random() < 0.5:
        joint = chance.choice([" ", " OR ", " NOT ", " OR NOT "])
        return f"({drawn_query(chance, depth - 1)}{joint}{drawn_query(chance, depth - 1)})"
    words = chance.choice(["", " "]).join(chance.choices(WORDS[:-2], k=chance.choice([1, 1, 2, 3])))
    return f'{chance.choice(["", "", "title:"])}"{words}"'


def candidates(articles, queries):
    shards = postings.shard_count(len(articles))
    index = postings.joined([postings.index_segment(shards, part) for part in pieces(articles, postings.SEGMENT)])
    return postings.candidates(list(map(parse, queries)), len(articles), index.take)


def articles_of(titles, texts):
    return pa.table({"article_id": list(map(str, range(len(titles)))), "title": titles, "text": texts})


@pytest.mark.parametrize("count", [1, 70, 2 * postings.SEGMENT + 5])
def test_searching_the_candidates_finds_what_a_plain_scan_does(count):
    chance = random.Random(count)
    articles = articles_of(*([written(chance, most) for _ in range(count)] for most in (3, 8)))
    queries = [drawn_query(chance) for _ in range(60)]
    for query, rows in zip(queries, candidates(articles, queries), strict=True):
        assert Matcher(query).matches(articles.take(rows)) == Matcher(query).matches(articles), query


def test_only_articles_with_the_words_are_candidates():
    articles = articles_of(["青嵐港", "云溪", "", "青山岚"], ["。", "。", "青\u200b岚。", "。"])
    found = candidates(articles, ["青岚", "青岚港 OR 云溪", "青岚 云溪", "青岚 NOT 港", "港"])
    assert list(map(np.ndarray.tolist, found)) == [[0, 2], [0, 1], [], [0, 2], [0, 1, 2, 3]]


def test_a_latin_word_is_told_from_texts_that_have_its_pairs_of_letters():
    (rows,) = candidates(articles_of(["", ""], ["ＴＥＳＬＡ", "late, yes, slow"]), ["Tesla"])
    assert rows.tolist() == [0]


def test_a_plain_form_is_its_own_plain_form():
    assert [plain for plain in plain_forms().values() if plain_form(plain) != plain] == []
