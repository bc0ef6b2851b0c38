"""A home whose outlets are of several classes and write in both scripts."""

import pytest

from redian import open as open_home
from redian.errors import NotFoundError
from redian.home import Home
from redian.stages.planner import build
from tests.news import FOG, FOG_AGAIN, built, row, write
from tests.support import redian, sql

pytestmark = pytest.mark.slow

TALKS = "美國總統川普1日表示，將與普丁在青嵐市會面，雙方會談「停火」與輝達晶片的出口，並發表聯合聲明。"
ROWS = [
    row("talks", "川普稱將與普丁談「停火」", TALKS, source="cna", url="https://a.example/talks"),
    row("fog", "大雾致青岚港全面封航", FOG, source="mp.weixin.qq.com", url="https://a.example/fog"),
    row("fog2", "青岚港因大雾停航 旅客滞留", FOG_AGAIN, source="linxi", time="10:00", url="https://a.example/fog2"),
    row("post", "川普抵達青嵐市出席峰會", "川普抵達青嵐市出席峰會。", source="news.qq.com", day=2),
]


@pytest.fixture
def news(made_once):
    def fill(home):
        write(home.outlets_file, "{临溪日报: {class: local, sources: linxi}}")
        write(home.watchlists_file, "{talks: {match: 普丁}}")
        built(home, ROWS)

    return made_once("outlets", fill)


def rebuilt(home, settings):
    write(home.settings_file, settings)
    build(Home(home.address))


def headlines(home, word):
    tables = ("story_days", "story_weeks", "stories", "events", "mentions")
    return {one for table in tables for (one,) in sql(home, f"select headline from {table}") if word in one}


def test_outlets_are_published(news):
    assert sql(news, "select site, name, class, string_split(sources, ', ') from outlets") == [
        ("cna", "中央社", "hk_mo_tw", ["cna"]),
        ("linxi", "临溪日报", "local", ["linxi"]),
        ("mp.weixin.qq.com", "微信公众号", "self_media", ["mp.weixin.qq.com"]),
        ("qq.com", "腾讯新闻", "commercial", ["news.qq.com"]),
    ]
    write(news.outlets_file, "{中央社: {class: foreign}}")
    build(news)
    classes = dict(sql(news, "select external_id, outlet_class from articles"))
    assert classes == {"talks": "foreign", "fog": "self_media", "fog2": "unknown", "post": "commercial"}


def test_every_headline_follows_the_script_and_the_names(news):
    assert headlines(news, "停火") == {"特朗普称将与普京谈“停火”"}
    write(news.names_file, "people: {川普: 特朗普}")
    rebuilt(news, "lines: {script: traditional}")
    assert headlines(news, "停火") == {"川普稱將與普京談「停火」"}
    for table in ("hot_daily", "hot_weekly", "stories", "events"):
        words = "".join(one for (one,) in sql(news, f"select concat(headline, keywords) from {table}"))
        assert "霧" in words and "雾" not in words


def test_a_styled_post_is_still_cut(news):
    rebuilt(news, "publish: {texts: false}")
    assert headlines(news, "特朗普抵") and not headlines(news, "峰会")


def test_only_speakers_are_linked(news):
    rebuilt(news, "lines: {speakers: local}")
    assert {url for (url,) in sql(news, "select url from line_versions where valid_to is null")} == {
        "https://a.example/fog2",
        None,
    }
    briefing = redian(
        "brief", "--home", news.address, "--day", str(sql(news, "select min(day) from days")[0][0])
    ).stdout
    assert [name for name in ("fog2", "fog)", "talks") if f"a.example/{name}" in briefing] == ["fog2"]


def test_a_barred_outlet_speaks_in_no_view(news):
    day = str(sql(news, "select min(day) from days")[0][0])
    views = [("brief", "--name", "特朗普"), ("feed", "--name", "特朗普"), ("brief", "--outlet-class", "hk_mo_tw")]

    def quoting():
        return ["停火" in redian(*view, "--home", news.address, "--day", day).stdout for view in views]

    assert all(quoting())
    rebuilt(news, "lines: {speakers: local}")
    assert not any(quoting())
    assert list(open_home(news.address).hot(day, watchlist="talks")["is_minor"]) == [True]


def test_a_class_of_outlet_filters_each_read(news):
    opened, day = open_home(news.address), str(sql(news, "select min(day) from days")[0][0])
    assert list(opened.hot(day, outlet_class="港澳台媒體")["headline"]) == ["特朗普称将与普京谈“停火”"]
    assert list(opened.hot(day, outlet_class="local")["article_count"]) == [2]
    assert list(opened.search("大雾", outlet_class="self-media")["external_id"]) == ["fog"]
    assert opened.hot(day, watchlist="talks", outlet_class="local").empty
    with pytest.raises(NotFoundError, match="hk_mo_tw"):
        opened.hot(outlet_class="state")
    for command in ("hot", "brief", "feed"):
        said = redian(command, "--home", news.address, "--day", day, "--outlet-class", "local").stdout
        assert "大雾" in said and "停火" not in said


def test_people_see_an_outlets_name(news):
    ((day, story_id),) = sql(news, "select day::text, story_id from articles where source = 'cna'")
    commands = [("brief", "--day", day), ("story", story_id), ("search", "停火", "--source", "中央社")]
    for command in commands:
        said = redian(*command, "--home", news.address).stdout
        assert "中央社" in said and "cna" not in said


def test_a_takedown_finds_a_styled_title(news):
    exported = news.export(news.path / "feed.atom", "<title>特朗普称将与普京谈“停火”</title>".encode())
    write(news.corrections_file, "take_down: [https://a.example/talks]")
    build(news)
    assert not exported.exists()
    assert sql(news, "from line_versions where headline like '%停火%'") == []
