"""The published lines of a home that has the kinds of news that break a briefing."""

import shutil

import pytest

from redian.home import Home
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, row
from tests.support import published, sql

LOCAL = {
    "望江夜市恢复营业": "望江夜市1日晚恢复营业，摊位由两百个增加到三百个。",
    "松岭中学新校区招生": "松岭中学新校区秋季开始招生，计划录取八百名学生。",
    "白鹭湾发现中华白海豚": "渔民1日在白鹭湾外海拍到五头中华白海豚跃出水面。",
    "栖霞岛风电场并网": "栖霞岛海上风电场首批十台机组完成调试，正式并网发电。",
}
BOILERPLATE = "本栏目由青岚融媒中心与各区宣传部门联合推出。"
ROWS = [
    row("fog", "02版 - 大雾致青岚港全面封航", FOG),
    row("fog2", "港口快报丨青岚港因大雾停航 旅客滞留", FOG_AGAIN, source="beta"),
    row("rail", "云溪高铁开通", RAIL, source="gamma"),
    row(
        "digest",
        "青岚早报｜青岚港大雾封航；云溪高铁开通；博物馆新馆落成",
        FOG[:45] + RAIL[:45] + MUSEUM[:45],
        source="delta",
    ),
    *(row(f"credit{n}", f"0{n}版 - 本版责编：林小满 周平安", f"第{n}版", source=f"paper{n}") for n in range(1, 5)),
    *(
        row(f"local{n}", f"{title} - 青岚融媒", f"青岚融媒一线见闻，{text}{BOILERPLATE}", source="local")
        for n, (title, text) in enumerate(LOCAL.items())
    ),
]


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("lines") / "home")
    built(home, ROWS)
    return home


def test_every_article_has_a_kind_and_junk_is_never_ranked(day):
    kinds = dict(sql(day, "select genre, list_sort(list(external_id)) from articles where genre <> 'news' group by 1"))
    assert kinds == {"roundup": ["digest"], "junk": ["credit1", "credit2", "credit3", "credit4"]}
    for table in ("hot_daily", "hot_weekly"):
        assert sql(day, f"from {table} join articles using (story_id) where genre = 'junk'") == []
    assert sql(day, "select distinct heat, rank from story_days where headline like '%责编%'") == [(0, None)]


def test_a_roundup_joins_no_stories_and_earns_a_fifth(day):
    query = "select article_count, heat from story_days join articles using (story_id) where external_id = ?"
    assert [sql(day, query, key) for key in ("fog", "rail", "digest")] == [[(2, 2)], [(1, 1)], [(1, 0.2)]]


def test_a_headline_has_no_page_number_or_column_tag(day):
    ((headline,),) = sql(day, "select headline from hot_daily where rank = 1")
    assert headline in ("大雾致青岚港全面封航", "青岚港因大雾停航 旅客滞留")


def test_what_a_source_repeats_is_left_out_of_its_lines(day):
    lines = "select headline, summary from hot_daily join articles using (story_id) where source = 'local'"
    assert dict(sql(day, lines)) == LOCAL


def test_each_sentence_names_the_article_that_it_is_from(day):
    texts = {item["id"]: item["text"] for item in ROWS}
    query = "select sentence, external_id from summary_sentences join articles using (article_id) where period = 'day'"
    found = sql(day, query)
    assert len(found) > 5 and all(sentence in texts[key] for sentence, key in found)
    joined = "select story_id, string_agg(sentence, '' order by position) from summary_sentences where period = 'week' group by 1"
    assert dict(sql(day, joined)) == dict(
        sql(day, "select story_id, summary from hot_weekly where summary is not null")
    )


def test_a_day_says_today_and_a_week_gives_the_date(day):
    query = "select summary from {} where headline = '云溪高铁开通'"
    assert sql(day, query.format("hot_daily"))[0][0].startswith("云溪至白鹭高速铁路今天正式开通")
    for table in ("hot_weekly", "stories"):
        assert sql(day, query.format(table))[0][0].startswith("云溪至白鹭高速铁路6月1日正式开通")


def test_later_news_changes_no_earlier_line_and_leads_its_own(day, home):
    shutil.copytree(day.path, home.path, symlinks=True)
    reopened = "青岚港9日上午解除大雾封航，十二条客运航线全部恢复运营，滞留旅客已陆续登船。"
    built(home, [row("open", "青岚港大雾消散 客运航线恢复", reopened, day=9)])
    for table, rows in published(day, ["story_days", "story_weeks", "summary_sentences", "hot_daily"]).items():
        assert set(rows) < set(published(home, [table])[table])
    assert sql(home, "select summary, trend from hot_daily where day = '2026-06-09'") == [(reopened, "continuing")]
