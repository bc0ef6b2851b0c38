from datetime import date

import pytest

from redian.engine.planner import build
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, report, row, sets_of
from tests.support import sql

OTHER_PORT = "白鹭湾港区今晨出现大雾，白鹭湾至栖霞岛的轮渡停运。白鹭湾港口管理处提醒，前往栖霞岛的游客请留意码头公告，渔船一律不得出海作业。"


def reports(topic, count, day=1, source=None):
    return [row(f"{topic} {day} {n}", *report(topic, f"{day} {n}"), day, source or f"site{n}") for n in range(count)]


def test_one_text_on_three_sites_is_one_topic(home):
    built(home, [row(site, "大雾致青岚港封航", FOG, source=site) for site in ("alpha", "beta", "gamma")])
    assert sql(home, "select rank, original_count, article_count, source_count from hot_daily") == [(1, 1, 3, 3)]


def test_an_empty_home_builds(home):
    build(home)
    assert sql(home, "select count(*) from hot_daily") == [(0,)]


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "terms: {weighting: textrank}\nduplicates: {method: keywords}\nevents: {threshold: auto}\nstories: {threshold: auto}",
    ],
)
def test_days_of_one_article_or_none_and_articles_without_terms(home, settings):
    rows = [
        row("a", "的", "记者表示，他们已经。", day=1),
        row("b", "云溪高铁开通", RAIL, day=3),
        row("c", "！", "……", day=4),
    ]
    built(home, rows, settings)
    assert sql(home, "select day(day), headline from hot_daily order by 1") == [
        (1, "的"),
        (3, "云溪高铁开通"),
        (4, "！"),
    ]


def test_two_wordings_are_one_event_and_another_port_is_another(home):
    rows = [
        ("a", "大雾致青岚港全面封航", FOG),
        ("b", "青岚港因大雾停航 旅客滞留", FOG_AGAIN),
        ("c", "大雾笼罩白鹭湾 轮渡停运", OTHER_PORT),
    ]
    built(home, [row(*item) for item in rows])
    assert sets_of(home, "event_id") == [["a", "b"], ["c"]]


def test_a_story_keeps_its_id_beside_a_follow_up_and_a_bigger_story(home):
    built(home, [row("a", "大雾致青岚港全面封航", FOG)])
    ((story,),) = sql(home, "select story_id from hot_daily")
    built(home, [row("b", "青岚港因大雾停航 旅客滞留", FOG_AGAIN, day=2), *reports("big", 6, day=2)])
    assert sql(home, "select rank, trend from hot_daily where day = '2026-06-02' and story_id = ?", story) == [
        (2, "fading")
    ]
    assert sql(home, "select article_count, event_count, last_day from stories where story_id = ?", story) == [
        (2, 2, date(2026, 6, 2))
    ]


def test_a_late_reprint_reopens_its_story_and_has_heat_on_its_own_day(home):
    built(home, [row("a", "大雾致青岚港封航", FOG), row("b", "旅客注意", FOG, day=12, source="beta")])
    assert sets_of(home, "story_id") == [["a", "b"]]
    assert sets_of(home, "event_id") == [["a"], ["b"]]
    assert sql(home, "select day(day), original_count, heat from hot_daily order by 1") == [(1, 1, 1), (12, 0, 0.556)]


def test_late_reprints_under_one_title_do_not_weld_their_stories(home):
    originals = [row("a", "云溪高铁开通", RAIL), row("b", "苍梧博物馆新馆落成", MUSEUM)]
    built(home, [*originals, *(row(f"{item['id']}2", "本周要闻回顾精选", item["text"], day=2) for item in originals)])
    assert sets_of(home, "story_id") == [["a", "a2"], ["b", "b2"]]


@pytest.mark.parametrize(
    ("first", "day", "stories"), [(1, 4, 1), (1, 5, 2), (2, 7, 1), (2, 8, 2), (9, 22, 1), (9, 23, 2)]
)
def test_a_story_closes_after_quiet_days_and_a_small_one_sooner(home, first, day, stories):
    built(home, reports("port", first) + reports("port", 1, day))
    assert sql(home, "select count(*) from stories") == [(stories,)]


def test_when_stories_merge_the_older_id_lives_on_and_past_ranks_stay(home):
    built(home, [*reports("port", 1, day=6), *reports("rail", 1, day=7)])
    past = "select * exclude (story_id) from hot_daily where day < '2026-06-08' order by all"
    before, (older, younger) = (
        sql(home, past),
        [story for (story,) in sql(home, "select story_id from stories order by first_day")],
    )
    halves = [(report("port", n), report("rail", n)) for n in range(3)]
    built(home, [row(f"both {n}", f"{a[0]} {b[0]}", a[1] + b[1], day=8) for n, (a, b) in enumerate(halves)])
    assert sql(home, "from story_aliases") == [(younger, older, date(2026, 6, 8))]
    for table in ("articles", "events", "stories", "hot_daily", "hot_weekly"):
        assert sql(home, f"select distinct story_id from {table}") == [(older,)]
    assert sql(home, past) == before


def test_one_sites_flood_does_not_outrank_ten_sites(home):
    built(home, reports("flood", 150, source="loud") + reports("wide", 10))
    assert sql(home, "select article_count, source_count from hot_daily order by rank") == [(10, 10), (150, 1)]


def test_trend_follows_the_share_of_the_days_news(home):
    counts = {1: {"steady": 2, "up": 1, "down": 5}, 2: {"steady": 4, "up": 7, "down": 2, "fresh": 3}}
    built(home, [item for day in counts for topic, count in counts[day].items() for item in reports(topic, count, day)])
    found = sql(home, "select article_count, trend from hot_daily where day = '2026-06-02' order by 1")
    assert found == [(2, "fading"), (3, "new"), (4, "continuing"), (7, "rising")]


@pytest.mark.parametrize("title", ["双色球第{}期开奖", "青岚江水位{}米"])
def test_a_routine_series_is_flagged_and_ranked_down(home, title):
    series = [item | {"title": title.format(30 + day)} for day in (1, 2, 3) for item in reports("series", 4, day)]
    built(home, series + reports("news", 2, day=3))
    assert sql(home, "select article_count, is_routine from hot_daily where day = '2026-06-03' order by rank") == [
        (2, False),
        (4, True),
    ]


def test_the_headline_is_a_plain_title_and_keywords_are_words(home):
    titles = ["突发！青岚港大雾封航，网友：咋回家？", "青岚港因大雾封航 客运航线停运", "视频｜青岚港大雾封航"]
    built(
        home,
        [
            row(str(n), title, f"记者 某某 {text} 责任编辑：某某 2026")
            for n, (title, text) in enumerate(zip(titles, (FOG, FOG_AGAIN, FOG), strict=True))
        ],
    )
    ((headline, keywords),) = sql(home, "select headline, keywords from hot_daily")
    assert headline == titles[1]
    assert "大雾" in keywords.split(", ")
    words = {*keywords.split(", "), *(word for (word,) in sql(home, "select keyword from article_keywords"))}
    assert all(word.isalpha() for word in words)
    assert not words & {"记者", "责任编辑"}
