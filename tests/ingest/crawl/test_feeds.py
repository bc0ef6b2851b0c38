"""Feeds whose links lead to another site, and feeds that hold the texts of pages that are gone."""

import pytest

from redian.ingest.source_crawl import crawl_source
from redian.stages.planner import build
from redian.user_files.rules import load_rule
from tests.ingest.crawl.sites import article, command, day, links, paragraphs, rule
from tests.support import sql


def feed(urls, extra=lambda n: ""):
    items = (
        f"<item><title>青岚新闻第{n}号</title><link>{url}</link><pubDate>{day(1)} 08:0{n}</pubDate>{extra(n)}</item>"
        for n, url in enumerate(urls)
    )
    namespace = "xmlns:content='http://purl.org/rss/1.0/modules/content/'"
    return f"<rss version='2.0' {namespace}><channel><title>示例</title>{''.join(items)}</channel></rss>"


def add(sites, tmp_path):
    home = sites.home(tmp_path)
    done = command("sources", "add", "x", "http://rss.hub.example/feed.xml", "--home", home.path)
    assert done.exit_code == 0, done.stderr
    return home


def test_a_hub_gives_a_rule_for_the_site_that_its_links_lead_to(sites, tmp_path):
    urls = [f"http://www.origin.example/a/{n}.html" for n in range(3)]
    sites.pages = {url.removeprefix("http://"): article(n, day(1)) for n, url in enumerate(urls)}
    sites.pages["rss.hub.example/feed.xml"] = feed([*urls, "http://printer.local/1"])
    home = add(sites, tmp_path)
    assert load_rule(home.rules / "x.yaml").hosts == ("rss.hub.example", "www.origin.example")
    assert crawl_source(home, "x", day()).fetched == 3


@pytest.mark.slow
def test_a_feeds_own_text_stands_in_for_a_page_that_is_gone(sites, tmp_path):
    def text(n):
        html = "".join(f"<p>{one}</p>" for one in paragraphs(n)) + "……" * (n == 3)
        tag = "description" if n % 2 else "content:encoded"
        return f"<{tag}><![CDATA[{html}]]></{tag}>"

    sites.pages = {"rss.hub.example/feed.xml": feed([f"http://rss.hub.example/{n}" for n in range(4)], text)}
    sites.pages["rss.hub.example/2"] = "<div id='app'></div>"
    home = add(sites, tmp_path)
    assert [crawl_source(home, "x", day()).status for _ in range(2)] == ["ok", "ok"]
    build(home)
    found = sql(
        home,
        f"select title, text, minute(published_at) from articles join '{home.published}/article_texts/*.parquet' using (article_id) order by 1",
    )
    assert found == [(f"青岚新闻第{n}号", "\n".join(paragraphs(n)), n) for n in range(3)]
    assert sql(home, "select reason from rejects") == [("HTTP 404",)]


def test_a_title_in_an_address_is_no_part_of_its_identity(sites, tmp_path):
    paths = ["/news/100001/old-title", "/news/100001/new-title"]
    sites.pages = {"a.test/list": links(*paths)} | {f"a.test{path}": article(1, day()) for path in paths}
    home = sites.home(tmp_path, {"a": rule() | {"same_page": {r"(/\d+)/[^/]*$": r"\1"}}})
    crawl_source(home, "a", day())
    build(home)
    assert [url.count("-title") for (url,) in sql(home, "select url from articles")] == [1]
