from datetime import date

import pytest

from redian.cli.diagnose.explain import explain
from redian.stages.planner import build
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, add, built, report, row
from tests.support import sql
from tests.unpublished import grouped_by, in_lake

pytestmark = pytest.mark.slow

OTHER_PORT = "白鹭湾港区今晨出现大雾，白鹭湾至栖霞岛的轮渡停运。白鹭湾港口管理处提醒，前往栖霞岛的游客请留意码头公告，渔船一律不得出海作业。"

QUAKE = "示例地震台网正式测定：6月1日{}在{}（北纬{}度，东经{}度）发生{}级地震，震源深度{}千米。"
RESULTS = "{0}6月1日晚间发布一季度报告，公司实现营业收入{1}亿元，同比增长{2}%；归属于上市公司股东的净利润{3}亿元，基本每股收益{4}元。"
NOTICE = "本栏目长期征集新闻线索，欢迎读者通过电话、邮件或者客户端留言的方式与编辑部联系，线索一经采用即付稿酬，编辑部将对提供者的身份严格保密。"
TEMPLATES = {
    "earthquakes": [
        ("青岚市白石县发生3.1级地震", QUAKE.format("07时12分", "青岚市白石县", 30.12, 101.45, 3.1, 10)),
        ("青岚市望江县发生5.6级地震", QUAKE.format("09时48分", "青岚市望江县", 31.77, 103.2, 5.6, 18)),
        ("白石县3.1级地震未造成伤亡", "白石县今早震感明显。白石县应急局逐村排查后称，没有房屋倒塌。"),
    ],
    "results": [
        ("星舟：一季度净利润1.2亿元 同比增长15%", RESULTS.format("星舟", 13.5, 9, 1.2, 0.31)),
        ("栖霞：一季度净利润3.4亿元 同比增长8%", RESULTS.format("栖霞", 41.2, 22, 3.4, 0.77)),
        ("星舟赚了1.2亿元 靠的是海外订单", "星舟的海外订单翻了一番。星舟董事长说，1.2亿元利润将投入新工厂。"),
    ],
    "notices": [
        ("望江夜市恢复营业", f"望江夜市今晚恢复营业，摊位增至三百个。{NOTICE}"),
        ("云溪中学新校区招生", f"云溪中学新校区秋季招生，计划录取八百人。{NOTICE}"),
        ("望江夜市重开 三百个摊位迎客", "停业整修半年的望江夜市重新开门，摊主们一早就来布置摊位。"),
    ],
}


def reports(topic, count, day=1, source=None):
    return [row(f"{topic} {day} {n}", *report(topic, f"{day} {n}"), day, source or f"site{n}") for n in range(count)]


def clustered(home, rows, settings=None):
    built(home, rows, settings, until="stories")


def ranked(home, rows):
    built(home, rows, until="hot")


def test_one_text_on_three_sites_is_one_topic(home):
    ranked(home, [row(site, "大雾致青岚港封航", FOG, source=site) for site in ("alpha", "beta", "gamma")])
    assert in_lake(home, "select rank, original_count, article_count, source_count from hot_daily") == [(1, 1, 3, 3)]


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
    clustered(home, [row(*item) for item in rows])
    assert grouped_by(home, "event_id") == [["a", "b"], ["c"]]


def test_a_story_keeps_its_id_beside_a_follow_up_and_a_bigger_story(home):
    ranked(home, [row("a", "大雾致青岚港全面封航", FOG)])
    ((story,),) = in_lake(home, "select story_id from hot_daily")
    built(home, [row("b", "青岚港因大雾停航 旅客滞留", FOG_AGAIN, day=2), *reports("big", 6, day=2)])
    assert sql(home, "select rank, trend from hot_daily where day = '2026-06-02' and story_id = ?", story) == [
        (2, "continuing")
    ]
    assert sql(home, "select article_count, event_count, last_day from stories where story_id = ?", story) == [
        (2, 2, date(2026, 6, 2))
    ]


def test_a_late_reprint_reopens_its_story_and_has_heat_on_its_own_day(home):
    ranked(home, [row("a", "大雾致青岚港封航", FOG), row("b", "旅客注意", FOG, day=12, source="beta")])
    assert grouped_by(home, "story_id") == [["a", "b"]]
    assert grouped_by(home, "event_id") == [["a"], ["b"]]
    assert in_lake(home, "select day(day), original_count, heat from hot_daily order by 1") == [
        (1, 1, 1),
        (12, 0, 0.556),
    ]


def test_late_reprints_under_one_title_do_not_weld_their_stories(home):
    originals = [row("a", "云溪高铁开通", RAIL), row("b", "苍梧博物馆新馆落成", MUSEUM)]
    clustered(
        home, [*originals, *(row(f"{item['id']}2", "本周要闻回顾精选", item["text"], day=2) for item in originals)]
    )
    assert grouped_by(home, "story_id") == [["a", "a2"], ["b", "b2"]]


@pytest.mark.parametrize(
    ("first", "day", "stories"), [(1, 4, 1), (1, 5, 2), (2, 7, 1), (2, 8, 2), (9, 22, 1), (9, 23, 2)]
)
def test_a_story_closes_after_quiet_days_and_a_small_one_sooner(home, first, day, stories):
    clustered(
        home, reports("port", first) + reports("port", 1, day), "stories: {quiet_days: 21, quiet_days_per_article: 3}"
    )
    assert len(grouped_by(home, "story_id")) == stories


def test_news_of_two_stories_does_not_merge_them(home):
    ranked(home, [*reports("port", 1, day=6), *reports("rail", 1, day=6)])
    past = "from hot_daily where day < '2026-06-08' order by all"
    before = in_lake(home, past)
    halves = [(report("port", n), report("rail", n)) for n in range(3)]
    ranked(home, [row(f"both {n}", f"{a[0]} {b[0]}", a[1] + b[1], day=7) for n, (a, b) in enumerate(halves)])
    assert sorted(map(len, grouped_by(home, "story_id"))) == [1, 4]
    assert in_lake(home, past.replace("06-08", "06-07")) == before


def test_a_late_articles_effect_dies_out(home):
    settings = "idf: {window_days: 2}\nduplicates: {window_days: 2}\nstories: {quiet_days: 2}"
    clustered(home, [item for day in range(1, 16) for item in reports("port", 2, day)], settings)
    assert list(map(len, grouped_by(home, "story_id"))) == [30]
    add(home, [row("late", *report("rail", 0), day=2)])
    days = {day.day for task, day in build(home, "stories").counted if task == "stories"}
    assert min(days) == 2
    assert max(days) <= 9  # Furniture and series are learnt from eight days, which is the longest window here.


@pytest.mark.parametrize("name", TEMPLATES)
def test_texts_from_one_template_are_apart_and_another_wording_joins_its_own(home, name):
    clustered(home, [row(key, *article) for key, article in zip("abc", TEMPLATES[name], strict=True)])
    assert grouped_by(home, "story_id") == [["a", "c"], ["b"]]


def test_small_reports_from_one_province_are_not_one_story(home):
    rows = [
        row("a", "宁夏开展消防志愿服务", "宁夏消防总队组织志愿者走进宁夏各地社区，讲解灭火器用法。"),
        row("b", "宁夏保护剪纸技艺", "宁夏出台办法保护剪纸，宁夏的传承人可以申请补助。", day=2),
    ]
    built(home, rows)
    assert grouped_by(home, "story_id") == [["a"], ["b"]]
    assert "a place is nearly all" in str(list(explain(home, "b")))


def test_a_rising_toll_is_no_template(home):
    text = (
        "青岚市应急局通报，6月1日上午，白石县一家纸箱厂发生火灾，截至{}时已造成{}人死亡，{}人受伤，起火原因正在调查。"
    )
    clustered(home, [row(str(n), f"白石县纸箱厂火灾已致{n}人死亡", text.format(n + 9, n, n + 3)) for n in (2, 7)])
    assert in_lake(home, "select headline, article_count from events") == [("白石县纸箱厂火灾已致7人死亡", 2)]


def test_one_sites_flood_does_not_outrank_ten_sites(home):
    ranked(home, reports("flood", 150, source="loud") + reports("wide", 10))
    assert in_lake(home, "select article_count, source_count from hot_daily order by rank") == [(10, 10), (150, 1)]


def test_trend_follows_the_share_of_the_days_news(home):
    counts = {1: {"steady": 2, "up": 1, "down": 5}, 2: {"steady": 4, "up": 7, "down": 2, "fresh": 3}}
    built(home, [item for day in counts for topic, count in counts[day].items() for item in reports(topic, count, day)])
    found = sql(home, "select article_count, trend from hot_daily where day = '2026-06-02' order by 1")
    assert found == [(2, "fading"), (3, "new"), (4, "continuing"), (7, "rising")]


def test_a_story_that_was_quiet_or_gained_one_article_is_not_rising(home):
    counts = {1: {"back": 1}, 2: {"slight": 1, "filler": 9}, 3: {"back": 4, "slight": 2}}
    ranked(
        home, [item for day in counts for topic, count in counts[day].items() for item in reports(topic, count, day)]
    )
    assert in_lake(home, "select trend from hot_daily where day = '2026-06-03'") == [("continuing",)] * 2


def test_a_series_stays_routine_on_a_day_when_its_title_is_lively(home):
    series = [item | {"title": f"{item['title']} 收评"} for day in (1, 2) for item in reports("market", 2, day)]
    ranked(home, series + reports("market", 1, day=3))
    assert in_lake(home, "select bool_and(is_routine), count(distinct story_id), count(*) from hot_daily") == [
        (True, 1, 3)
    ]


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
