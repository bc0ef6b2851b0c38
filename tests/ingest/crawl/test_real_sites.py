"""What real sites do to a first run: bans, long delays, dead feeds, and links that need a browser's habits."""

import time

import pytest

from redian.algorithms.extraction.document import parse
from redian.algorithms.extraction.onward import next_page
from redian.algorithms.extraction.selectors import select
from redian.ingest import source_crawl as crawl
from redian.ingest.crawl import fetch
from redian.ingest.source_crawl import crawl_source
from redian.lake.crawls import PUT_OFF
from tests.ingest.crawl.sites import article, command, day, links, outcomes, paragraphs, reasons, rule
from tests.support import sql

BAN = "User-agent: *\nDisallow: /"


def serve(sites, *hosts):
    for host in hosts:
        sites.pages |= {f"{host}/list": links("/1", "/2"), **{f"{host}/{n}": article(host + n, day()) for n in "12"}}


@pytest.mark.parametrize("robots", [BAN, f"{BAN}\nAllow: /list"], ids=["all", "articles"])
@pytest.mark.slow
def test_a_ban_has_its_own_status_is_explained_once_and_fails_no_run(sites, tmp_path, robots):
    serve(sites, "a.test", "b.test", "c.test")
    sites.pages |= {"a.test/robots.txt": robots, "b.test/robots.txt": robots}
    home = sites.home(tmp_path, {name: rule(f"{name}.test") for name in "abc"})
    first, second = (command("run", "--day", day(), "--home", home.path) for _ in range(2))
    assert (first.exit_code, second.exit_code) == (0, 0)
    assert [done.stderr.count("forbidden by robots.txt") for done in (first, second)] == [2, 0]
    assert sql(home, "select status from source_health order by source") == [("forbidden",), ("forbidden",), ("ok",)]
    assert "a.test/1" not in sites.hits()
    checked = command("sources", "check", "--home", home.path)
    assert (checked.exit_code, "a: forbidden" in checked.stdout, "a.test: forbids" in checked.stdout) == (0, True, True)


@pytest.mark.parametrize(
    ("robots", "is_allowed"),
    [
        ("User-agent: crawler\nDisallow: /\n\nUser-agent: redian\nAllow: /", True),
        ("User-agent: crawler\nAllow: /\n\nUser-agent: Redian/0.1\nDisallow: /", False),
        ("User-agent: news\nUser-agent: red\nUser-agent: redian-bot\nDisallow: /", True),
        ((301, {"Location": "http://elsewhere.test/robots.txt"}), False),
        (f"{BAN}\n#" + "x" * 2**20, False),
        (403, True),
        ("User-agent: redian\nCrawl-delay: 0\nUser-agent: other\nDisallow: /", False),
    ],
    ids=range(7),
)
def test_robots_count_by_the_product_token_and_allow_nothing_when_unread(sites, tmp_path, robots, is_allowed):
    serve(sites, "a.test")
    sites.pages["a.test/robots.txt"] = robots
    crawl_source(sites.home(tmp_path, {"a": rule()}, max_response_mb=1), "a", day())
    assert ("a.test/list" in sites.hits()) == is_allowed
    assert all(url.startswith("a.test/") for url in sites.hits())


def test_a_slow_host_is_left_to_later_crawls_and_its_wait_is_shown(sites, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(fetch, "SLOW_SECONDS", 0.1)
    monkeypatch.setattr(fetch, "_LONGEST_PAUSE_AFTER_ROBOTS", 0)
    caplog.set_level("INFO")
    serve(sites, "a.test")
    sites.pages["a.test/robots.txt"] = "User-agent: *\nCrawl-delay: 1"
    hurried = crawl_source(sites.home(tmp_path, {"a": rule()}, max_wait_seconds=0), "a", day())
    assert (hurried.status, hurried.has_failed, hurried.message) == ("slow", False, f"2 of the pages: {PUT_OFF}")
    patient = sites.home(tmp_path, {"a": rule()})
    assert crawl_source(patient, "a", day()).fetched == 2
    assert "s for a.test, because its robots.txt asks for 1 s between requests" in caplog.text


def test_lists_do_not_use_up_every_turn_of_a_slow_host(sites, tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "SLOW_SECONDS", 0)
    monkeypatch.setattr(fetch, "_LONGEST_PAUSE_AFTER_ROBOTS", 0)
    serve(sites, "a.test")
    sites.pages |= {f"a.test/list{n}": links("/1") for n in range(20)}
    sites.pages["a.test/robots.txt"] = "User-agent: *\nCrawl-delay: 0.1"
    listing = {"url": "http://a.test/list{channel}", "channels": list(map(str, range(20)))}
    home = sites.home(tmp_path, {"a": rule(listing=listing)}, max_wait_seconds=1)
    assert "ok" in [crawl_source(home, "a", day()).status for _ in range(2)]
    assert sites.hits()["a.test/1"] == 1


@pytest.mark.slow
def test_a_straggler_does_not_hold_back_the_ranking(sites, tmp_path, monkeypatch):
    monkeypatch.setattr(crawl, "GRACE_SECONDS", 0)
    serve(sites, "a.test", "b.test")
    home = sites.home(tmp_path, {"a": rule(), "b": rule("b.test")}, timeout_seconds=60, retries=0)

    def once_published(handler):
        while not home.database.exists():
            time.sleep(0.05)
        return links("/1")

    sites.pages["b.test/list"] = once_published
    done = command("run", "--day", day(), "--home", home.path)
    assert (done.exit_code, "Still crawling b." in done.stderr) == (0, True)
    assert "That is the ranking so far" in done.stderr
    assert sql(home, "select source, count(*) from articles group by all order by all") == [("a", 2), ("b", 1)]


def test_a_dead_feed_is_not_ok(sites, tmp_path):
    item = f"<item><link>http://a.test/1</link><pubDate>{day(400):%a, %d %b %Y} 00:00:00 CST</pubDate></item>"
    sites.pages = {
        "a.test/list": f"<rss version='2.0'><channel>{item}</channel></rss>",
        "a.test/1": article(1, day(400)),
    }
    home = sites.home(tmp_path, {"a": rule(listing={"format": "feed"})})
    checked = command("sources", "check", "--home", home.path)
    assert (checked.exit_code, "a: stale" in checked.stdout, "newest: 400 days old" in checked.stdout) == (
        1,
        True,
        True,
    )
    result = crawl_source(home, "a", day())
    assert (result.status, result.message) == ("no links", "http://a.test/list: stale: its newest item is 400 days old")


def test_check_shows_the_delay_and_the_links_on_other_hosts(sites, tmp_path):
    serve(sites, "a.test")
    sites.pages["a.test/list"] = links("/1", "//m.a.test/2", "//m.a.test/3", "//b.test/about", "mailto:a@a.test")
    sites.pages["a.test/robots.txt"] = "User-agent: *\nCrawl-delay: 0.01"
    shown = command("sources", "check", "--home", sites.home(tmp_path, {"a": rule(article_urls=r"/\d$")}).path).stdout
    assert "a.test: allows; 0.01 s between requests" in shown
    assert "2 links outside the rule's hosts: 2 on m.a.test" in shown


def test_a_query_is_sent_in_the_encoding_of_its_page(sites, tmp_path):
    sites.pages = {"a.test/list": (paragraphs(1)[0] + links("show?t=高铁")).encode("gbk")}
    sites.pages["a.test/show?t=%B8%DF%CC%FA"] = article(1, day())
    assert crawl_source(sites.home(tmp_path, {"a": rule()}), "a", day()).fetched == 1


def test_a_refresh_or_a_redirect_leads_to_one_article(sites, tmp_path):
    refresh = "<meta http-equiv='Refresh' content='0; URL={}'>正在跳转".format
    sites.pages = {
        "a.test/list": links("/go", "/moved", "/1", "/away", "/2"),
        "a.test/go": refresh("/1"),
        "a.test/moved": (302, {"Location": "/1"}),
        "a.test/away": refresh("http://b.test/1"),
        "a.test/1": article(1, day()),
        "a.test/2": article(2, day(), extra=refresh("/1")),
    }
    home = sites.home(tmp_path, {"a": rule()})
    assert crawl_source(home, "a", day()).fetched == 4
    assert reasons(home) == {"a.test/1": None, "a.test/2": None, "a.test/away": fetch.OUTSIDE}


def test_parts_are_joined_on_a_site_with_no_layout(sites, tmp_path):
    sites.pages = {
        "a.test/list": links("/a.html"),
        "a.test/a.html": article(1, day(), extra="<a href='a_2.html'>下一页 &gt;</a>"),
        "a.test/a_2.html": article(2, day(), extra="<a href='b.html'>下一页</a>"),
    }
    home = sites.home(tmp_path, {"a": rule(layouts=[])})
    crawl_source(home, "a", day())
    assert outcomes(home)["a.test/a.html"]["text"].split("\n") == paragraphs(1) + paragraphs(2)


@pytest.mark.parametrize(
    ("first", "following", "is_part"),
    [
        ("/n/100.html", "/n/100-2.html", True),
        ("/n/100_1.html", "/n/100_2.html", True),
        ("/n/100/", "/n/100/2/", True),
        ("/n/100/index.html", "/n/100/index_2.html", True),
        ("/show?id=7", "/show?id=7&page=2", True),
        ("/show?id=7", "/show?id=8", False),
        ("/show?p=7", "/show?p=8", False),
        ("/news_11.html", "/news_12.html", False),
        ("/n/1.html", "/n/2.html", False),
    ],
)
def test_the_next_article_is_no_part(first, following, is_part):
    page, first = f"<a href='{following}'>下一页</a>".encode(), f"http://a.test{first}"
    assert next_page(page, first, first, ()) == (f"http://a.test{following}" if is_part else None)


@pytest.mark.parametrize(
    ("selector", "found"),
    [
        *[
            (css, ["乙"])
            for css in ("div.b", "#c", "li > div > .b", "li .b:last-child", "[lang=zh]", "div[id=c]::text")
        ],
        *[(xpath, ["乙"]) for xpath in ("//div[@class='b']", "div/div", ".//*[@lang]")],
        ("span", ["甲"]),
        ("em", ["丙"]),
        ("span | b", ["甲"]),
        ("div.b::attr(lang)", ["zh"]),
    ],
)
def test_a_selector_is_css_or_xpath(selector, found):
    item = parse("<li><span>甲</span><div><span><em>丙</em></span><div class='b' id='c' lang='zh'>乙").find(".//li")
    assert [value if isinstance(value, str) else value.text for value in select(selector, item)] == found
