"""Every bundled rule, from list to published article on a stand-in, and on real saved pages where there are any."""

import gzip
import json
import re
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

from redian.algorithms.extraction.extract import extract
from redian.core.bundled import INCLUDE
from redian.core.days import start_of
from redian.errors import RedianError
from redian.ingest.crawl.discover import Discovery
from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.sources import source_names
from redian.ingest.source_crawl import crawl_sources
from redian.lake.storage import storage_at
from redian.stages.planner import build
from redian.user_files.rules import load_rules, source_for
from redian.user_files.settings import CrawlSettings
from tests.ingest.crawl.sites import ZONE, Sites, command, day, outcomes, paragraphs
from tests.support import SHARED, sql

RULES = {name: rule for name, rule in load_rules(INCLUDE / "rules").items() if not rule.board}
STAND_INS = yaml.safe_load(Path(__file__).with_name("bundled_sites.yaml").read_text())
DAY = day(1)
TIME = start_of(DAY, ZONE).replace(hour=8, minute=5)
SAVED = SHARED / "data" / "pages"
WITHOUT_A_LAYOUT = {"netease": {"gne-163-9.html.gz"}}
"""The saved pages that no layout of their rule fits. Any other page that falls back is a failure."""


def title(source):
    return f"青岚市发布第{list(RULES).index(source)}号便民措施"


def answer(source, template, long_delay=0):
    lead, *rest = (f"<p>{text}</p>" for text in paragraphs(source))
    values = {
        "title": title(source),
        "lead": lead,
        "rest": "".join(rest),
        "body": "".join([lead, *rest]),
        "bare_body": "<br><br>".join(paragraphs(source)),
        "long_delay": str(long_delay),
        "date": str(DAY),
        "month": f"{DAY:%Y%m}",
        "day": f"{DAY:%d}",
        "noise": "这一行不属于正文，只有这个网站的规则认得它。",
        "credit": "云溪日报",
        "time": f"{TIME:%F %R}",
        "short_time": f"{TIME.month}-{TIME.day} {TIME:%R}",
        "chinese_time": f"{TIME:%Y年%m月%d日 %R}",
        "epoch": str(int(TIME.timestamp())),
        "day_start": str(int(start_of(DAY, ZONE).timestamp())),
    }
    return re.sub(r"@(\w+)@", lambda found: values[found[1]], template)


def url_of(source):
    return answer(source, STAND_INS[source]["url"])


def serve(sites, long_delay=0):
    for source, site in STAND_INS.items():
        page = {site.get("served_at") or site["url"].partition("://")[2]: site["page"]}
        for address, template in (site["lists"] | page).items():
            body = answer(source, template, long_delay).encode(site.get("encoding", "utf-8"))
            sites.pages[answer(source, address)] = (200, {"Content-Type": "text/html"}, body)

    def by_start(handler):
        starts = [start for start in sites.pages if handler.url.startswith(start) and "robots" not in handler.url]
        return sites.pages[max(starts, key=len)] if starts else None

    sites.before = by_start


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with Sites() as sites:
        serve(sites)
        home = sites.home(
            tmp_path_factory.mktemp("home"), groups=sorted({rule.group for rule in RULES.values()} - {None})
        )
        results = crawl_sources(home, source_names(home), [DAY])
    build(home)
    return home, {result.source: result for result in results}, outcomes(home)


@pytest.mark.slow
@pytest.mark.parametrize("source", RULES)
def test_from_list_to_published_article(crawled, source):
    (home, results, records), site = crawled, STAND_INS[source]
    assert (results[source].status, results[source].links_found) == ("ok", 1)
    published = sql(home, "select url, title, published_at, time_is_known from articles where source = ?", source)
    time = (start_of(DAY, ZONE), False) if site.get("has_no_hour") else (TIME, True)
    assert published == [(url_of(source), title(source), *time)]
    record = records[url_of(source).partition("://")[2]]
    assert (record["extractor"], record["text"].split("\n")) == ("rule", paragraphs(source))
    assert record["credited_source"] == ("云溪日报" if "@credit@" in site["page"] else None)
    assert record["channel_category"] == site.get("category")


def test_an_upgrade_crawls_no_new_site_until_its_group_is_named(sites, tmp_path):
    released = "cctv chinanews guancha huanqiu ifeng netease people sina sohu tencent thepaper xinhua"
    assert source_names(sites.home(tmp_path)) == released.split()
    assert source_names(sites.home(tmp_path, sources=["sina"], groups=["taiwan"])) == ["sina", "cna", "pts", "udn"]
    with pytest.raises(RedianError, match=r"no group named 'sport'; the groups are boards, epapers, finance"):
        source_names(sites.home(tmp_path, groups=["sport"]))


def links_of(sites, tmp_path, source, listing):
    with Fetcher(RULES[source], CrawlSettings(**sites.settings()), storage_at(tmp_path)) as fetcher:
        return {
            url: link for reading in Discovery(fetcher, DAY, ZONE).read(listing) for url, link in reading.links.items()
        }


@pytest.mark.parametrize("source", RULES)
def test_each_list_finds_the_article_by_itself(sites, tmp_path, source):
    serve(sites)
    site = STAND_INS[source]
    for listing in RULES[source].lists[site.get("lists_without_it", 0) :]:
        assert list(links_of(sites, tmp_path, source, listing)) == [url_of(source)]


@pytest.mark.shared
@pytest.mark.parametrize(
    ("source", "number", "file", "least", "is_timed"),
    [
        ("cctv", 0, "lists-cctv-news_1-2020.jsonp", 50, True),
        ("ifeng", 0, "lists-ifeng-index-2019.html", 20, True),
        ("netease", 1, "gerapy-netease_international_news.html", 100, False),
        ("netease", 1, "gne-list-163-1.html", 30, False),
        ("sohu", 0, "lists-ogs-sohu.html", 200, False),
    ],
)
def test_on_saved_lists(sites, tmp_path, source, number, file, least, is_timed):
    sites.before = lambda handler: gzip.decompress((SAVED / "lists" / f"{file}.gz").read_bytes())
    links = links_of(sites, tmp_path, source, RULES[source].lists[number])
    assert len(links) >= least
    assert all(bool(link.listed_at) == is_timed for link in links.values())


def overlap(expected, found):
    """F1 of character 4-grams."""
    texts = ("".join(text.split()) for text in (expected, found))
    a, b = (Counter(text[n : n + 4] for n in range(len(text) - 3)) for text in texts)
    return 2 * (a & b).total() / (a.total() + b.total())


@pytest.mark.shared
@pytest.mark.parametrize(
    "source", [name for name, rule in RULES.items() if re.match("(one )?saved article", rule.checked_against)]
)
def test_on_saved_articles(source):
    fell_back, checked = set(), 0
    for folder in (SAVED / "portals", SAVED / "articles"):
        for gold in map(json.loads, (folder / "gold.jsonl").read_text().splitlines()):
            url = gold["url"] or ("https://www.chinanews.com/" if "china_news" in gold["file"] else "")
            if source_for(RULES, url) != source:
                continue
            body = gzip.decompress((folder / gold["file"]).read_bytes())
            found = extract(body, url=url, fetched_at=datetime.now(UTC), zone=ZONE, layouts=RULES[source].layouts)
            if found.extractor != "rule":
                fell_back.add(gold["file"])
            # Where nobody labelled the text, the generic extractor is a witness that knows nothing of the rule.
            expected = gold.get("text") or extract(body, url=url, fetched_at=datetime.now(UTC), zone=ZONE).text
            assert overlap(expected, found.text) >= 0.85, gold["file"]
            checked += found.extractor == "rule"
            if gold.get("title"):
                assert found.title.split() == gold["title"].split()
            if gold.get("published_at"):
                assert found.published_at.isoformat().startswith(gold["published_at"])
    assert fell_back == WITHOUT_A_LAYOUT.get(source, set())
    assert checked, "the rule matches no saved page"


@pytest.mark.slow
def test_a_first_run_ranks_in_spite_of_a_long_delay(sites, tmp_path):
    """bench/first_run.py does the same with the default rate and wait."""
    serve(sites, long_delay=120)
    done = command("run", "--home", sites.home(tmp_path, max_wait_seconds=0).path)
    assert done.exit_code == 0
    assert re.search(r"^people .*: slow$", done.stderr, re.MULTILINE)
    assert done.stdout.startswith(f"热点 {DAY}")  # Today has no news yet, so yesterday is shown.
    assert "便民措施" in done.stdout
    assert [url for url in sites.hits() if url.startswith("www.sohu.com")] == []
