"""A party's own words, in invented sentences."""

import pytest

from redian.algorithms.milestones.responses import parties_of, response_of
from tests.algorithms.milestones.test_choosing import article


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("当晚，岚峰电子回应称，已停售该批次产品。其余正常。", "岚峰电子回应称，已停售该批次产品。"),
        ("岚峰电子表示，产品很好。岚峰电子致歉称，将全额退款。", "岚峰电子致歉称，将全额退款。"),
        ("【岚峰电子：已停售该批次】本报电。", "岚峰电子：已停售该批次"),
        ("岚峰电子的前员工表示，问题早已存在。", None),
        ("用户向岚峰电子表示，希望尽快退款。", None),
        ("起底岚峰电子：老板曾是厨师。", None),
        ("岚峰电子尚未回应，记者将继续关注。", None),
        ("岚峰电子回应称：\n已停售该批次。", "岚峰电子回应称：已停售该批次。"),
        ("岚峰电子回应，“已经停售了！请放心。”", "岚峰电子回应，“已经停售了！…”"),
        ("2日，青州电器（下称“岚峰电子”）声明称，已停售。", "青州电器（下称“岚峰电子”）声明称，已停售。"),
    ],
)
def test_only_a_partys_own_words_are_its_response(text, words):
    one = article("1 10:00", 1, "岚峰电子充电宝起火")
    assert response_of("岚峰电子", [one], {one["article_id"]: text}) == (words and (one, words))


def words_in(text):
    one = article("1 10:00", 1, "岚峰电子充电宝起火")
    found = response_of("岚峰电子", [one], {one["article_id"]: text})
    return found and found[1]


@pytest.mark.parametrize(
    "between", ["方面", "相关负责人6月2日", "总裁陈望舒再次", "就起火一事", "法务部在微博发文", "客服对晨报记者"]
)
def test_an_office_a_date_or_a_manner_may_stand_before_the_verb(between):
    assert words_in(text := f"岚峰电子{between}表示，充电宝已停售。") == text


@pytest.mark.parametrize(
    "opening",
    [
        *["岚峰电子车主回应：", "岚峰电子供应商称，", "岚峰电子总裁父亲表示，", "起诉岚峰电子一案原告表示，"],
        *["制裁岚峰电子后商务部回应：", "员工起诉岚峰电子称，", "岚峰电子回应后车主表示，", "岚峰电子回应，网友称"],
        *["岚峰电子没有回应，", "岚峰电子拒绝回应，", "岚峰电子暂无回应，", "岚峰电子：暂无回应，"],
        *["当时，岚峰电子回应称，", "2019年，公司上市。岚峰电子表示，"],
    ],
)
def test_the_words_of_others_silence_and_the_past_are_no_response(opening):
    assert words_in(f"{opening}充电宝已停售。") is None


@pytest.mark.parametrize(
    "text", ["岚峰电子回应，该公司总裁表示：", "岚峰电子回应称，充电宝...", "岚峰电子表示，食堂下月开张。"]
)
def test_cut_words_and_those_on_another_matter_are_no_response(text):
    assert words_in(text) is None


def test_whoever_responds_in_a_title_is_a_party():
    titles = ["充电宝起火 霁川商城回应：已下架", "充电宝起火，专家回应", "岚峰电子致歉", "云溪暂无回应"]
    articles = [article("1 10:00", 1, title) for title in titles]
    assert parties_of(articles, {"岚峰电子": 3, "路人甲": 1}) == ["岚峰电子", "霁川商城"]
