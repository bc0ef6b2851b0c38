"""The query language, on articles in memory."""

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from redian.algorithms.search.matching import Matcher
from redian.errors import RedianError

ARTICLES = {
    "car": ("特斯拉降价", "Tesla 宣布 Model\u3000Y 降价，比亚迪暂未跟进。"),
    "rival": ("比亞迪發佈新車", "新車對標ＴＥＳＬＡ，售價降低５０％。"),
    "laptop": ("新款Mac上市", "它支持5G，也支持C++和iPhone14。"),
    "factory": ("工厂引进machine vision", "内存25G，产线由 iMac 控制，旁边是café。\n特斯拉是客户。"),
    "flash": ("快讯：苏丹停火", None),
}


def matches(query, articles=ARTICLES):
    titles, texts = (pa.array(column, pa.string()) for column in zip(*articles.values(), strict=True))
    rows = Matcher(query).matches(pa.table({"article_id": list(articles), "title": titles, "text": texts}))
    return {row["article_id"]: row for row in rows.to_pylist()}


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("特斯拉", "car factory"),
        ("title:特斯拉", "car"),
        ("tesla", "car rival"),
        ("比亚迪", "car rival"),
        ("蘇丹", "flash"),
        ("mac", "laptop"),
        ("caf", ""),
        ("5g", "laptop"),
        ("iphone", "laptop"),
        ("iPhone1", ""),
        ("50%", "rival"),
        ("C++", "laptop"),
        (".*", ""),
        ('"model y"', "car"),
        ('"y model"', ""),
        ('"降价 Tesla"', ""),
        ("特斯拉 比亚迪", "car"),
        ("特斯拉 AND 比亚迪", "car"),
        ("特斯拉 NOT 比亚迪", "factory"),
        ("苏丹 AND 特斯拉 AND 比亚迪", ""),
        ("苏丹 or mac", "laptop flash"),
        ("苏丹 OR 特斯拉 比亚迪", "car flash"),
        ("(苏丹 OR 特斯拉) 比亚迪", "car"),
        ("NOT (特斯拉 OR tesla)", "laptop flash"),
        ("NOT NOT 苏丹", "flash"),
        ("title:(特斯拉 OR 比亚迪)", "car rival"),
        ("特斯拉 NOT title:特斯拉", "factory"),
        ("Title：（“快讯：苏丹”　ＯＲ　降价）", "car flash"),
    ],
)
def test_what_a_query_finds(query, found):
    assert list(matches(query)) == found.split()


@pytest.mark.parametrize(
    ("query", "fault", "pointer"),
    [
        ("甲 AND", "missing", "甲 AND▶"),
        ("OR 甲", "missing", "▶OR 甲"),
        ("甲 AND OR 乙", "missing", "AND ▶OR"),
        ("甲 ()", "missing", "(▶)"),
        ("title:", "missing", "title:▶"),
        ("甲 (乙 OR 丙", "never closed", "甲 ▶(乙"),
        ("甲) 乙", "never opened", "甲▶)"),
        ('甲 "乙', "never closed", '甲 ▶"乙'),
        ('甲 " "', "empty", '甲 ▶"'),
        ("甲 source:sina", "only field", "▶source:"),
        ("甲 -乙", "operators are", "▶-乙"),
        ("甲 | 乙", "operators are", "▶|"),
        ("(" * 2000, "30 deep", "character 31 "),
        ("甲" * 5001, "at most 5,000", ""),
        (" ", "empty", ""),
    ],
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
    if len(text.split()) == 1 and not set(text) & set('"“”＂'):
        assert list(matches(f'"{text}"', articles)) == ["a"]
