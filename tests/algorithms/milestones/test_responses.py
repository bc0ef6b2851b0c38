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
    ],
)
def test_only_a_partys_own_words_are_its_response(text, words):
    one = article("1 10:00", 1, "岚峰电子充电宝起火")
    assert response_of("岚峰电子", [one], {one["article_id"]: text}) == (words and (one, words))


def test_whoever_responds_in_a_title_is_a_party():
    titles = ["充电宝起火 霁川商城回应：已下架", "充电宝起火，专家回应", "岚峰电子致歉"]
    articles = [article("1 10:00", 1, title) for title in titles]
    assert parties_of(articles, {"岚峰电子": 3, "路人甲": 1}) == ["岚峰电子", "霁川商城"]
