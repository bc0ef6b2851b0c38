import gzip
from datetime import date, datetime

import pytest

from redian.ingest.crawl.discover import Discovery
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.list_cache import ListCache
from redian.lake.storage import storage_at
from redian.user_files.rules import Rule
from redian.user_files.settings import CrawlSettings
from tests.ingest.crawl.sites import ZONE, links, rule

DAY = date(2024, 3, 2)
MORNING = datetime(2024, 3, 2, 8, 5, tzinfo=ZONE)
JSON = {"format": "json", "items": "$.data.*", "link": "$.url", "time": "$.at"}
SITEMAP = "xmlns='http://www.sitemaps.org/schemas/sitemap/0.9' xmlns:n='http://www.google.com/schemas/sitemap-news/0.9'"


@pytest.fixture
def read(sites, tmp_path):
    def read(listing=None, **fields):
        one = Rule.model_validate(rule(listing=listing, **fields))
        with Fetcher(one, CrawlSettings(**sites.settings()), storage_at(tmp_path)) as fetcher:
            readings = list(Discovery(fetcher, DAY, ZONE, ListCache(storage_at(tmp_path), "a")).read(one.lists[0]))
        return readings if len(readings) > 1 else readings[0]

    return read


def paths(reading):
    return [url.removeprefix("http://a.test") for url in reading.links]


def items(*urls, at=None, **more):
    return {"data": [{"url": url, "at": at} for url in urls], **more}


def test_only_articles_on_the_rules_hosts_are_links(sites, read):
    hrefs = ["/n/1?x", " n/2 ", "//a.test/n/1", "/about", "http://b.test/n/3", "javascript:n/4", "http://[", ""]
    sites.pages["a.test/list"] = links(*hrefs)
    assert paths(read(article_urls=r"/n/\d", rewrite={r"\?.*": ""})) == ["/n/1", "/n/2"]


@pytest.mark.parametrize(
    "listing",
    [
        {},
        {"items": "//li"},
        {"items": "//a/@href"},
        {"items": "//li", "link": "a"},
        {"items": "//li", "link": "a/@href"},
    ],
)
def test_every_natural_way_to_select_a_link_works(sites, read, listing):
    sites.pages["a.test/list"] = "<base href='/news/'>" + links("1")
    assert paths(read(listing)) == ["/news/1"]


def test_an_archive_item_in_gbk_gives_its_title_channel_and_a_time_of_the_archives_year(sites, read):
    row = "<li><b>[国内]</b><a href='/1'>王喆访问青岚市图书馆</a><i>3-2 08:05</i></li>"
    sites.pages["a.test/2024/0302"] = (200, {"Content-Type": "text/html; charset=gb2312"}, row.encode("gbk"))
    listing = {"url": "http://a.test/{day:%Y/%m%d}", "items": "//li", "title": "a", "channel": "b", "time": "i"}
    (link,) = read(listing).links.values()
    assert (link.title, link.channel, link.listed_at) == ("王喆访问青岚市图书馆", "国内", MORNING)


def test_html_paging_follows_the_next_link_and_survives_a_circle(sites, read):
    more = "<a id='next' href='{}'>下一页</a>"
    sites.pages = {"a.test/list": links("/1") + more.format("/p2"), "a.test/p2": links("/2") + more.format("/list")}
    assert paths(read({"items": "//li", "next_page": "//a[@id='next']"})) == ["/1", "/2"]
    assert len(sites.requests) < 5


@pytest.mark.parametrize("end", [404, links(), links("/2")], ids=["missing", "empty", "repeated"])
def test_numbered_pages_end_quietly(sites, read, end):
    sites.pages = {"a.test/list": links("/1"), "a.test/list_02": links("/2"), "a.test/list_03": end}
    reading = read({"later_url": "http://a.test/list_{page:02}"})
    assert (paths(reading), reading.fault) == (["/1", "/2"], None)
    assert "a.test/list_04" not in sites.hits()


def test_a_broken_later_page_keeps_the_earlier_links(sites, read):
    sites.pages = {"a.test/1": links("/n1"), "a.test/2": 500}
    reading = read({"url": "http://a.test/{page}"})
    assert (paths(reading), reading.fault) == (["/n1"], "page 2: HTTP 500")


def test_paging_stops_at_max_pages(sites, read):
    sites.before = lambda handler: links(f"/n{handler.path}")
    listing = {"url": "http://a.test/{page}", "first_page": 0, "page_step": 20, "max_pages": 3}
    assert paths(read(listing)) == ["/n/0", "/n/20", "/n/40"]


def test_paging_stops_once_it_has_passed_the_day(sites, read):
    sites.pages = {f"a.test/{n}": items(f"/n{n}", at=f"2024-03-0{4 - n} 08:05") for n in (1, 2, 3)}
    assert paths(read(JSON | {"url": "http://a.test/{page}"})) == ["/n1", "/n2", "/n3"]
    assert "a.test/4" not in sites.hits()


@pytest.mark.parametrize(
    ("wrapper", "embedded"),
    [("%s", None), ("/**/ back(%s);", None), ("var data = %s;", None), ("<script>a={};b.c = %s</script>", "b.c =")],
)
def test_json_may_be_wrapped(sites, read, wrapper, embedded):
    sites.pages["a.test/list"] = wrapper % '{"data": [{"id": 7, "by": "x", "at": 1709337900000}, {"by": "y"}, 3]}'
    (link,) = read(JSON | {"link": "http://a.test/{$.by}/{$.id}", "embedded": embedded}).links.values()
    assert (link.url, link.listed_at) == ("http://a.test/x/7", MORNING)


def test_a_post_is_paged_by_its_cursor_for_each_channel(sites, read):
    def feed(handler):
        channel, after = handler.json["in"]["channel"], handler.json["after"]
        return items(f"/{channel}/{after}", next={None: 77, 77: None}[after])

    sites.pages["a.test/list"] = feed
    post = {"in": {"channel": "{channel}"}, "after": "{cursor}", "page": "{page}", "since": "{day_start}"}
    world, sport = read(JSON | {"post": post, "cursor": "$.next", "channels": {1: "国际", 2: "体育"}})
    assert [paths(world), paths(sport)] == [["/1/None", "/1/77"], ["/2/None", "/2/77"]]
    assert {link.channel for link in sport.links.values()} == {"体育"}
    assert sites.requests[-1].body == {"in": {"channel": "2"}, "after": 77, "page": 2, "since": "1709308800"}


def test_a_cursor_is_escaped_in_an_address(sites, read):
    sites.pages = {"a.test/?c=": items("/1", next="a&b=="), "a.test/?c=a%26b%3D%3D": items("/2")}
    assert paths(read(JSON | {"url": "http://a.test/?c={cursor}", "cursor": "$.next"})) == ["/1", "/2"]


@pytest.mark.parametrize(
    "feed",
    [
        "<rss version='2.0'><channel><item><title>青岚</title><link>/1</link>"
        "<pubDate>{}</pubDate></item></channel></rss>",
        "<feed xmlns='http://www.w3.org/2005/Atom'><entry><title>青岚</title><link href='/1'/>"
        "<updated>{}</updated></entry></feed>",
    ],
    ids=["rss", "atom"],
)
@pytest.mark.parametrize("when", ["Sat, 02 Mar 2024 00:05:00 GMT", "2024-03-02T00:05:00Z", "2024-03-02 08:05:00"])
def test_feeds(sites, read, feed, when):
    body = f"<?xml version='1.0' encoding='gb2312'?>{feed.format(when)}".encode("gbk")
    sites.pages["a.test/list"] = (200, {"Content-Type": "text/xml"}, body)
    (link,) = read({"format": "feed"}).links.values()
    assert (link.url, link.title, link.listed_at) == ("http://a.test/1", "青岚", MORNING)


def test_a_sitemap_index_leads_to_the_sitemaps_that_may_hold_the_day(sites, read):
    children = [("a.test/old", "2024-02-01"), ("a.test/new.gz", "2024-03-02"), ("b.test/other", "2024-03-02")]
    index = "".join(f"<sitemap><loc>http://{url}</loc><lastmod>{at}</lastmod></sitemap>" for url, at in children)
    news = "<n:news><n:title>青岚</n:title><n:publication_date>2024-03-02T08:05:00+08:00</n:publication_date></n:news>"
    sites.pages = {
        "a.test/list": f"<sitemapindex {SITEMAP}>{index}</sitemapindex>",
        "a.test/new.gz": gzip.compress(
            f"<urlset {SITEMAP}><url><loc> http://a.test/1 </loc>{news}</url></urlset>".encode()
        ),
    }
    reading = read({"format": "sitemap"})
    (link,) = reading.links.values()
    assert (link.url, link.title, link.listed_at, reading.fault) == ("http://a.test/1", "青岚", MORNING, None)
    assert set(sites.hits()) == {"a.test/robots.txt", "a.test/list", "a.test/new.gz"}


@pytest.mark.parametrize(
    ("listing", "body", "fault"),
    [
        (JSON, "<html>请登录</html>", "is not JSON"),
        ({"format": "feed"}, "<html>请登录</html>", "is not an RSS or Atom feed"),
        ({"format": "sitemap"}, "<html>请登录</html>", "is not a sitemap"),
        ({"format": "sitemap"}, b"", "is not a sitemap"),
        ({"format": "sitemap"}, gzip.compress(b" " * 2**24), "larger than 8 MB"),
    ],
    ids=["json", "feed", "sitemap", "empty", "huge"],
)
def test_a_list_that_is_not_of_its_format_is_a_fault(sites, read, listing, body, fault):
    sites.pages["a.test/list"] = body
    assert read(listing).fault == fault


def test_an_archive_that_ignores_the_day_is_unavailable(sites, read):
    sites.pages["a.test/2024-03-02"] = items("/1", at="2024-06-01 08:05")
    reading = read(JSON | {"url": "http://a.test/{day}"})
    assert (reading.links, reading.is_unavailable) == ({}, True)


@pytest.mark.parametrize(("given", "asked"), [("ETag", "If-None-Match"), ("Last-Modified", "If-Modified-Since")])
def test_an_unchanged_list_is_not_sent_again_and_still_gives_its_links(sites, read, given, asked):
    def serve(version, *hrefs):
        sites.pages["a.test/list"] = lambda h: (
            304 if h.headers[asked] == version else (200, {given: version}, links(*hrefs))
        )

    serve("one", "/1")
    assert paths(read()) == paths(read()) == ["/1"]
    assert sites.requests[-1].headers[asked] == "one"
    serve("two", "/2")
    assert paths(read()) == ["/2"]
