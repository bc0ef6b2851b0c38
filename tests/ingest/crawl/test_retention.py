import pyarrow.parquet as pq
import pytest
import yaml

from redian.home import Home
from redian.ingest.source_crawl import crawl_source
from redian.lake.crawls import PAGES
from redian.stages.planner import build
from redian.stages.upkeep.retention import expire_pages
from tests.ingest.crawl.sites import LAYOUT, article, day, links, outcomes, paragraphs, reasons, rule
from tests.support import published

LISTING = {"url": "http://a.test/{day}", "title": "."}


@pytest.fixture
def crawled(sites, tmp_path):
    sites.pages = {f"a.test/{day(ago)}": links("/1") + "<a href='/2'>第2号报道</a>" for ago in (1, 2)}
    sites.pages |= {f"a.test/{n}": article(n, day(1)) for n in (1, 2)}
    home = sites.home(tmp_path, {"a": rule(listing=LISTING)}, keep_pages_days=30)
    crawl_source(home, "a", day(1))
    return home


def bodies(home):
    return home.lake.read_many(PAGES, home.lake.names(PAGES))["body"].drop_null().to_pylist()


def test_only_old_batches_that_were_extracted_expire(crawled):
    assert expire_pages(crawled, day(-40)) == 0
    build(crawled, until="extract")
    assert (expire_pages(crawled, day(-20)), len(bodies(crawled))) == (0, 2)
    assert (expire_pages(crawled, day(-40)), bodies(crawled)) == (1, [])
    assert expire_pages(crawled, day(-40)) == 0


@pytest.mark.slow
def test_after_retention_no_table_changes_even_with_another_rule(crawled):
    build(crawled)
    before = published(crawled)
    expire_pages(crawled, day(-40))
    (crawled.rules / "a.yaml").write_text(yaml.safe_dump(rule(layouts=[LAYOUT | {"title": "//p[1]"}])))
    assert not +build(Home(crawled.path)).built
    assert published(crawled) == before
    assert len(before["articles"]) == 2


def test_an_expired_page_is_fetched_again_only_for_an_earlier_day(sites, crawled):
    build(crawled, until="extract")
    expire_pages(crawled, day(-40))
    assert [crawl_source(crawled, "a", day(ago)).fetched for ago in (1, 2)] == [0, 2]


@pytest.mark.parametrize("is_expired", [False, True])
def test_a_purged_page_leaves_no_word_and_is_never_fetched_again(sites, crawled, is_expired):
    build(crawled, until="extract")
    if is_expired:
        expire_pages(crawled, day(-40))
    crawled.corrections_file.write_text("take_down: [http://a.test/2]")
    build(crawled, until="articles")
    crawl_source(crawled, "a", day(2))
    assert reasons(crawled) == {"a.test/1": None, "a.test/2": "taken down"}
    assert outcomes(crawled)["a.test/1"]["text"].split("\n") == paragraphs(1)
    assert sites.hits()["a.test/2"] == 1
    rows = [row for path in crawled.lake.root.rglob("*.parquet") for row in pq.ParquetFile(path).read().to_pylist()]
    text = " ".join(v.decode() if isinstance(v, bytes) else str(v) for row in rows for v in row.values())
    assert ("第1号报道" in text, "第2号报道" in text, paragraphs(2)[0] in text) == (True, False, False)
