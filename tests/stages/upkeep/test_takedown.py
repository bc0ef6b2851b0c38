"""After a takedown, no file of the home holds the article's words, wherever a kill or a race came in between."""

import io
import itertools
import json
from functools import lru_cache

import pyarrow.parquet as pq
import pytest

from redian.home import Home
from redian.ingest.import_files import import_files
from redian.ingest.source_crawl import crawl_source
from redian.stages.planner import build
from redian.stages.upkeep import takedown
from tests.ingest.crawl.sites import Sites, article, day, rule
from tests.ingest.kills import as_a_kill_leaves_it, before_each_write, killed_at
from tests.news import FOG, RAIL
from tests.support import sql

WORD = "麒麟瓜"
TEXT = f"{WORD}的种植户被指虚报产量，当事人已经提出异议，有关部门正在核实。"
TAKE_DOWN = b"take_down: [https://a.test/1, 'https://news.example/1?from=timeline']"
ROWS = [
    {"url": url, "title": text[:9], "text": text, "date": f"{day()} 00:00"}
    for url, text in {
        "http://news.example/1": TEXT,
        "http://news.example/2": FOG,
        "http://news.example/3": RAIL,
    }.items()
]


def holders(home):
    """The files that hold the word, in the storage and in this machine's part of the home."""
    local = {str(path): path.read_bytes() for path in home.storage.local.rglob("*") if path.is_file()}
    tops = ("lake", ".cache", "editions", "published", "state") if "://" in home.address else ()
    stored = {name: home.storage.get(name) for top in tops for name in home.storage.list(top)}
    return [name for name, content in (local | stored).items() if WORD.encode() in unpacked(content)]


def unpacked(content):
    return values_of(content) if content.startswith(b"PAR1") else content


@lru_cache(1000)  # A home is searched again and again, and most of its files have not changed.
def values_of(content):
    values = (value for row in pq.ParquetFile(io.BytesIO(content)).read().to_pylist() for value in row.values())
    return b" ".join(value if isinstance(value, bytes) else str(value).encode() for value in values)


def urls(home):
    return [url for (url,) in sql(home, "select url from articles order by url")]


@pytest.fixture
def sites():
    items = [(1, TEXT), (2, "别的新闻")]
    feed = "".join(f"<item><title>{text}</title><link>http://a.test/{n}</link></item>" for n, text in items)
    with Sites() as server:
        server.pages = {"a.test/list": (200, {"ETag": "1"}, f"<rss version='2.0'><channel>{feed}</channel></rss>")}
        server.pages |= {"a.test/1": article(WORD, day(), TEXT), "a.test/2": article(2, day())}
        yield server


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "news.json").write_text(json.dumps(ROWS))
    return path


@pytest.fixture(autouse=True)
def no_wait(monkeypatch):
    monkeypatch.setattr(takedown, "STILL_SECONDS", 0)


def fill(home, sites, file, tmp_path):
    """Crawled, imported, and imported once more by a process that was killed."""
    model = sites.home(tmp_path / "model", {"a": rule(listing={"format": "feed"})})
    for name in ("redian.yaml", "rules/a.yaml"):
        home.save(home.path / name, (model.path / name).read_bytes())
    crawl_source(home, "a", day())
    import_files(home, [file])
    with killed_at(home.storage, 0):
        import_files(home, [file])


@pytest.mark.slow
def test_no_file_keeps_a_word_and_no_crawl_or_import_brings_one_back(any_home, sites, file, tmp_path):
    fill(any_home, sites, file, tmp_path)
    build(any_home)
    before = " ".join(holders(any_home))
    assert all(place in before for place in (".scratch/", ".cache/sources/", "/links/", "/pages/", "/imports/"))
    any_home.save(any_home.corrections_file, TAKE_DOWN)
    build(any_home)
    assert holders(any_home) == []
    crawl_source(any_home, "a", day())
    import_files(any_home, [file])
    assert (holders(any_home), sites.hits()["a.test/1"]) == ([], 1)
    build(any_home)
    assert urls(any_home) == ["http://a.test/2", "http://news.example/2", "http://news.example/3"]
    assert sql(any_home, "select reason from rejects") == [("taken down",)] * 2
    assert not build(any_home).built.total()


def test_an_article_that_was_taken_down_before_it_came_is_never_stored(home, sites, file, tmp_path):
    home.save(home.corrections_file, TAKE_DOWN)
    fill(home, sites, file, tmp_path)
    assert (holders(home), sites.hits()["a.test/1"]) == ([], 0)
    build(home)
    assert sql(home, "select reason from rejects") == [("taken down",)] * 2


@pytest.mark.slow
def test_a_kill_at_any_step_is_made_good_by_the_next_build(home, sites, file, tmp_path):
    """One build leaves a copy of the home before every write until the batches are clean, and then every seventh."""

    def keep_a_copy():
        step = next(steps)
        if step % 7 == 0 or not home.storage.get(takedown.PURGED):
            killed[step] = Home(as_a_kill_leaves_it(home.path, tmp_path / str(step)))

    fill(home, sites, file, tmp_path)
    build(home)
    home.save(home.corrections_file, TAKE_DOWN)
    steps, killed = itertools.count(), {}
    with before_each_write(home.storage, keep_a_copy):
        build(home)
    assert holders(killed[0]) and len(killed) > 10
    for step, copy in (killed | {"no kill": home}).items():
        build(copy)
        assert (step, holders(copy), len(urls(copy))) == (step, [], 3)


@pytest.mark.parametrize("is_before", [True, False], ids=["before the purge", "after it"])
@pytest.mark.slow
def test_an_import_of_the_same_file_during_the_build_brings_nothing_back(home, file, monkeypatch, is_before):
    import_files(home, [file])
    build(home)
    home.save(home.corrections_file, TAKE_DOWN)
    purge = takedown.purge

    def with_an_import(current):
        monkeypatch.setattr(takedown, "purge", purge)
        steps = [lambda: import_files(home, [file]), lambda: purge(current)]
        return [step() for step in (steps if is_before else steps[::-1])][is_before]

    monkeypatch.setattr(takedown, "purge", with_an_import)
    build(home)
    assert (urls(home), holders(home)) == (["http://news.example/2", "http://news.example/3"], [])


def test_an_address_is_read_as_its_rule_rewrites_it_and_one_that_matches_nothing_is_named(sites, tmp_path, caplog):
    home = sites.home(tmp_path, {"a": rule(listing={"format": "feed"}, rewrite={r"\?.*": ""})})
    crawl_source(home, "a", day())
    home.save(home.corrections_file, b"take_down: ['http://a.test/1?pos=3', 'http://a.test/typo']")
    build(home)
    assert holders(home) == []
    assert ("typo matches no article" in caplog.text, "pos=3" in caplog.text) == (True, False)
