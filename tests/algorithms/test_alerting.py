"""Which articles are worth an alert, given those that have been told."""

from datetime import UTC, date, datetime, timedelta

import pytest

from redian.algorithms.alerting.judging import Judge
from redian.algorithms.alerting.reports import Report
from redian.core.ids import short_hash

RECALL = "青岚汽车因刹车缺陷召回3万辆电动车"


def report(title, severity=2, concern="safety", hour=30, story="a", **more):
    at, key = datetime(2026, 6, 1, tzinfo=UTC) + timedelta(hours=hour), short_hash(title, str(hour))
    row = dict.fromkeys(("article_id", "duplicate_group_id", "site", "source", "event_id"), key)
    row |= {"title": title, "evidence": title, "story_id": story, "day": at.date(), "published_at": at}
    row |= {"severity": severity, "concern": severity and concern, "counts": bool(severity), "keywords": None}
    row |= dict.fromkeys(("in_title", "may_lead", "may_speak", "time_is_known"), True)
    return Report(row | {"subject": "青岚汽车", "genre": "news", "judged_by": "rules", "is_reprint": False} | more)


def found(*reports, told=(), noted=None, least=2):
    stories = {}
    for one in (*told, *reports):
        stories.setdefault(one.row["story_id"], []).append(one)
    findings = Judge(stories, {one.id for one in told}, noted or {}, date(2026, 6, 1), least).findings()
    return [(one.reason, one.lead.row["title"]) for one in findings.values()]


@pytest.mark.parametrize(
    ("title", "more", "reason"),
    [
        ("市场监管总局对青岚汽车立案调查", {}, "update"),
        ("青岚汽车质量总监辞职", {"concern": "staff"}, "update"),
        ("青岚汽车刹车失灵事故致3人死亡", {"severity": 3}, "graver"),
        ("刹车存在缺陷 青岚汽车宣布召回三万辆", {}, None),
        ("青岚汽车因刹车缺陷召回3万辆电动汽车", {"severity": 3}, None),
        ("青岚汽车为何屡遭调查？", {}, None),
        ("青岚汽车召回3万辆电动车 涉刹车问题", {"story": "b"}, None),
        ("青岚汽车被供应商起诉", {"story": "b", "concern": "legal"}, "new"),
    ],
)
def test_a_known_story_needs_a_further_step(title, more, reason):
    assert found(report(title, **more), told=[report(RECALL, hour=1)]) == ([(reason, title)] if reason else [])


@pytest.mark.parametrize(
    ("title", "is_told"),
    [
        ("青岚汽车：因涉嫌信息披露违规被立案", True),
        ("青岚汽车被车主起诉，公司否认有缺陷", True),
        ("青岚汽车工厂起火，网友：太吓人", True),
        ("青岚汽车未能按期偿还20亿元债券", True),
        ("青岚汽车未经许可收集用户信息被通报", True),
        ("青岚汽车被证监会警示", True),
        ("青岚汽车未发现隐患被罚", True),
        ("青岚汽车工厂起火未造成伤亡", True),
        ("青岚汽车未被处罚", False),
        ("青岚汽车：未被立案调查", False),
        ("青岚汽车将从7月起调价", False),
        ("监管部门结束对青岚汽车的调查", False),
        ("青岚汽车配合警方抓获34名诈骗嫌疑人", False),
        ("云溪汽车被罚款，青岚汽车接棒", False),
        ("回顾青岚汽车被罚始末", False),
    ],
)
def test_one_grade_must_be_borne_out_by_its_title(title, is_told):
    assert bool(found(report(title))) == is_told
    assert found(report(title), least=1) == [("new", title)]


def test_other_articles_second_a_grade_or_outvote_it():
    vague = report("青岚汽车新车交付一拖再拖")
    assert not found(vague)
    assert found(vague, report("青岚汽车订单迟迟不能交付", hour=31))
    assert not found(report(RECALL), report(RECALL, None, hour=28), report(RECALL, None, hour=29))


def test_news_in_two_stories_is_found_once():
    assert len(found(report(RECALL), report(RECALL, hour=31, story="b"))) == 1


def test_a_told_article_is_graver_if_the_writer_raises_its_grade():
    raised = report(RECALL, 3, judged_by="model")
    assert found(told=[raised], noted={raised.id: 2}) == [("graver", RECALL)]
    assert not found(told=[raised], noted={raised.id: 3})
    assert not found(told=[raised]), "an earlier release noted no severity"


def test_an_editors_grade_is_graver_though_no_severity_was_noted():
    raised = report(RECALL, 3, judged_by="editor")
    assert found(told=[raised]) == found(told=[report(RECALL, hour=1), raised]) == [("graver", RECALL)]
    assert not found(told=[raised], noted={raised.id: 3})


def test_a_retelling_that_was_held_back_is_not_graver_once_it_is_marked():
    first, again = report(RECALL, hour=1, judged_by="model"), report(f"{RECALL}了", 3, judged_by="model")
    assert not found(again, told=[first], noted={first.id: 2})
    assert not found(told=[first, again], noted={first.id: 2})


def test_outlets_that_agree_on_a_negated_harm_do_not_bear_it_out():
    assert not found(report("青岚汽车未被处罚"), report("青岚汽车称没有收到立案通知", hour=31))


@pytest.mark.parametrize("story", ["a", "b"])
@pytest.mark.parametrize(
    ("first", "then", "concern", "days", "is_told"),
    [
        ("被市场监管局罚款50万元", "被市场监管总局罚款50亿元", "regulatory", 1, True),
        ("被市场监管总局罚款50亿元", "被市场监管局罚款5,000万元", "regulatory", 10, True),
        ("被罚款1亿美元", "被罚款7.2亿元", "regulatory", 1, False),
        ("召回300辆汽车", "召回120万辆汽车", "quality", 10, True),
        ("上海工厂爆炸致3人死亡", "成都工厂爆炸致3人死亡", "safety", 10, True),
        ("四川工厂爆炸致3人死亡", "成都工厂爆炸致3人死亡", "safety", 1, False),
        ("股价暴跌12%", "股价暴跌40%", "share_price", 2, True),
        ("股价暴跌12%", "股价暴跌14%", "share_price", 1, False),
    ],
)
def test_the_same_harm_of_another_size_or_place_is_news(first, then, concern, days, is_told, story):
    told = report(f"青岚汽车{first}", concern=concern, hour=30 - 24 * days)
    later = report(f"青岚汽车{then}", concern=concern, story=story)
    assert bool(found(later, told=[told], noted={told.id: 2})) == is_told
