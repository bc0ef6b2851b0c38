"""A subject's own lines, and who was first with a line's news."""

import shutil
from datetime import UTC, date, datetime

import pytest

from redian.home import Home
from redian.presentation.page.contents import Limits, Selection, contents
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.rankings import hot
from redian.reads.reader import reading
from tests.news import built, row, write
from tests.presentation.news import altered
from tests.reads.news import command, id_of, printed, url

SUNK = "白鹭国一艘渡轮今天在外海沉没，已有四十人遇难。白鹭国救援部门出动船只，搜寻渡轮上的失踪乘客。"
SORRY = "顾明川今天就白鹭国渡轮沉没事故致电慰问，向遇难者表示哀悼。顾明川表示，愿为搜寻渡轮失踪乘客提供帮助。"
FELL = "青岚汽车今天发布年报，全年净利润同比下降61%，为上市以来最大降幅。青岚汽车年报称，降价拖累了净利润。"
CALL = "青岚汽车今天就年报举行说明会，回答了投资者有关净利润的提问。青岚汽车管理层出席了年报说明会。"
NEWS = [
    ("sunk", "白鹭国渡轮沉没 已致40人遇难", SUNK, 1, "alpha", "07:00"),
    ("sunk2", "白鹭国渡轮沉没致40人遇难", f"{SUNK}港口已经关闭。", 1, "beta", "08:00"),
    ("sorry", "顾明川就白鹭国渡轮沉没致电慰问", SORRY, 1, "gamma", "12:00"),
    *((f"fell{n}", "青岚汽车全年净利润下降61%", FELL, 2, f"site{n}", f"0{n}:30") for n in range(1, 5)),
    ("call", "青岚汽车举行年报说明会", CALL, 4, "alpha", "09:00"),
]
SUBJECT = ("--day=2026-06-01", "--name=顾明川")


def publish_subjects(home):
    write(home.watchlists_file, "cars: {match: 青岚汽车}\nenvoy: {match: 顾明川}")
    write(home.names_file, "people: {顾明川: []}")
    merges = [[id_of("sunk"), id_of("sunk2"), id_of("sorry")], [id_of("fell1"), id_of("call")]]
    write(home.corrections_file, f"merge: {merges}")
    built(home, [row(*one, url=url(one[0])) for one in NEWS], "workers: 1")
    return home


@pytest.fixture(scope="session")
def subjects(made_once):
    return made_once("own lines", publish_subjects)


def rebuilt(home, tmp_path, file, text):
    copy = Home(shutil.copytree(home.path, tmp_path / "home", symlinks=True))
    write(copy.path / file, f"{(copy.path / file).read_text()}\n{text}")
    command(copy, "build")
    return copy


@pytest.mark.parametrize("period", ["--day=2026-06-01", "--week=2026-W23"])
@pytest.mark.parametrize("subject", ["--name=顾明川", "--watchlist=envoy"])
def test_a_subjects_line_is_worded_and_cited_from_its_own_articles(subjects, period, subject):
    assert "顾明川" not in str([one["headline"] for one in printed(subjects, "hot", period)])
    (topic,) = printed(subjects, "brief", period, subject)["topics"]
    assert (topic["headline"], topic["url"]) == ("顾明川就白鹭国渡轮沉没致电慰问", url("sorry"))
    assert topic["summary"].startswith("顾明川今天" if "day" in period else "顾明川6月1日")
    assert topic["first_source"] == "gamma"


def test_several_days_are_worded_from_the_weightiest(subjects):
    with reading(subjects) as reader:
        (line,) = hot(reader, Period("span", date(2026, 6, 2), date(2026, 6, 7)), Filter("cars")).rows()
    assert (line["headline"], line["article_count"]) == ("青岚汽车全年净利润下降61%", 5)
    assert line["summary"].startswith("青岚汽车6月2日发布年报")


def test_the_page_has_the_same_lines(subjects):
    def rows(packed):
        return [dict(zip(packed[0], one, strict=True)) for one in packed[1:]]

    with reading(subjects) as reader:
        whole, own = (
            contents(reader, subjects.settings.timezone, Limits(), Selection(name=name)) for name in (None, "顾明川")
        )
    named = [one for one in rows(whole["subjects"]["stories"]) if one["subject"] == "顾明川"]
    assert {one["headline"] for one in named} == {one["headline"] for one in rows(own["topics"])} == {NEWS[2][1]}
    assert {one["summary"][0][2] for one in rows(own["topics"])} == {url("sorry")}
    days = {one["day"].day: one["is_weightiest"] for one in rows(whole["watched"]) if one["watchlist"] == "cars"}
    assert days == {2: True, 4: False}


def test_a_home_that_publishes_no_texts_gives_none_to_a_subject(subjects, tmp_path):
    (line,) = printed(rebuilt(subjects, tmp_path, "redian.yaml", "publish: {texts: false}"), "hot", *SUBJECT)
    assert (line["headline"], line["summary"]) == (NEWS[2][1], None)


def test_an_editors_words_hold_for_a_subject(subjects, tmp_path):
    edit = f"rename: {{{id_of('sunk')}: 渡轮事故}}"
    assert printed(rebuilt(subjects, tmp_path, "corrections.yaml", edit), "hot", *SUBJECT)[0]["headline"] == "渡轮事故"


def test_a_round_up_is_never_first(subjects, tmp_path):
    home = altered(subjects, tmp_path, "update articles set genre = 'roundup' where source in ('site1', 'gamma')")
    assert printed(home, "brief", "--day=2026-06-02")["topics"][0]["first_source"] == "site2"
    assert printed(home, "brief", *SUBJECT)["topics"][0]["first_source"] == ""


def test_an_earlier_article_on_other_news_of_the_story_is_not_first(subjects, tmp_path):
    change = f"update articles set story_id = '{id_of('fell1')}' where source = 'beta'"
    topics = printed(altered(subjects, tmp_path, change), "brief", "--week=2026-W23")["topics"]
    assert [one["first_source"] for one in topics if "青岚汽车" in one["headline"]] == ["site1"]


def test_the_record_names_the_same_first(subjects):
    for period in ("--day=2026-06-01", "--week=2026-W23"):
        then = printed(subjects, "brief", period, f"--as-of={datetime.now(UTC).isoformat()}")
        assert then == printed(subjects, "brief", period)
