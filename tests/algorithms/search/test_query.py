"""The query language, on articles in memory."""

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from redian.algorithms.search.matching import Matcher
from redian.algorithms.search.patterns import UNSEEN
from redian.errors import RedianError
from tests.algorithms.search.queries import ARTICLES, BAD_QUERIES, QUERIES


def matches(query, articles=ARTICLES):
    titles, texts = (pa.array(column, pa.string()) for column in zip(*articles.values(), strict=True))
    rows = Matcher(query).matches(pa.table({"article_id": list(articles), "title": titles, "text": texts}))
    return {row["article_id"]: row for row in rows.to_pylist()}


@pytest.mark.parametrize(
    ("query", "found"),
    QUERIES,
)
def test_what_a_query_finds(query, found):
    assert list(matches(query)) == found.split()


@pytest.mark.parametrize(
    ("query", "fault", "pointer"),
    BAD_QUERIES,
    ids=lambda value: value[:20],
)
def test_a_bad_query_is_pointed_at(query, fault, pointer):
    with pytest.raises(RedianError, match=fault) as error:
        Matcher(query)
    assert pointer in str(error.value)


def test_a_snippet_is_the_text_as_written_around_the_first_wanted_term():
    long = {"a": ("新闻", "甲" * 100 + "machine\n和ＭＡＣ" + "乙" * 100)}
    assert matches("mac NOT 丙", long)["a"]["snippet"] == "…" + "甲" * 16 + "machine 和ＭＡＣ" + "乙" * 45 + "…"
    assert matches("NOT 丙", long)["a"]["snippet"] == "甲" * 70 + "…"
    assert matches("苏丹")["flash"] == {"article_id": "flash", "in_title": True, "snippet": "快讯：苏丹停火"}
    assert [row["in_title"] for row in matches("特斯拉").values()] == [True, False]


@given(st.text(st.sampled_from('ab1甲 "()[]\\^-:.\0\n') | st.characters(codec="utf-8"), max_size=12))
def test_any_text_is_refused_or_searched_and_as_a_phrase_finds_itself(text):
    articles = {"a": ("", f"前{text}后")}
    try:
        matches(text, articles)
    except RedianError as error:
        assert "query" in str(error)
    if len(text.split()) == 1 and not set(text) & set('"“”＂' + UNSEEN):
        assert list(matches(f'"{text}"', articles)) == ["a"]


def test_a_word_is_found_across_a_hard_line_break():
    wrapped = {"a": ("隧道", "预计明\n年十月通车，iPh\none 售出1\n2台")}
    assert [bool(matches(query, wrapped)) for query in ("明年", "iphone", "12")] == [True, True, False]
    assert "明 年" in matches("明年", wrapped)["a"]["snippet"]


def test_a_thousand_names_are_all_sought():
    names = [chr(0x5000 + n) for n in range(999)]
    assert list(matches(" OR ".join([*names, "火"]), {"a": ("", "停火"), "b": ("", "无")})) == ["a"]
