import numpy as np
import pyarrow as pa
import pytest

from redian.algorithms.topics.headlines import best_headlines, day_weights
from redian.algorithms.topics.summaries import lead_sentences, summary

OPENS = "云溪高铁今天正式开通，首趟列车从云溪东站驶出。"
MORE = "全线长二百一十公里，沿途共设六座车站。"


def headline(*days):
    """Of a period, from each day's title and count of articles."""
    titles, counts = zip(*days, strict=True)
    weights = day_weights(np.array(counts), np.arange(1 - len(days), 1))
    return titles[best_headlines(np.zeros(len(days), int), weights, pa.chunked_array([titles]))[0]]


def lead(text):
    return lead_sentences(pa.table({"title": ["云溪高铁正式开通"], "text": [text]}))[0]


def test_an_outcome_beats_a_busier_day_that_looked_ahead():
    assert (
        headline(("青岚一号火箭首飞推迟至周四", 9), ("青岚一号火箭升空后爆炸解体", 4)) == "青岚一号火箭升空后爆炸解体"
    )


def test_the_highest_toll_beats_a_lower_one_and_none():
    days = ("白石县纸箱厂火灾致2人死亡", 20), ("白石县纸箱厂火灾已致7人死亡", 6), ("白石县消防通报纸箱厂救援过程", 9)
    assert headline(*days) == days[1][0]


def test_a_lone_afterthought_does_not_beat_the_happening():
    assert headline(("云溪高铁今天正式开通运营", 12), ("云溪东站新增两条公交线路", 1)) == "云溪高铁今天正式开通运营"


@pytest.mark.parametrize(
    "before",
    [
        "示例社青岚6月1日电（记者 林小满）",
        "示例网6月1日电 ",
        "据示例日报1日报道，",
        "本报讯（记者林小满 通讯员周平安）",
        "【示例网报道 记者 林小满】",
        "示例新闻记者 林小满\n",
        "点击上方蓝字关注我们，每天获取最新资讯。\n",
        "列车驶过苍梧山区。林小满 摄\n",
        "初夏的山谷里一片葱茏，处处都是好风景。",
        "云溪高铁正式开通\n",
    ],
)
def test_a_lead_has_no_dateline_credit_or_preamble(before):
    assert lead(f"{before}{OPENS}{MORE}\n责任编辑：周平安") == [OPENS, MORE]


def test_a_summary_gives_the_happening_and_its_latest_turn_once_each():
    halted = "受暴雨影响，云溪高铁部分区段今晚临时停运。"
    assert summary([OPENS, MORE], [OPENS.replace("今天", "1日"), MORE], [halted]) == OPENS + halted
    assert summary([OPENS, MORE], [OPENS, MORE], [OPENS, MORE]) == OPENS + MORE
    assert summary([], [], []) is None
