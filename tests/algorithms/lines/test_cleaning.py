"""Titles and sentences lose what an outlet put around the news, and nothing else."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redian.algorithms.lines.dating import age_in_days, with_dates
from redian.algorithms.lines.sentences import GAP, clean_sentences, has_paired_marks, stands_alone
from redian.algorithms.lines.titles import plain_title

TITLE = "云溪高铁正式开通"
OPENS = "云溪高铁今天正式开通，首趟列车从云溪东站驶出。"
MORE = "全线长二百一十公里，沿途共设六座车站。"


def sentences(text, title=TITLE):
    return [sentence for sentence in clean_sentences(title, text) if sentence != GAP]


@pytest.mark.parametrize(
    "title",
    [
        f"03版 -  {TITLE}",
        f"示例快报丨{TITLE}",
        f"{TITLE}｜交通周刊",
        f"【今日关注】{TITLE}",
        f"【示例评】晨读｜{TITLE}",
        f"示例社快讯：{TITLE}",
        f"突发！{TITLE}",
        f"{TITLE}（组图）",
        f"{TITLE}（新气象·一线见闻）",
        f"{TITLE}_示例新闻网",
        f"{TITLE}。（示例社）",
        f"【{TITLE}】",
        f"（原标题：{TITLE}）",
        f"原标题 {TITLE}",
        f"[话筒]#云溪快讯#【{TITLE}】",
        f"#早安云溪# {TITLE}🚄",
        f"{TITLE}[笑cry][Doge]",
        f"{TITLE}[派对R]",
        f"{TITLE}[新出的表情][新出的表情]",
        f"{TITLE}#高铁 #出行 @示例交通",
    ],
)
def test_a_title_loses_its_tags(title):
    assert plain_title(title) == TITLE


@pytest.mark.parametrize("words", ["[点我]", "[red]", "[更正]", "[AI]", "[青岚港]", "a[i][i]"])
def test_words_in_square_brackets_are_no_emoticon(words):
    assert plain_title(f"{TITLE}{words}[赞]") == f"{TITLE}{words}"


@pytest.mark.parametrize(
    "title",
    [
        "青岚队1:1战平白鹭（南）",
        "交通局：云溪高铁开通",
        "C_2型列车下线",
        "！",
        "5G基站建成",
        "原题重现高考考场",
        "1#楼和2#楼封顶",
        "C#语言发布新版本",
    ],
)
def test_a_plain_title_stays(title):
    assert plain_title(title) == title


@pytest.mark.parametrize(
    "before",
    [
        "示例社青岚6月1日电（记者 林小满）",
        "示例网6月1日电 ",
        "示例之家 6 月 1 日消息，",
        "示例财经APP获悉，",
        "记者从云溪市交通局了解到，",
        "据示例日报1日报道，",
        "本报讯（记者林小满 通讯员周平安）",
        "【示例网报道 记者 林小满】",
        f"【{TITLE}】示例社6月1日电，",
        "示例新闻记者 林小满\n",
        "点击上方蓝字关注我们，每天获取最新资讯。\n",
        "6月1日，列车驶过苍梧山区的一座大桥。示例社记者 林小满 摄\n",
        "列车驶过苍梧山区的一座大桥。图：示例图库\n",
        "旅客1日在云溪东站排队等候上车。 （示例社）",
        "＊ ＿1＿\n",
        "[话筒]#云溪快讯#",
        "_1_ ",
        f"{TITLE}\n",
    ],
)
def test_sentences_have_no_dateline_credit_or_caption(before):
    assert sentences(f"{before}{OPENS}{MORE}\n责任编辑：周平安") == [OPENS, MORE]


@pytest.mark.parametrize(
    "credit",
    [
        "。本报记者 林小满/摄\n",
        "。本报记者 林小满/摄",
        "。摄影：林小满\n",
        "。示例社发（林小满 摄）\n",
        "。示例图库 图\n",
        "。图片由建设单位提供\n",
        "。\n本报记者 林小满 摄\n",
        "（6月1日摄，无人机照片）。\n",
        "的效果图。\n",
    ],
)
def test_a_caption_goes_with_its_credit_even_if_it_is_the_longest_line(credit):
    assert sentences(f"工人在苍梧山区的大桥上焊接最后一段钢梁{credit}{OPENS}\n{MORE}") == [OPENS, MORE]


@pytest.mark.parametrize("after", ["", "线路走向见下图：", "\n资料图", "图书馆站同日启用"])
def test_news_beside_a_word_for_a_picture_is_no_caption(after):
    assert sentences(f"{OPENS}{after}\n{MORE * 4}") == [OPENS, MORE]


def test_a_title_that_begins_the_first_sentence_is_not_cut_from_it():
    assert sentences(f"{TITLE}，首趟列车从云溪东站驶出。") == [f"{TITLE}，首趟列车从云溪东站驶出。"]


@pytest.mark.parametrize(
    "whole",
    [
        "原创话剧《谁在敲门？》今晚在白沙剧院首演，门票全部售罄。",
        "“我撑了三十年船。渡口今天停运了。”老船工站在码头上说。",
        "老船工站在码头上说：“我撑了三十年船。渡口今天停运了。”",
    ],
)
def test_a_stop_inside_a_title_or_a_quotation_ends_no_sentence(whole):
    assert sentences(whole + MORE) == [whole, MORE]


def test_a_text_that_was_broken_at_a_fixed_width_is_joined_up():
    text = OPENS + MORE
    assert sentences("\n".join(text[start : start + 18] for start in range(0, len(text), 18))) == [OPENS, MORE]


def test_a_sentence_that_is_left_out_leaves_a_gap():
    assert clean_sentences(TITLE, f"{OPENS}点击这里查看最新的列车时刻表。{MORE}") == [OPENS, GAP, MORE]


@pytest.mark.parametrize(
    "aside",
    ["记者提问，有人说云溪高铁的票价太高。", "示例社记者就云溪高铁的票价进行提问。", "二是简化沿线车站的进站手续。"],
)
def test_a_question_without_its_answer_and_a_part_of_a_list_are_left_out(aside):
    assert sentences(OPENS + aside + MORE) == [OPENS, MORE]


def test_that_somebody_took_questions_is_news():
    told = "市长出席记者会并回答中外记者提问。"
    assert sentences(told) == [told]


@given(st.text('云溪高铁，。！？“”"《》（）【】：｜\n 1日电记者摄', max_size=120))
def test_any_text_gives_only_whole_sentences_with_paired_marks(text):
    for sentence in sentences(text):
        assert has_paired_marks(sentence)
        assert sentence[0] not in "，。）”" and sentence.rstrip("”")[-1] in "。！"


@pytest.mark.parametrize(
    "sentence",
    [
        "不仅如此，他还晒出了合影。",
        "6月1日，她到车站迎接。",
        "该线路全长两百公里。",
        "报道称，票价不变。",
        "林小满还表示，票价不变。",
    ],
)
def test_a_sentence_that_leans_on_another_does_not_stand_alone(sentence):
    assert not stands_alone(sentence)
    assert stands_alone(OPENS)


@pytest.mark.parametrize(
    ("text", "dated"),
    [
        ("大桥今天上午通车，昨晚曾封闭。", "大桥6月1日上午通车，5月31日晚曾封闭。"),
        ("截至今天（1日）16时，明晨复航。", "截至1日16时，6月2日早晨复航。"),
        ("刚刚，大桥通车。", "大桥通车。"),
        ("如今天气转好，说明天气预报准，《今日青岚》和今日头条都说了。",) * 2,
    ],
)
def test_relative_days_become_dates(text, dated):
    assert with_dates(text, date(2026, 6, 1)) == dated


@pytest.mark.parametrize(
    ("text", "age"),
    [("5月20日，大桥封闭。", 14), ("2日晚，大桥通车。", 1), ("大桥将于9日通车。", 0), ("31日封闭。", 2)],
)
def test_the_age_of_a_sentences_news(text, age):
    assert age_in_days(text, date(2026, 6, 3)) == age
