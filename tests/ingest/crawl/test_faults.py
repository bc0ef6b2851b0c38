"""One fault stays one fault: a broken rule fails its own source, and a page that breaks the code is a reject."""

import pytest

from redian.ingest.crawl.sources import rule_named, rules_of, source_names
from redian.ingest.source_crawl import crawl_source
from redian.stages.planner import build
from redian.stages.upkeep.retention import expire_pages
from tests.ingest.crawl.sites import LAYOUT, article, command, day, links, outcomes, reasons, rule
from tests.support import sql


@pytest.fixture
def home(sites, tmp_path):
    for host in ("a.test", "b.test"):
        sites.pages |= {f"{host}/list": links("/1"), f"{host}/1": article(host, day())}
    rules = {"a": rule(listing={"items": "//li"}, layouts=[LAYOUT | {"drop": "//p[3]"}]), "b": rule("b.test")}
    return sites.home(tmp_path, rules, keep_pages_days=1)


def misspell(home):
    path = home.rules / "a.yaml"
    path.write_text(path.read_text().replace("items:", "itmes:"))


@pytest.mark.slow
def test_a_broken_rule_fails_its_source_alone_and_leaves_its_articles(sites, home):
    assert command("run", "--day", day(), "--home", home.path).exit_code == 0
    stored = outcomes(home)["a.test/1"]
    misspell(home)
    sites.pages |= {"b.test/list": links("/2"), "b.test/2": article(2, day())}
    done = command("run", "--day", day(), "--home", home.path)
    assert done.exit_code == 0
    assert "a.yaml: lists.0.itmes: unknown key" in done.stderr
    assert sql(home, "select source, status from source_health order by all") == [("a", "failed"), ("b", "ok")]
    assert outcomes(home)["a.test/1"] == stored
    assert sql(home, "select count(*) from articles where source = 'b'") == [(2,)]


def test_pages_that_were_stored_before_a_rule_broke_are_kept_for_the_mended_rule(home):
    crawl_source(home, "a", day())
    whole = (home.rules / "a.yaml").read_text()
    misspell(home)
    build(home, until="articles")
    assert expire_pages(home, day(-5)) == 0
    (home.rules / "a.yaml").write_text(whole)
    assert outcomes(home)["a.test/1"]["text"].count("\n") == 1


@pytest.mark.parametrize("content", [b"hosts: [", b"\xff\xfe\xfd", b"- a list", b"", b"lists: 3"])
def test_a_broken_rule_is_listed_as_a_source_and_its_crawl_names_the_file(sites, tmp_path, content):
    home = sites.home(tmp_path)
    (home.rules / "sina.yaml").write_bytes(content)
    assert "sina" in source_names(home)
    assert not rule_named(rules_of(home), "sina").render
    result = crawl_source(home, "sina", day())
    assert result.has_failed
    assert result.message.startswith(str(home.rules / "sina.yaml"))
    assert not sites.requests


@pytest.mark.parametrize(
    "function",
    ["algorithms.extraction.extract.match_layouts", "ingest.extractor.Extractor._date", "ingest.crawl.pages.next_page"],
)
def test_an_unforeseen_exception_on_a_page_is_a_reject(home, monkeypatch, function):
    crawl_source(home, "b", day())
    build(home, until="articles")
    monkeypatch.setattr(f"redian.{function}", lambda *_: [][0])
    crawl_source(home, "a", day())
    assert reasons(home) == {"a.test/1": "unexpected IndexError", "b.test/1": None}
