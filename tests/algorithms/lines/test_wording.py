"""The headline and the summary of one story."""

from datetime import date

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.kinds import kinds_of
from redian.algorithms.lines.reports import Report
from redian.algorithms.lines.sentences import clean_sentences
from redian.algorithms.lines.summaries import Summariser
from redian.algorithms.lines.weightiest import weightiest_lines
from redian.algorithms.lines.wording import word_stories
from redian.algorithms.text.figures import death_toll
from redian.lake.tables import FURNITURE

DAY = date(2026, 6, 1)
FIRE = "白石县一家纸箱厂1日上午发生火灾，已造成{}人死亡，起火原因正在调查。"


def line(*articles, is_dated=False, families=None, silent=()):
    """From each article's title and text, and its day of June if that is not the first. `silent` rows may not speak."""
    rows = [
        {
            "story_id": "0",
            "article_id": str(n),
            "source": f"s{n}",
            "title": title,
            "sentences": clean_sentences(title, text),
            "kind": "news",
            "family": families[n] if families else f"s{n}",
            "may_speak": n not in silent,
        }
        | dict.fromkeys(["day", "original_day"], DAY.replace(day=day[0] if day else 1))
        for n, (title, text, *day) in enumerate(articles)
    ]
    table = pa.Table.from_pylist(rows)
    return word_stories(table, FURNITURE.from_rows([]), DAY, is_dated).to_pylist()[0]


def test_the_headline_is_the_news_and_not_a_teaser_or_a_reaction():
    text = "云溪至白鹭高速铁路1日正式开通运营，全长210公里。"
    titles = ["云溪高铁来了！网友：票价咋样？", "云溪至白鹭高铁正式开通运营", "专家：云溪高铁将改变山区"]
    assert line(*((title, text) for title in titles))["headline"] == titles[1]


@given(
    st.lists(
        st.tuples(st.text("雨a1！", min_size=1, max_size=2), st.text("雨a1。", max_size=2)), min_size=1, max_size=4
    )
)
@example([("雨", ""), ("雪", "")])
def test_articles_with_next_to_no_words_still_get_a_line(articles):
    assert line(*articles)["headline"]


def test_an_outcome_beats_days_that_looked_ahead():
    ahead = ("青岚一号火箭首飞推迟至周四", "青岚一号火箭的首飞因阀门故障推迟。")
    outcome = ("青岚一号火箭升空后爆炸解体", "青岚一号火箭4日首飞，升空四分钟后爆炸解体。", 4)
    assert line(ahead, ahead, ahead, outcome, outcome)["headline"] == outcome[0]


def test_the_highest_toll_leads_and_no_sentence_gives_a_lower_one():
    found = line(*((f"白石县纸箱厂火灾致{toll}人死亡", FIRE.format(toll)) for toll in (2, 2, 2, 7)))
    assert (found["headline"], found["sentences"]) == ("白石县纸箱厂火灾致7人死亡", [FIRE.format(7)])
    assert (found["headline_id"], found["sentence_ids"]) == ("3", ["3"])


@pytest.mark.parametrize(
    "form",
    [
        "青岚地震{}人遇难{}人伤",
        "青岚地震致{}死{}伤",
        "青岚地震遇难人数升至{}人 另有{}人受伤",
        "青嵐地震{}人遇難 {}人受傷",
    ],
)
def test_a_toll_is_the_latest_however_often_and_however_late_an_early_one_is_printed(form):
    def report(dead, hurt):
        return form.format(dead, hurt), f"青岚县1日发生强烈地震，救援指挥部通报，地震已造成{dead}人遇难、{hurt}人受伤。"

    condolence = ("邻省就青岚地震致慰问电", "邻省负责人1日就青岚县发生强烈地震致慰问电，向遇难者表示哀悼。")
    found = line(*[report(18, 152)] * 6, condolence, condolence, report(58, 140), report(18, 152))
    assert found["headline"] == form.format(58, 140)
    assert "58人遇难" in found["sentences"][0]


def test_a_toll_that_only_a_text_gives_is_told_under_a_title_without_the_old_one():
    early = ("白石县纸箱厂火灾致2人死亡", FIRE.format(2))
    found = line(early, early, early, ("白石县纸箱厂火灾救援结束", FIRE.format(7)))
    assert (found["headline"], found["sentences"]) == ("白石县纸箱厂火灾救援结束", [FIRE.format(7)])


@pytest.mark.parametrize(
    ("text", "toll"),
    [
        *[
            (text, 19)
            for text in ("死亡人数由4人升至19人", "罹难人数从4人上升至19人", "死者增至19人", "已致 19 人死亡")
        ],
        *[(text, None) for text in ("38人送医无人死亡", "120人获救无人员死亡")],
        ("一百二十人死亡", 120),
    ],
)
def test_a_toll_is_read_in_the_forms_that_outlets_write(text, toll):
    assert death_toll(text) == toll


def test_a_hedge_about_something_else_leaves_a_toll_confirmed_and_history_is_no_toll():
    early = [("白石县纸箱厂火灾致3人死亡", FIRE.format(3))] * 3
    late = ("白石县纸箱厂火灾已致12人死亡 仍可能有人被困", "白石县纸箱厂火灾已确认12人死亡，预计数字还会上升。")
    history = ("白石县纸箱厂1976年火灾致300人死亡", "1976年，白石县纸箱厂火灾造成300人死亡。")
    assert line(*early, late, history)["headline"] == late[0]


def test_a_speaker_that_is_behind_the_news_gives_its_title_without_the_old_toll():
    found = line(*((f"白石县纸箱厂火灾致{toll}人死亡", FIRE.format(toll)) for toll in (2, 7)), silent={1})
    assert (found["headline"], found["sentences"], found["has_speaker"]) == ("白石县纸箱厂火灾", [], True)


def test_a_busy_day_does_not_stand_for_a_story_whose_toll_has_since_risen():
    days = [
        {"headline": f"纸箱厂火灾致{toll}人死亡", "summary": FIRE.format(toll), "headline_day": DAY.replace(day=day)}
        | {"headline_count": count}
        for day, toll, count in [(1, 2, 400), (2, 9, 2)]
    ]
    assert weightiest_lines(np.zeros(2, int), pa.Table.from_pylist(days)).tolist() == [1]


def test_a_toll_that_comes_out_after_a_higher_one_has_not_been_overtaken_by_it():
    titles = [f"白鹭县遭空袭致{toll}人死亡" for toll in (3, 17, 8)]
    reports = [Report("", title, [], DAY, "", "", True) for title in titles]
    assert [Counts(reports).has_moved_on("toll", toll, reports[2]) for toll in (3, 17, 8)] == [True, False, False]


def test_a_lead_does_not_speak_of_that_day_without_naming_one():
    assert line(("白鹭县遭空袭", "敌军当天对白鹭县多地发动空袭，多座房屋被毁。"))["sentences"] == []
    assert line(("白鹭县遭空袭", "县政府1日称，敌军当天对白鹭县多地发动空袭，多座房屋被毁。"))["sentences"]


def test_a_fear_does_not_raise_a_toll_and_a_revision_lowers_it():
    told = [(f"白石县纸箱厂火灾致{toll}人死亡", FIRE.format(toll)) for toll in (9, 9)]
    feared = ("白石县纸箱厂火灾可能致30人死亡", "白石县纸箱厂火灾仍在燃烧，有居民担心可能造成30人死亡。")
    revised = ("白石县纸箱厂火灾死亡人数更正为6人", "白石县通报，因重复统计，纸箱厂火灾的死亡人数更正为6人。")
    assert line(*told, feared)["headline"] == told[0][0]
    assert line(*told, *told, revised)["headline"] == revised[0]


@pytest.mark.parametrize(
    ("form", "values"),
    [("电影《望江》总票房破{}", ["9000万"] * 4 + ["2亿", "9000万"]), ("金价站上{}美元/盎司", ["5200"] * 4 + ["5500"])],
)
def test_takings_and_prices_are_the_latest(form, values):
    found = line(*((form.format(value), f"据行业数据，截至1日下午，{form.format(value)}。") for value in values))
    assert found["headline"] == form.format(values[4])


def test_a_family_that_copies_itself_votes_once():
    side = ("青岚港务宣布回购股份", "青岚港务1日宣布，将在半年内回购一部分股份，用于员工激励。")
    main = [
        ("青岚港务宣布收购白鹭码头", "青岚港务1日宣布收购白鹭码头的全部股权，交易将在年内完成。"),
        ("青岚港务收购白鹭码头全部股权", "青岚港务1日发布消息，公司收购白鹭码头全部股权，交易将在年内完成。"),
        ("白鹭码头被青岚港务收购", "白鹭码头1日确认，青岚港务将收购其全部股权，交易在年内完成。"),
    ]
    articles = [side] * 9 + main
    assert line(*articles)["headline"] == side[0]
    assert "收购" in line(*articles, families=[*"a" * 9, *"bcd"])["headline"]


def test_only_outlets_that_may_speak_give_words_unless_there_is_none():
    articles = [("云溪高铁正式开通运营", "云溪高铁1日正式开通运营，全长210公里，共设六座车站。")] * 3
    found = line(*articles, silent={0, 1})
    assert (found["headline_id"], found["sentence_ids"], found["has_speaker"]) == ("2", ["2"], True)
    assert not line(*articles, silent={0, 1, 2})["has_speaker"]


def test_a_sentence_that_shares_only_the_speaker_is_left_out():
    said = ["港口扩建工程已获批准"] * 3 + ["受台风影响，全市学校将延长假期", "本周六会到体育场观看比赛"]
    flashes = [(f"青岚市长林小满表示，{words}", f"青岚市长林小满1日表示，{words}。") for words in said]
    found = line(*flashes)
    assert ("港口" in found["headline"], found["sentences"]) == (True, [])


@pytest.mark.parametrize(
    ("head", "other"),
    [
        (
            ("青岚近海发生强震", "青岚近海1日发生6.9级地震。"),
            ("青岚近海发生4.7级地震", "当地时间1日20时，青岚近海发生4.7级地震，最大震感为4度，没有引发海啸。"),
        ),
        (
            ("林小满称港口不会撤出旧码头区", ""),
            ("周平安称港口不会撤出旧码头区", "1日上午，周平安在会上表示，港口不会撤出旧码头区，并将投入3亿元。"),
        ),
        (
            ("林小满会见白鹭市长周平安", ""),
            ("温海棠同白鹭市长周平安会谈", "1日上午，温海棠同来访的白鹭市长周平安举行会谈，签署了3项协议。"),
        ),
        (
            ("青岚市4月失业率为4.3%", ""),
            ("青岚市5月失业率为4.3%", "青岚市统计局1日公布，青岚市5月失业率为4.3%，新增就业两万人。"),
        ),
    ],
)
def test_an_aftershock_another_actor_or_another_month_gives_no_lead(head, other):
    first, second = (Report("", title, [text], DAY, title, title, True) for title, text in (head, other))
    summariser = Summariser(first, [second], Counts([first, second]), DAY, is_dated=False)
    assert summariser.others == [second]
    assert second not in [lead.report for lead in summariser.possible_leads()]


def test_a_summary_agrees_with_its_headlines_figure():
    reports = [
        (f"金价站上{price}美元/盎司", f"现货黄金1日盘中站上{price}美元/盎司，年内累计上涨两成。")
        for price in (5200, 5500, 5500)
    ]
    found = line(*reports)
    assert "5500" in found["headline"] and "5200" not in "".join(found["sentences"])


def test_a_pronoun_never_follows_a_sentence_of_another_article():
    met = "青岚市长林小满1日会见白鹭市长周平安，双方签署港口合作协议。"
    video = "白鹭市长周平安1日发布视频总结访问。不仅如此，他还晒出了港口合作协议的签署照片。"
    found = line(*[("林小满会见周平安 签署港口合作协议", met)] * 2, ("周平安发视频", video))
    assert found["sentences"][0] == met
    assert "他还" not in "".join(found["sentences"]) or video in "".join(found["sentences"])


def test_the_lead_is_the_news_and_not_the_scenery_or_the_background():
    lead = "云溪高铁1日正式开通，首趟列车从云溪东站驶出。"
    text = f"初夏的山谷里一片葱茏，处处都是好风景。2021年3月5日，云溪高铁正式开工，计划五年开通。{lead}"
    assert line(("云溪高铁正式开通", text))["sentences"] == [lead]


def test_a_lone_article_leads_with_its_first_good_sentence_and_several_with_their_best():
    first, best = (
        "山区的乘客盼了五年，云溪高铁终于迎来了第一批旅客。",
        "云溪高铁正式开通运营，全长210公里，沿线共设有六座车站。",
    )
    article = ("云溪高铁正式开通运营", first + best)
    assert line(article)["sentences"] == [first, best]
    other = ("云溪高铁今起运营", "云溪高铁1日正式开通运营，全长210公里，沿线设六座车站。")
    assert "210公里" in line(article, other, other)["sentences"][0]


def test_a_summary_says_nothing_twice_and_does_not_echo_the_headline():
    assert line(*[("纸箱厂火灾", FIRE.format(2))] * 3)["sentences"] == [FIRE.format(2)]
    assert line(("云溪至白鹭高铁正式开通运营", "云溪至白鹭高铁正式开通运营。"))["sentences"] == []


def test_a_sentence_that_is_too_long_ends_at_a_clause():
    text = "云溪高铁1日正式开通，" + "；".join(f"第{n}座车站位于山区，设有两个站台和四条股道" for n in range(14)) + "。"
    (sentence,) = line(("云溪高铁正式开通", text))["sentences"]
    assert 150 < len(sentence) <= 200 and sentence.endswith("股道。")


def test_a_weeks_line_has_dates():
    found = line(("大桥今天通车", "汐江大桥今天上午恢复双向通车，封闭了七天。", 3), is_dated=True)
    assert (found["headline"], found["sentences"]) == (
        "大桥6月3日通车",
        ["汐江大桥6月3日上午恢复双向通车，封闭了七天。"],
    )


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("两市成交额突破1.2万亿元", "series"),
        ("栖霞期货主力合约涨幅扩大至3%", "series"),
        ("望江早报｜轮渡复航；新校区招生；球赛今晚开打", "roundup"),
        ("09版 - 本版责编：林小满 周平安", "junk"),
        ("汐江大桥恢复通行", "news"),
        ("泄洪", "news"),
        ("汐江大桥通车一周年 车流破千万", "news"),
        ("望江一周要闻回顾", "roundup"),
        ("星舟电池宣布裁员两千人", "news"),
    ],
)
def test_the_kind_of_an_article(title, kind):
    assert kinds_of([title], ["这是一段平常的正文，它讲述了当天发生的事情，并且有一个完整而普通的结尾。"]) == [kind]


def test_a_plain_title_beats_one_that_exclaims():
    text = "云溪至白鹭高速铁路1日正式开通运营，全长210公里。"
    titles = ["全长210公里！云溪至白鹭高速铁路正式开通运营", "云溪至白鹭高速铁路正式开通运营"]
    assert line(*((title, text) for title in titles))["headline"] == titles[1]


def test_what_was_said_beats_that_a_speech_was_given():
    text = "青岚港务局局长1日在航运大会发表主题演讲，宣布东区码头年底投产。"
    titles = ["青岚港务局局长在航运大会发表主题演讲", "青岚港务局局长：东区码头年底投产"]
    assert line(*((title, text) for title in titles))["headline"] == titles[1]


def test_an_earlier_state_gives_no_lead_though_most_words_agree():
    head, other = (f"白石县东部发生持刀伤人事件 {state}" for state in ("嫌疑人已被击毙", "警方正在追捕"))
    text = "警方1日证实，白石县东部一处集市当天发生持刀伤人事件，行凶者仍然在逃。"
    reports = [
        Report(source, title, clean_sentences(title, own), DAY, source, source, may_speak=True)
        for source, title, own in (("a", head, ""), ("b", other, text))
    ]
    summariser = Summariser(reports[0], reports, Counts(reports), DAY, is_dated=False)
    assert summariser.others and not list(summariser.possible_leads())


def test_that_a_press_conference_was_held_is_no_summary():
    said = "发言人表示，青岚港的封航措施已于1日解除，各条航线全部恢复。"
    found = line(("港务局：青岚港封航措施已解除", f"青岚港务局发言人白鹭主持例行记者会。{said}"))
    assert found["sentences"] == [said]


def test_another_matter_of_the_same_place_is_no_summary():
    other = "两名青岚港官员1日透露，东区码头的租约即将到期，港方正就续租的价格和年限与三家航运企业磋商。"
    assert not line(("青岚港东区码头起火", ""), ("港方正与航运企业磋商续租", other), silent=[1])["sentences"]
