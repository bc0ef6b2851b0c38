import pytest

from redian.algorithms.search.matching import Matcher
from redian.algorithms.search.query import parse
from redian.algorithms.subjects.mentions import Mention
from redian.algorithms.subjects.tones import tone_of
from redian.algorithms.subjects.watching import subject_words


def mention(word, title, text):
    spans = Matcher(word).spans
    return Mention.of(title, text, spans(title), spans(text))


@pytest.mark.parametrize(
    ("title", "text", "is_about"),
    [
        ("小米发布新款手机", "小米今天发布新手机，小米称下月开售。", True),
        ("小米粥这样熬最香", "熬小米粥要先泡米，小米粥用小火。", False),
        ("山区小米丰收", "今年小米长势好，农户忙着晾晒小米。", False),
        ("港股收评：恒指涨1%", "科技股普涨，青岚涨3%，小米涨2%，云溪涨1%。", False),
    ],
)
def test_porridge_and_lists_of_shares_are_not_about_xiaomi(title, text, is_about):
    assert mention("小米", title, text).is_about() == is_about


@pytest.mark.parametrize(
    ("title", "tone"),
    [
        ("青岚汽车因虚假宣传被罚200万元", "negative"),
        ("青岚汽车净利润增长八成，创历史新高", "positive"),
        ("青岚汽车任命新的财务总监", "neutral"),
        ("恒指大跌3%，青岚汽车逆势涨超5%", "positive"),
    ],
)
def test_tone_is_toward_the_subject(title, tone):
    assert tone_of(mention("青岚汽车", title, "")) == tone


def test_evidence_is_the_sentence_on_the_subject_that_shows_the_tone():
    text = "青岚汽车今天召开年会。云溪汽车去年亏损。青岚汽车因刹车缺陷召回三万辆车。会议下午结束。"
    assert mention("青岚汽车", "青岚汽车的一天", text).evidence("negative") == "青岚汽车因刹车缺陷召回三万辆车。"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("(特斯拉 OR Tesla) (召回 OR 起火)", ["特斯拉", "Tesla"]),
        ("NOT 小米粥 title:小米 汽车", ["小米"]),
        ("(蔚来 换电) OR 小鹏", ["蔚来", "小鹏"]),
        ("NOT 广告", []),
    ],
)
def test_the_subject_is_the_first_thing_that_a_query_requires(query, words):
    assert subject_words(parse(query)) == words
