import pytest

from redian.algorithms.search.matching import Matcher
from redian.algorithms.search.query import parse
from redian.algorithms.subjects.mentions import Mention, without_credits
from redian.algorithms.subjects.tones import grade_of, tone_of
from redian.algorithms.subjects.watching import subject_words

NOT_BAD = {"neutral", "positive"}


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
    ("word", "title"), [("博物馆", "苍梧博物馆因漏水闭馆检修"), ("地震", "专家：望屿地震不会引发海啸")]
)
def test_a_topic_in_a_title_is_what_the_article_is_about(word, title):
    assert mention(word, title, "").is_about()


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


@pytest.mark.parametrize(
    ("title", "ours", "theirs"),
    [
        ("汐江汽车销量大涨 岚峰科技亏损扩大", {"positive"}, {"negative"}),
        ("岚峰科技裁员三成，汐江汽车订单创新高", {"positive"}, {"negative"}),
        ("汐江汽车起诉岚峰科技侵权 一审胜诉获赔两亿元", {"positive"}, {"negative"}),
        ("汐江汽车状告岚峰科技窃取商业秘密", NOT_BAD, {"negative"}),
        ("岚峰科技抄袭汐江汽车设计被罚", NOT_BAD, {"negative"}),
        ("法院判岚峰科技赔偿汐江汽车三千万元", NOT_BAD, {"negative"}),
        ("汐江汽车销量首超岚峰科技", {"positive"}, {"negative"}),
    ],
)
def test_each_of_two_firms_has_its_own_tone(title, ours, theirs):
    assert tone_of(mention("汐江汽车", title, "")) in ours
    assert tone_of(mention("岚峰科技", title, "")) in theirs


@pytest.mark.parametrize(
    ("title", "tones"),
    [
        ("汐江汽车：抽检未发现任何质量问题", NOT_BAD),
        ("监管部门：汐江汽车不存在违法违规行为", NOT_BAD),
        ("汐江汽车未被立案调查", NOT_BAD),
        ("汐江汽车未及时披露重大诉讼被警示", {"negative"}),
        ("汐江汽车未能按期偿还20亿元债券", {"negative"}),
        ("汐江汽车称没有裁员计划", NOT_BAD),
        ("汐江汽车一季度未能盈利 销量没有增长", {"negative"}),
        ("汐江汽车新药未获批准", {"negative"}),
        ("汐江汽车投诉量下降四成", NOT_BAD),
        ("造谣汐江汽车起火致死 一男子被行拘", NOT_BAD),
        ("汐江汽车向地震灾区捐款五千万元", NOT_BAD),
        ("汐江汽车车主起诉厂家虚假宣传", {"negative"}),
        ("汐江汽车欧洲销量大降", {"negative"}),
        ("监管部门结束对汐江汽车刹车失灵的调查", NOT_BAD),
        ("汐江汽车配合警方抓获盗窃团伙", NOT_BAD),
        ("汐江汽车下调全年业绩预期", {"negative"}),
    ],
)
def test_bad_words_count_only_if_they_stand_and_are_the_subjects(title, tones):
    assert tone_of(mention("汐江汽车", title, "")) in tones


@pytest.mark.parametrize(
    ("title", "concern", "severity"),
    [
        ("汐江汽车股价跌1%", "share_price", 1),
        ("汐江汽车低开2.3%，机构称短期承压", "share_price", 1),
        ("汐江汽车跌6%，公司被证监会立案调查", "regulatory", 2),
        ("汐江汽车股价涨2% 工厂爆炸致5人死亡", "safety", 3),
        ("汐江汽车跌4% 一季度净利润大降61%", "earnings", 2),
        ("汐江汽车净利润大跌80%", "earnings", 2),
        ("汐江汽车被罚款1,200,000,000元", "regulatory", 3),
        ("汐江汽车败诉 被判赔偿岚峰科技5亿元", "legal", 3),
        (f"汐江汽车事故致{'9' * 310}人死亡", "safety", 3),
        ("汐江汽车股价暴跌25%", "share_price", 2),
        ("汐江汽车被欧盟罚款5.5亿欧元", "regulatory", 3),
        ("汐江汽车工厂爆炸致3人死亡", "safety", 3),
        ("汐江汽车一季度净利润大降61%", "earnings", 2),
        ("汐江汽车宣布裁员2000人", "staff", 2),
    ],
)
def test_bad_news_is_graded(title, concern, severity):
    found = mention("汐江汽车", title, "")
    assert (tone_of(found), *grade_of(found)) == ("negative", concern, severity)


@pytest.mark.parametrize(
    ("title", "move"),
    [
        ("恒指涨1%，汐江汽车跌近3.5%", -3.5),
        ("汐江汽车销量下跌3%", None),
        ("汐江汽车收涨2%", 2),
        ("汐江汽车涨价5%", None),
    ],
)
def test_only_a_move_of_the_subjects_shares_is_one(title, move):
    assert mention("汐江汽车", title, "").own_move == move


@pytest.mark.parametrize(
    ("text", "is_credit"),
    [
        ("本文来自微信公众号：汐江新闻，作者：林岚", True),
        ("油价明日上调。（图片来源：汐江地图）", True),
        ("汐江科技讯 6月1日，油价上调。", True),
        ("油价上调。\n文章转载自汐江财经", True),
        ("这家工厂的主要收入来源是汐江的订单。", False),
        ("（来源：新华社）汐江今日被罚。", False),
        ("编辑：林岚\n汐江今日宣布裁员。", False),
        ("汐江高管被传讯，股价大跌。", False),
        ("这些内容均来自汐江内部员工。", False),
        ("汐江社6月1日电，油价上调。", True),
        ("汐江6月1日电话会上宣布裁员。", False),
        ("消息人士：汐江将裁员。", False),
    ],
)
def test_a_credit_does_not_name_the_subject(text, is_credit):
    assert bool(without_credits(text, Matcher("汐江").spans(text))) != is_credit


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
