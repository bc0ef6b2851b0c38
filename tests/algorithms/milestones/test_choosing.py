"""A story's milestones, chosen from invented titles."""

import random
from datetime import UTC, datetime

import pytest

from redian.algorithms.milestones.choosing import milestones
from redian.algorithms.milestones.novelty import new_developments
from redian.algorithms.text.figures import death_toll


def article(when, event, title, source="alpha"):
    day, _, clock = when.partition(" ")
    time = datetime.fromisoformat(f"2026-06-{int(day):02}T{clock or '00:00'}").replace(tzinfo=UTC)
    key = f"{when} {title}"
    return {
        "article_id": key,
        "duplicate_group_id": key,
        "event_id": f"{day} {event}",
        "site": source,
        "genre": "news",
    } | {
        "title": title,
        "day": time.date(),
        "published_at": time,
        "time_is_known": bool(clock),
    }


FIRE = [
    article("1", "misdated", "白石县仓库火灾已致9人遇难"),
    article("1 20:00", "fire", "白石县一仓库发生火灾致4人死亡"),
    article("1 21:00", "fire", "白石县仓库起火 已造成4人死亡", "beta"),
    article("1 22:00", "kin", "白石县火灾遇难者家属：电话一直打不通"),
    article("2 08:00", "why", "白石县仓库为何发生火灾？"),
    article("2 10:00", "toll", "白石县仓库火灾死亡人数升至9人"),
    article("2 11:00", "toll", "白石縣倉庫火災已致9人遇難", "beta"),
    article("2 18:00", "late", "白石县通报：仓库火灾致4人死亡", "gamma"),
    article("3 09:00", "arrest", "涉事仓库负责人等3人被刑拘"),
    article("3 09:30", "arrest", "白石县火灾：仓库负责人等3人被刑拘", "beta"),
    article("3 12:00", "comment", "时评：问责之后更要堵住漏洞"),
    article("3 13:00", "comment", "时评：问责之后更要堵住漏洞", "beta"),
    article("4 09:00", "some", "官方证实2名消防员在扑救中遇难"),
    article("5 09:00", "aside", "白石县各乡镇的仓库生意"),
    article("8 09:00", "again", "涉事仓库负责人等3人已被刑拘", "gamma"),
    article("9 09:00", "report", "省政府公布事故调查结果：电焊火花引燃货物"),
]


@pytest.mark.parametrize("seed", range(3))
def test_each_development_is_told_once_in_time_order_and_nothing_else_is(seed):
    shuffled = random.Random(seed).sample(FIRE, len(FIRE))
    assert [one["title"] for one in milestones(shuffled)] == [
        "白石县一仓库发生火灾致4人死亡",
        "白石县仓库火灾死亡人数升至9人",
        "涉事仓库负责人等3人被刑拘",
        "省政府公布事故调查结果：电焊火花引燃货物",
    ]


def test_a_long_story_has_ten_milestones_from_its_first_day_to_its_last_and_its_toll_never_falls():
    chance, story = random.Random(0), []
    for day in range(1, 29):
        words = "".join(chr(chance.randrange(0x4E00, 0x5200)) for _ in range(8))
        toll = f"已致{chance.randrange(10 * day, 10 * day + 60) if day < 28 else 400}人死亡"
        title = f"白石县{words}" + (toll if day % 3 == 1 else "正式宣布停产")
        story += [article(f"{day} {hour:02}:00", day, title, f"site{hour}") for hour in range(16)]
    chosen = milestones(story)
    times, tolls = [one["published_at"] for one in chosen], [death_toll(one["title"]) for one in chosen]
    assert (len(chosen), times[0].day, times[-1].day, times) == (10, 1, 28, sorted(times))
    assert list(filter(None, tolls)) == sorted(set(filter(None, tolls))) != []


def retold(day, event, *titles):
    return [article(f"{day} {8 + n:02}:00", event, title, f"site{n}") for n, title in enumerate(titles * 3)]


TALKS = [
    article("1 09:00", "before", "岚国再次调整内阁人员"),
    *retold(9, "open", "岚国与霁国在白石城开始停战谈判", "岚霁两国停战谈判在白石城正式启动"),
    *retold(10, "words", "岚国外长：希望霁国在停战谈判中拿出诚意", "霁国总统称停战谈判不会涉及边界问题"),
    *retold(11, "sign", "岚国与霁国正式签署停战协议", "岚霁两国签署停战协议 谈判结束", "岚国霁国已签署停战协议"),
    article("12 09:00", "guess", "霁国官员：岚国可能很快履行停战协议"),
    article("13 09:00", "stray", "青川市新机场正式通航"),
]


def test_the_busy_days_are_told_once_and_remarks_and_other_matters_neither_open_nor_close_a_story():
    assert [one["event_id"] for one in milestones(TALKS)] == ["9 open", "11 sign"]


def test_a_headline_that_is_a_remark_gives_way_to_the_news_of_its_event():
    headline = article("11 20:00", "sign", "岚国外长：欢迎各方支持停战协议")
    chosen = milestones([*TALKS, headline], headline["article_id"])
    assert headline not in chosen
    assert chosen[-1]["event_id"] == "11 sign"


@pytest.mark.parametrize(
    ("title", "is_new"),
    [
        ("白石县仓库火灾死亡人数升至12人", True),
        ("白石县仓库火灾案一审宣判 负责人获刑七年", True),
        ("白石县仓库火灾已造成9人遇难", False),
        ("白石县仓库火灾：负责人等3人已被刑拘", False),
        ("白石县仓库火灾案将于下周开庭", False),
        ("起底白石县涉事仓库老板", False),
        ("白石县重申已启动仓库火灾赔偿", False),
        ("评论丨白石县仓库火灾负责人被刑拘不是终点", False),
    ],
)
def test_a_retelling_a_preview_a_profile_and_a_comment_are_nothing_new(title, is_new):
    new = article("5 10:00", "new", title)
    assert new_developments([new], FIRE[:10]) == [new] * is_new


def test_what_was_foreseen_is_news_when_it_happens():
    preview, trial = (
        article("5 10:00", 1, "白石县仓库火灾案将于明日开庭"),
        article("6 10:00", 2, "白石县仓库火灾案开庭"),
    )
    assert new_developments([trial], [*FIRE[:10], preview]) == [trial]


def test_the_headlines_article_is_a_milestone():
    assert FIRE[9] not in milestones(FIRE)
    assert FIRE[9] in milestones(FIRE, FIRE[9]["article_id"])


def test_a_story_of_comment_alone_has_none():
    assert milestones([one for one in FIRE if "comment" in one["event_id"]]) == []


@pytest.mark.parametrize(
    ("title", "toll"),
    [
        ("事故致3死12伤", 3),
        ("冲突已致56名平民丧生", 56),
        ("地震死亡人数升至1.2万", 12_000),
        ("洪水已致1,024人遇难", 1024),
        ("车祸致二十三人身亡", 23),
        ("71名伤员转运,死亡29人", 29),
        ("冲突致600人死伤", None),
        ("3人被判死刑", None),
        ("司机死亡13人受伤", None),
    ],
)
def test_a_toll_is_read_as_titles_write_it(title, toll):
    assert death_toll(title) == toll


def test_a_quake_opens_its_story_and_its_first_toll_is_a_turn_of_its_own():
    quake = [
        article("1 06:00", "quake", "白石县附近发生6.4级左右地震"),
        article("1 06:10", "quake", "白石县发生6.4级左右地震，当地启动应急响应"),
        article("1 06:20", "quake", "白石县发生6.3级地震", "beta"),
        article("1 09:00", "quake", "白石县6.3级地震已致2人死亡，亲历者讲述惊险瞬间", "beta"),
    ]
    chosen = [one["title"] for one in milestones(quake)]
    assert chosen[0] in (quake[1]["title"], quake[2]["title"]) and chosen[1:] == [quake[3]["title"]]


def test_a_ceasefire_is_a_milestone_though_it_is_told_as_someone_s_words():
    war = [
        *(article(f"1 0{hour}:00", "war", "望屿与青岚在白鹭海峡爆发冲突", f"site{hour}") for hour in range(6)),
        *(article(f"2 0{hour}:00", "peace", "苍梧总理称：望屿与青岚同意停火", f"site{hour}") for hour in range(2)),
        *(article(f"3 0{hour}:00", "port", "白鹭海峡恢复通航", f"site{hour}") for hour in range(6)),
    ]
    assert [one["day"].day for one in milestones(war)] == [1, 2, 3]
