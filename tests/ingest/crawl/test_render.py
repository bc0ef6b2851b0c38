import psutil
import pytest

from redian.algorithms.extraction.boxes import ATTRIBUTE
from redian.ingest.crawl import render
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.response import FetchError
from redian.ingest.source_crawl import crawl_source, crawl_sources
from redian.lake.storage import storage_at
from redian.user_files.rules import Render, Rule
from redian.user_files.settings import CrawlSettings
from tests.ingest.crawl.sites import Sites, article, day, links, outcomes, paragraphs, rule, stall

pytestmark = pytest.mark.slow

READY = Render(wait_for="//*[@id='body']")
SHELL = """<style>@font-face {{font-family: x; src: url(/font)}} * {{font-family: x}}</style>
<img src="/picture"><script src="http://{outsider}/script.js"></script><div id="app">载入中</div>
<script>setTimeout(() => fetch("{data}").then(r => r.text()).then(html => app.innerHTML = html), 100)</script>"""


def shell(data, outsider="b.test"):
    return SHELL.format(data=data, outsider=outsider)


@pytest.fixture
def chromes():
    """Lists the browsers' processes that this test has started. The browser of the page's tests may be there too."""
    earlier = psutil.Process().children()

    def running():
        started = [child for child in psutil.Process().children() if child not in earlier]
        family = [member for child in started for member in (child, *child.children(recursive=True))]
        return [member for member in family if "chrom" in member.name() and member.status() != "zombie"]

    return running


def open_fetcher(tmp_path, hosts=("a.test",), **settings):
    return Fetcher(Rule(hosts=hosts), CrawlSettings(**settings), storage_at(tmp_path))


@pytest.mark.browser
def test_a_site_built_by_javascript_behind_a_cookie_is_crawled_with_one_browser(sites, tmp_path, chromes):
    def guarded(page):
        return lambda handler: page if handler.headers["Cookie"] == "seen=1" else 403

    sites.pages = {
        "a.test/": (200, {"Set-Cookie": "seen=1", "Content-Type": "text/html"}, "<p>首页</p>"),
        "a.test/list": guarded(shell("/data/list")),
        "a.test/data/list": links("/1", "/2", "/gone"),
        **{f"a.test/{n}": guarded(shell(f"/data/{n}")) for n in (1, 2)},
        **{f"a.test/data/{n}": article(n, day()) for n in (1, 2)},
    }
    listing = {"render": {"wait_for": "//li"}}
    home = sites.home(tmp_path, {"a": rule(listing=listing, render=dict(READY), visit_first="http://a.test/")})
    assert crawl_source(home, "a", day()).fetched == 2
    records = outcomes(home)
    assert [records[f"a.test/{n}"]["text"].split("\n") for n in (1, 2)] == [paragraphs(1), paragraphs(2)]
    assert records["a.test/gone"]["reject_reason"] == "HTTP 404"
    assert sites.hits()["a.test/"] == 2  # Once plainly, and once for each Chrome that was started.
    assert not {"a.test/picture", "a.test/font", "b.test/script.js"} & set(sites.hits())
    assert all(request.headers["User-Agent"].startswith("redian/") for request in sites.requests)
    assert not chromes()


@pytest.mark.browser
def test_chrome_gets_over_faults_and_a_crash(sites, tmp_path, chromes):
    sites.pages = {
        "a.test/1": shell("/data"),
        "a.test/data": article(1),
        "a.test/never": "<p>载入中</p>",
        "a.test/away": (302, {"Location": "http://b.test/"}),
        "a.test/stalls": stall,
    }
    with open_fetcher(tmp_path, **sites.settings(timeout_seconds=3, retries=1)) as fetcher:
        assert ATTRIBUTE.encode() in fetcher.fetch("http://a.test/1", render=READY).body
        for process in chromes():
            process.kill()
        assert paragraphs(1)[0].encode() in fetcher.fetch("http://a.test/1", render=READY).body
        fetcher.settings = fetcher.settings.model_copy(update={"retries": 0})
        for path, reason in {"never": "never matched", "away": "could not load", "stalls": "timed out"}.items():
            with pytest.raises(FetchError, match=reason):
                fetcher.fetch(f"http://a.test/{path}", render=READY)
    assert not any(url.startswith("b.test") for url in sites.hits())


@pytest.mark.browser
def test_without_a_host_map_chrome_reaches_only_the_rules_hosts(sites, tmp_path):
    port = sites.server_port
    sites.pages = {f"localhost:{port}/1": shell("/data", sites.address), f"localhost:{port}/data": article(1)}
    with open_fetcher(tmp_path, ["localhost"], requests_per_second=100) as fetcher:
        assert paragraphs(1)[0].encode() in fetcher.fetch(f"http://localhost:{port}/1", render=READY).body
    assert all(url.startswith("localhost") for url in sites.hits())


@pytest.mark.browser
def test_chrome_sends_only_the_rules_hosts_to_a_proxy(tmp_path):
    with Sites() as proxy, open_fetcher(tmp_path, proxy=f"http://{proxy.address}", requests_per_second=100) as fetcher:
        proxy.pages = {"http://a.test/1": shell("/data"), "http://a.test/data": article(1)}
        assert paragraphs(1)[0].encode() in fetcher.fetch("http://a.test/1", render=READY).body
        assert all(url.startswith("http://a.test/") for url in proxy.hits())


def test_without_a_browser_that_source_fails_with_advice_and_the_others_go_on(sites, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    sites.before = lambda handler: links("/1") if handler.path == "/list" else article(1, day())
    home = sites.home(tmp_path, {"a": rule(render=dict(READY)), "b": rule("b.test")})
    needy, plain = crawl_sources(home, ["a", "b"], [day()])
    assert (needy.status, plain.status) == ("failed", "ok")
    assert "apt install chromium chromium-driver" in needy.message


def test_chrome_is_found_among_the_applications_of_macos(tmp_path, monkeypatch):
    program = tmp_path / "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    program.parent.mkdir(parents=True)
    program.touch(0o755)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(render, "_MAC_FOLDERS", render._MAC_FOLDERS[1:])
    assert render.find_browser() == str(program)
