from datetime import date

import pytest

import redian
from redian.errors import RedianError
from redian.home import Home
from redian.stages.planner import build
from redian.user_files.names import load_spellings
from tests.news import add, built, row, write
from tests.support import sql

RECALL = "特斯拉因刹车缺陷召回三万辆汽车。监管部门表示，特斯拉已提交整改方案，车主可免费维修。"
NEWS = [
    row("recall", "特斯拉召回三万辆汽车", RECALL),
    row("copy", "特斯拉召回三万辆汽车", RECALL, source="beta", time="10:00"),
    row("shares", "美股收盘：三大指数涨跌不一", "美国股市科技股多数上涨，青岚涨2%，云溪涨1%，特斯拉涨0.3%。"),
    row("slide", "四川通江发生山体滑坡", "四川省通江县昨夜发生山体滑坡，两条公路中断，当地已转移群众三百人。"),
    row("credit", "云溪图书馆延长开放", "云溪图书馆下月起开放到深夜。\n本文来自微信公众号：特斯拉车友会", day=2),
    row(
        "parts",
        "云溪汽配召回一批轮胎",
        "云溪汽配宣布召回一批轮胎。" + "有关产品去年生产。" * 30 + "特斯拉未采用。",
        day=2,
    ),
]
LISTS = "tesla: {match: 特斯拉}\nrecalls: {match: 特斯拉 召回}\nturned: {match: 召回 特斯拉, subject: 特斯拉}\n"
MENTIONS = (
    "select external_id, in_title, is_about, tone, evidence, is_corrected "
    "from mentions join articles using (article_id) where watchlist = ? order by 1"
)


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("subjects"))
    write(home.watchlists_file, LISTS)
    built(home, NEWS)
    return home


@pytest.fixture
def edited(watched, tmp_path):
    home = watched.copy_to(tmp_path / "edited")
    write(home.watchlists_file, LISTS)
    return home


def id_of(home, key):
    return sql(home, "select article_id from articles where external_id = ?", key)[0][0]


def test_names_are_published_by_article_story_and_day(watched):
    main = "select external_id from article_names join articles using (article_id) where kind = 'organisation'"
    main += " and name = '特斯拉' and is_main"
    assert sorted(sql(watched, main)) == [("copy",), ("recall",)]
    of_story = "select name, kind, position, article_count from story_names where story_id = ? and day(day) = 1"
    assert sql(watched, of_story, id_of(watched, "recall")) == [("特斯拉", "organisation", 1, 2)]
    counts = "select day, article_count, main_count, story_count from name_days where name = '特斯拉' order by day"
    assert sql(watched, counts)[0] == (date(2026, 6, 1), 3, 2, 1)


def test_only_bad_news_is_graded_and_a_credit_is_no_mention(watched):
    graded = "select external_id, concern is not null, severity > 1 from mentions join articles using (article_id)"
    assert sql(watched, f"{graded} where watchlist = 'tesla' order by 1") == [
        ("copy", True, True),
        ("parts", False, None),
        ("recall", True, True),
        ("shares", False, None),
    ]


def test_every_article_has_a_category_and_its_places_give_its_scope(watched):
    placed = (
        "select category, scope, country, province, city from articles join article_places using (article_id) "
        "where external_id in ('shares', 'slide') order by external_id"
    )
    assert sql(watched, placed) == [
        ("finance", "world", "US", None, None),
        ("society", "domestic", "CN", "四川", "巴中市"),
    ]
    assert sql(watched, "select count(*) from articles where category is null") == [(0,)]


def test_world_and_domestic_rankings_go_by_place(watched):
    with redian.open(watched.path) as news:
        world, domestic = (set(news.hot("2026-06-01", category=scope)["story_id"]) for scope in ("world", "domestic"))
    assert id_of(watched, "shares") in world - domestic
    assert id_of(watched, "slide") in domestic - world


def test_mentions_are_judged(watched):
    assert sql(watched, MENTIONS, "tesla") == [
        ("copy", True, True, "negative", "特斯拉因刹车缺陷召回三万辆汽车。", False),
        ("parts", False, False, None, None, False),
        ("recall", True, True, "negative", "特斯拉因刹车缺陷召回三万辆汽车。", False),
        ("shares", False, False, None, None, False),
    ]
    counts = (
        "select article_count, about_count, negative_count from watchlist_days where watchlist = 'tesla' order by day"
    )
    assert sql(watched, counts) == [(3, 2, 2), (1, 0, 0)]


@pytest.mark.parametrize("watchlist", ["recalls", "turned"])
def test_in_title_means_the_subject_and_not_any_word_of_the_query(watched, watchlist):
    in_title = {key: flag for key, flag, *_ in sql(watched, MENTIONS, watchlist)}
    assert in_title == {"copy": True, "parts": False, "recall": True}


def test_a_correction_overrules_either_judgement(watched, edited, caplog):
    verdicts = {"recall": "neutral", "copy": "passing", "shares": "about", "slide": "negative"}
    lines = "".join(f"    {id_of(watched, key)}: {verdict}\n" for key, verdict in verdicts.items())
    write(edited.corrections_file, f"mentions:\n  tesla:\n{lines}")
    build(edited)
    found = {key: (is_about, tone, fixed) for key, _, is_about, tone, _, fixed in sql(edited, MENTIONS, "tesla")}
    assert found["recall"] == (True, "neutral", True)
    assert found["copy"] == (False, None, True)
    assert found["shares"][0]
    assert found["shares"][1] is not None
    assert sql(edited, MENTIONS, "recalls") == sql(watched, MENTIONS, "recalls")
    assert f"{id_of(watched, 'slide')} under tesla, whose query does not match it" in caplog.text


def test_a_correction_for_an_unknown_list_is_refused(watched, edited):
    write(edited.corrections_file, f"mentions: {{telsa: {{{id_of(watched, 'recall')}: passing}}}}")
    with pytest.raises(RedianError, match=r"telsa, which is not in watchlists\.yaml"):
        build(edited)


def test_a_users_aliases_respell_all_history(edited):
    write(edited.names_file, "organisations:\n  Tesla: 特斯拉\n  云溪集团: [雲溪汽配]\n")
    build(edited)
    names = {name for (name,) in sql(edited, "select name from name_days")}
    assert names >= {"Tesla", "云溪集团"}
    assert not names & {"特斯拉", "云溪汽配"}


def test_a_takedown_reaches_names_places_and_evidence(watched, edited):
    write(edited.corrections_file, f"take_down: [{id_of(watched, 'slide')}, {id_of(watched, 'recall')}]")
    build(edited)
    assert sql(edited, "from article_places where province = '四川'") == []
    assert sql(edited, "from mentions where evidence like '%刹车%'") == []
    assert sql(edited, "from story_names where name = '特斯拉'") == []


@pytest.mark.slow
def test_a_day_that_grows_gives_the_rows_of_one_that_came_whole(watched, home):
    built(home, NEWS[2:])
    add(home, NEWS[:2])
    build(home)
    for table in ("article_names", "article_places", "story_names", "name_days"):
        assert sql(home, f"from {table} order by all") == sql(watched, f"from {table} order by all")


@pytest.mark.parametrize(
    "others",
    [
        "特斯拉，Tesla Motors",
        "特斯拉、Tesla Motors",
        "特斯拉, Tesla Motors",
        "特斯拉/Tesla Motors",
        "[特斯拉；Tesla Motors]",
    ],
)
def test_spellings_are_parted_by_whatever_was_typed_between_them(home, others):
    write(home.names_file, f"organisations:\n  Tesla: {others}\n  苹果: ['Apple, Inc.']")
    assert [spelling for spelling, _ in load_spellings(home.names_file)] == [
        "Tesla",
        "特斯拉",
        "Tesla Motors",
        "苹果",
        "Apple, Inc.",
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("people: {陈望舒: [老陈], 陈大川: [老陈]}", "老陈 is given for both 陈望舒 and 陈大川"),
        ("people: {陈望舒: [陈]}", "at least 2 characters"),
        ("organisations:\n  特斯拉: Tesla, TSLA", "a comma may part two names"),
        ("companies: {青岚: []}", "companies: unknown key"),
    ],
)
def test_a_bad_file_of_names_is_explained(home, text, fault):
    write(home.names_file, text)
    with pytest.raises(RedianError, match=fault):
        load_spellings(home.names_file)
