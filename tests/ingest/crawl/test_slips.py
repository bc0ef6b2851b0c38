"""A slip in one of a rule's selectors is named, and a title that it reads wrongly makes no story."""

import json

import pytest

from tests.ingest.crawl.sites import LAYOUT, command, day, links, rule, said
from tests.news import FOG, MUSEUM, RAIL
from tests.support import sql

NEWS = {"青岚港因大雾封航": FOG, "博物馆新馆开放": MUSEUM, "云溪高铁开通": RAIL}


def served(sites, tmp_path, layout, has_head=True):
    sites.pages = {"a.test/list": links("/0", "/1", "/2")}
    for n, (title, text) in enumerate(NEWS.items()):
        sites.pages[f"a.test/{n}"] = (
            f"<title>{title if has_head else '示例网'}</title><body><i>{day(9)} 10:00</i><h1>{title}</h1>"
            f"<span id='time'>{day()} 00:0{n}</span><div id='body'><p>{title}，已有正式消息。{text}</p></div><h3>相关阅读</h3>"
        )
    return sites.home(tmp_path, {"a": rule(layouts=[LAYOUT | layout])})


@pytest.mark.parametrize(
    ("layout", "has_head", "status", "fault"),
    [
        ({"title": "//h3"}, True, "failed", "the selector for title missed"),
        ({"title": "//h3"}, False, "failed", "have the title 相关阅读"),
        ({"title": "//h5"}, True, "failed", "the selector for title missed"),
        ({"published_at": "//time"}, True, "failed", "the selector for published_at missed"),
        ({"published_at": "//i"}, True, "failed", "have the same time"),
        ({"author": "//cite"}, True, "ok", "the selector for author missed"),
        ({"drop": "//aside"}, True, "ok", "the selector for drop missed"),
    ],
)
def test_a_check_names_the_slip(sites, tmp_path, layout, has_head, status, fault):
    shown = command("sources", "check", "a", "--home", served(sites, tmp_path, layout, has_head).path).stdout
    assert f"a: {status}" in shown
    assert fault in shown


def test_a_title_that_the_page_and_its_text_deny_gives_way_to_the_headline(sites, tmp_path):
    home = served(sites, tmp_path, {"title": "//h3"})
    (page := tmp_path / "page.html").write_text(sites.pages["a.test/0"])
    found = json.loads(said(home, "extract", page, "--url", "http://a.test/0", "--json"))
    assert (found["title"], found["missed_fields"]) == ("青岚港因大雾封航", ["title"])


def test_one_title_on_unrelated_articles_is_named_and_makes_no_story(sites, tmp_path):
    home = served(sites, tmp_path, {"title": "//h3", "author": "//cite"}, has_head=False)
    said(home, "crawl")
    for shown in (command("build", "--home", home.path).stderr, said(home, "status")):
        assert "a needs its rule checked: 3 of 3 articles of a share a title" in shown
        assert "the selector for author missed on 3 of 3" in shown
    assert ("bad fields",) in sql(home, "select status from source_health")
    assert sorted(sql(home, "select headline from stories")) == sorted((f"{title}，已有正式消息",) for title in NEWS)
