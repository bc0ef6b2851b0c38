"""Which lines of a ranking are minor, and which repeat a higher one."""

import numpy as np

from redian.algorithms.lines.verdicts import verdicts


def line(headline, summary="", sources=3, **others):
    counts = {"article_count": sources, "source_count": sources, "family_count": sources, "support": 1}
    known = {"story_id": headline, "headline": headline, "sentences": [summary], "is_routine": False}
    return known | counts | {"has_speaker": True} | others


def judged(lines, article_count, words=None):
    lines = [line | {"rank": rank} for rank, line in enumerate(lines, 1)]
    return verdicts(lines, np.eye(len(lines)) if words is None else np.array(words), article_count)


def fires(count):
    return [line(f"{n}号仓库爆炸致5人死亡", f"{n}号仓库1日发生爆炸，造成5人死亡。", 6) for n in range(count)]


def filings(count):
    return [
        line(f"青岚股份：股东拟减持不超过{n}%股份", "青岚股份公告，股东计划减持股份。", family_count=1)
        for n in range(count)
    ]


def test_a_filing_is_minor_on_a_day_that_has_twenty_better_lines():
    found = judged([*filings(1), *fires(20)], 2000)
    assert [verdict.is_minor for verdict in found] == [True] + [False] * 20


def test_flashes_that_share_only_a_speaker_are_minor_unless_they_lead():
    scattered = {"story_id": "flashes", "article_count": 12, "support": 0.17, "family_count": 1}
    flashes = line("总统宣布关闭云溪港", "总统1日宣布，决定关闭云溪港。", 6) | scattered
    assert not judged([*fires(6), fires(1)[0] | scattered, *fires(20)], 2000)[6].is_minor
    assert judged([*fires(6), flashes, *fires(20)], 2000)[6].is_minor
    assert not judged([flashes, *fires(26)], 2000)[0].is_minor


def test_a_full_day_keeps_twenty_lines_and_takes_the_routine_last():
    found = judged([line("两市收盘", is_routine=True), *filings(30), *fires(4)], 400)
    assert sum(not verdict.is_minor for verdict in found) == 20
    assert found[0].is_minor and not any(verdict.is_minor for verdict in found[-4:])


def test_a_thin_day_keeps_its_small_news_and_is_not_padded_with_a_lone_essay():
    essay = line("年轻人为什么越来越爱逛菜市场？", "这或许是一种生活方式的回归。", 1)
    lone_news = line("白石县纸箱厂火灾致2人死亡", "白石县一家纸箱厂1日发生火灾，造成2人死亡。", 1)
    assert [verdict.is_minor for verdict in judged([*filings(1), lone_news, essay], 30)] == [False, False, True]


def test_a_line_that_no_chosen_outlet_tells_stays_minor():
    assert judged([fires(1)[0] | {"has_speaker": False}], 1000)[0].is_minor


def test_a_repeat_names_a_line_of_the_briefing_and_must_read_like_it():
    told = [
        line("云溪高铁正式开通运营", "云溪高铁1日正式开通运营，全长210公里。"),
        line("云溪高铁开通运营首日客流破万", "云溪高铁1日开通运营，首日发送旅客过万。"),
        line("首趟列车驶出东站", "首趟列车上午从东站驶出。"),
    ]
    alike = np.full((3, 3), 0.6)
    assert [verdict.repeats for verdict in judged(told, 30, alike)] == [None, told[0]["story_id"], None]
    assert judged([told[0] | {"is_routine": True}, *told[1:]], 30, alike)[1].repeats is None
