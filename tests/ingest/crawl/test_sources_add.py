"""`redian sources add`, on invented sites of different builds. What it writes must then crawl the right links."""

import hashlib
import json

import pytest

from bench.learn_links import PAGES, counts
from redian.errors import RedianError
from redian.ingest.source_crawl import crawl_source
from redian.lake.crawls import LINKS
from tests.ingest.crawl.sites import article, command, day, paragraphs
from tests.support import SHARED

SITE = "www.qinglan.example"
NUMBERS = range(101, 113)
FIRST, SECOND = NUMBERS[:6], NUMBERS[6:]
TIME = f"{day()} 00:00"
MENU = "".join(f"<a href='/list/{n}.html'>频道{n}</a>" for n in range(1, 7))
FOOTER = (
    "<a href='/about.html'>关于青岚新闻网的介绍</a><a href='https://ad.test/a/100101.html'>云溪山庄今天盛大开盘</a>"
)


def headline(n):
    return f"青岚新闻第{n}号报道的完整标题"


def page(main, head=""):
    return f"<html><head><title>青岚新闻网</title>{head}</head><body>{MENU}{main}{FOOTER}</body></html>"


def rows(path, numbers, row="<li><a href='{url}'>{title}</a><span>{time}</span></li>"):
    return "".join(row.format(url=path(n), title=headline(n), time=TIME, n=n) for n in numbers)


def feed(path, time=TIME):
    item = "<item><title>{title}</title><link>{url}</link><pubDate>" + time + "</pubDate></item>"
    return f"<rss version='2.0'><channel>{rows(path, NUMBERS, item)}</channel></rss>"


def items(path, numbers):
    return [{"cover": f"/img/{n}.jpg", "href": path(n), "name": headline(n), "ctime": TIME} for n in numbers]


def portal(path):
    """Sections on hosts of their own, with videos and specials that have the articles' form of address."""
    decoys = "".join(
        rows(lambda n, kind=kind: f"/{kind}/2026/0601/100{n}.shtml", FIRST) for kind in ("video", "huodong")
    )
    specials = {f"/huodong/2026/0601/100{n}.shtml": page(f"<ul>{rows(path, NUMBERS) * 4}</ul>") for n in FIRST}
    return {"/": page(f"<ul>{rows(lambda n: f'{path(n)}?pos={n}', NUMBERS)}{decoys}</ul>"), **specials}


def blog(path):
    declared = "<link rel='alternate' type='application/rss+xml' href='/feed/'>"
    return {"/": page(rows(path, FIRST), declared), "/feed/": feed(path)}


def dead_feed(path):
    return blog(path) | {"/": blog(path)["/"].replace("</body>", rows(path, SECOND)), "/feed/": feed(str, "2020-06-01")}


def government(path):
    pager = '<script>createPageHTML(2, 0, "index", "html");</script>'
    return {"/xwzx/": page(rows(path, FIRST) + pager), "/xwzx/index_1.html": page(rows(path, SECOND) + pager)}


def old_gbk(path):
    row = "<tr><td><a href='/type.asp?id=1'>[要闻]</a><td><a href='{url}' title='{title}'>青岚…</a><td>{time}"
    pages = {"/more.asp?c=1": (FIRST, "<a href='?c=1&p=2'>下一页</a>"), "/more.asp?c=1&p=2": (SECOND, "")}
    return {url: page(f"<table>{rows(path, ns, row)}</table>{more}").encode("gbk") for url, (ns, more) in pages.items()}


def cards(path):
    row = "<div class='card'><h3>{title}</h3><p>摘要</p><a href='{url}'>阅读全文</a></div><a href='/tag/a-b-{n}/'>标签</a>"
    pager = "<a href='/news/'>1</a><a href='/news/page/2/'>2</a>"
    return {"/news/": page(rows(path, FIRST, row) + pager), "/news/page/2/": page(rows(path, SECOND, row) + pager)}


def archive(path):
    return {f"/roll/{day():%Y%m/%d}.html": page(rows(path, NUMBERS, "<li><a href='{url}'>{title}</a> {time}</li>"))}


def script_built(path):
    data = json.dumps({"props": {"menu": [{"href": "/a", "name": "要闻"}] * 20, "stream": items(path, NUMBERS)}})
    return {"/": f'<html><div id="root"></div><script id="__NEXT_DATA__" type="application/json">{data}</script>'}


def api(path):
    return {f"/api?page={n}": {"data": {"list": items(path, ns)}} for n, ns in ((1, FIRST), (2, SECOND))}


def sitemap(path):
    entry = "<url><loc>{url}</loc><lastmod>{time}</lastmod></url>"
    entries = rows(path, NUMBERS, entry) + rows(lambda n: f"https://{SITE}/{'abc'[n % 3]}/", FIRST, entry)
    return {
        "/": "<html><div id='app'></div><script src='/app.js'></script>",
        "/robots.txt": f"Sitemap: https://{SITE}/index.xml",
        "/index.xml": f"<sitemapindex><sitemap><loc>/news.xml</loc><lastmod>{TIME}</lastmod></sitemap></sitemapindex>",
        "/news.xml": f"<urlset>{entries}</urlset>",
    }


def bare_front(path):
    return {"/": page("欢迎"), "/list/1.html": page(rows(path, FIRST)), "/list/2.html": page(rows(path, SECOND))}


def slug(n):
    return "-".join(["qinglan", "rail", "port", "fog", "library"][: 2 + n % 4]) + "-" + chr(n) * 3


BUILDS = {
    portal: lambda n: f"//{['news', 'finance', 'sport'][n % 3]}.qinglan.example/{'ab'[n % 2]}/2026/0601/100{n}.shtml",
    blog: lambda n: f"//{SITE}/2026/06/{slug(n)}/",
    dead_feed: lambda n: f"//{SITE}/archives/{n}",
    government: lambda n: f"//{SITE}/xwzx/202606/t20260601_{n}000.html",
    old_gbk: lambda n: f"//{SITE}/show.asp?id={n}",
    cards: lambda n: f"//{SITE}/news/{slug(n)}/",
    archive: lambda n: f"//{SITE}/c/{hashlib.sha256(bytes([n])).hexdigest()[:12]}",
    script_built: lambda n: f"//{SITE}/detail_{n}",
    api: lambda n: f"//{SITE}/p/{n}.html",
    sitemap: lambda n: f"//{SITE}/story/{n}00",
    bare_front: lambda n: f"//{SITE}/content-{n}.html",
}


@pytest.mark.parametrize("build", BUILDS, ids=lambda build: build.__name__)
def test_the_learnt_rule_takes_every_article_and_nothing_else(sites, tmp_path, build):
    urls = {n: f"https:{BUILDS[build](n)}" for n in NUMBERS}
    pages = build(urls.get)
    sites.pages = {SITE + path: content for path, content in pages.items()}
    sites.pages |= {url.removeprefix("https://"): article(n, TIME) for n, url in urls.items()}
    sites.before = lambda handler: sites.pages.get(handler.url.partition("?pos")[0])
    home = sites.home(tmp_path)
    done = command("sources", "add", "ql", f"https://{SITE}{next(iter(pages))}", "--home", home.path)
    assert done.exit_code == 0, done.exception
    assert sum(paragraphs(n)[0] in done.stdout for n in NUMBERS) == 3
    assert not (home.path / "lake").exists()
    assert crawl_source(home, "ql", day()).status == "ok"
    assert set(home.lake.read_many(LINKS, home.lake.names(LINKS))["url"].to_pylist()) == set(urls.values())
    assert all(url.partition("/")[0].endswith("qinglan.example") for url in sites.hits())
    assert ("{day:%Y%m/%d}" in done.stdout) == (build is archive)
    assert ("dated" in done.stdout) == (build not in (cards, sitemap))
    assert ("is stale" in done.stdout) == (build is dead_feed)


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ({}, "cannot read .*HTTP 404"),
        ({"/robots.txt": "User-agent: *\nDisallow: /"}, "forbidden by robots.txt"),
        ({"/": (302, {"Location": "https://other.test/"})}, "leads to another site"),
        ({"/": "<div id='app'></div><script src='/app.js'></script>"}, "JavaScript may build it"),
        ({"/": rows(lambda n: f"/files/{n}.pdf", NUMBERS)}, "lead to files or to other sites"),
        ({"/": rows(lambda n: f"/a/{n}.html", NUMBERS)}, r"are no articles \(HTTP 404\)"),
        ({"/": feed(lambda n: f"/a/{n}", "2020-06-01")}, "is stale"),
    ],
)
def test_it_says_why_it_cannot_and_writes_nothing(sites, tmp_path, pages, cause):
    sites.pages = {SITE + path: content for path, content in pages.items()}
    home = sites.home(tmp_path)
    with pytest.raises(RedianError, match=cause):
        raise command("sources", "add", "ql", f"{SITE}/", "--home", home.path).exception
    assert not list(home.rules.iterdir())
    assert all(url.startswith(SITE) for url in sites.hits())


@pytest.mark.parametrize(("name", "cause"), [("Sina", "already"), ("../a", "cannot name"), ("_common", "cannot name")])
def test_a_name_that_is_taken_or_unfit_is_refused_before_any_request(sites, tmp_path, name, cause):
    assert cause in str(command("sources", "add", name, SITE, "--home", sites.home(tmp_path).path).exception)
    assert not sites.requests


@pytest.mark.shared
def test_on_saved_lists():
    taken, right, wanted, found = map(sum, zip(*(counts(SHARED / "data/pages/lists", n) for n in PAGES), strict=True))
    assert right / taken >= 0.95
    assert found / wanted >= 0.9


@pytest.mark.parametrize(("listed", "is_asked"), [("qinglan", False), ("sina", True)])
def test_it_asks_for_a_change_of_crawl_sources_only_if_that_lacks_the_name(sites, tmp_path, listed, is_asked):
    sites.pages[f"{SITE}/feed"] = feed(lambda n: f"https://{SITE}/a/100{n}.html")
    sites.pages |= {f"{SITE}/a/100{n}.html": article(n, day()) for n in NUMBERS}
    home = sites.home(tmp_path, sources=[listed])
    done = command("sources", "add", "qinglan", f"https://{SITE}/feed", "--home", home.path)
    assert done.exit_code == 0, done.exception
    assert ("crawl.sources" in done.stdout) == is_asked
