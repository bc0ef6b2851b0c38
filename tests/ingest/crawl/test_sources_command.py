import re
import shlex
from pathlib import Path

import pytest

from redian.errors import RedianError
from redian.user_files.rules import Listing, Rule
from tests.ingest.crawl.sites import LAYOUT, article, command, day, links, paragraphs, reset, rule
from tests.support import ROOT, redian, sql


def sources(home, *words):
    return command("sources", *words, "--home", home.path)


def test_list_shows_bundled_and_own_rules(sites, tmp_path):
    shown = sources(sites.home(tmp_path, {"a": rule(site="[b]青岚")}), "list").stdout
    assert re.search(r"^a +\[b\]青岚 +yes +no +home", shown, re.MULTILINE)
    assert re.search(r"^chinanews .* no +yes +bundled +one", shown, re.MULTILINE)


def test_check_shows_links_and_a_sample_and_stores_nothing(sites, tmp_path):
    sites.pages = {"a.test/list": links("/0", "/1", "/2"), "a.test/1": article("\x1b[2J", "2024-03-02 08:05")}
    home = sites.home(tmp_path, {"a": rule()})
    result = sources(home, "check")
    assert result.exit_code == 0
    for expected in ("a: ok", "http://a.test/list (links: 3)", "2024-03-02 08:05", paragraphs("\x1b[2J")[0]):
        assert expected in result.stdout
    assert "\x1b" not in result.stdout
    assert not (home.path / "lake").exists()


@pytest.mark.parametrize(
    ("content", "words", "fault"),
    [
        (rule(listing={"url": "http://a.test/moved"}), [], "http://a.test/moved: HTTP 404"),
        (rule(listing={"items": "//dd"}), [], "http://a.test/list: no links"),
        (rule(article_urls="shtml"), [], "no link fits `hosts` and `article_urls`"),
        (rule(layouts=[LAYOUT | {"body": "//main"}]), [], "http://a.test/1: no layout matched"),
        (rule(visit_first="http://a.test/"), [], "http://a.test/: HTTP 404"),
        (rule(), ["--day", "2024-03-02"], "none of its lists serves 2024-03-02"),
    ],
)
def test_check_says_what_failed(sites, tmp_path, content, words, fault):
    sites.pages = {"a.test/list": links("/1"), "a.test/1": article(1, day())}
    result = sources(sites.home(tmp_path, {"a": content}), "check", "a", *words)
    assert fault in result.stdout
    assert isinstance(result.exception, RedianError)


def test_check_of_the_bundled_rules_fails_clearly_when_nothing_answers(sites, tmp_path):
    sites.before = lambda handler: reset
    done = redian("sources", "check", "--home", sites.home(tmp_path, retries=0).path, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("error: 12 of 12 sources failed the check: cctv, chinanews")
    assert "https://news.sohu.com/: connection broken (robots.txt)" in done.stdout


def test_a_bad_rule_file_is_one_line_with_the_file_and_the_field(sites, tmp_path):
    home = sites.home(tmp_path, {"a": rule(listing={"max_pages": 0})})
    done = redian("sources", "list", "--home", home.path, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith(f"error: {home.rules / 'a.yaml'}: lists.0.max_pages: ")


@pytest.mark.slow
def test_the_walk_through_works_as_written(sites, tmp_path, monkeypatch):
    """The page's HTML is served, its YAML is saved, and its commands must print what it shows."""
    text = (ROOT / "docs" / "adding-a-source.md").read_text()
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    home, commands = sites.home(tmp_path / "data"), 0
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("REDIAN_HOME", raising=False)
    for language, content in blocks:
        first, _, rest = content.partition("\n")
        if language == "html":
            sites.pages[re.search(r"https://(\S+)", first)[1]] = rest
        elif language == "yaml":
            (tmp_path / Path(first.removeprefix("# "))).write_text(rest)
        elif language == "console":
            requests = len(sites.requests)
            done = command(*shlex.split(first)[2:])
            assert done.exit_code == 0
            assert not rest or re.sub(r"\d+ days old", "2 hours old", done.stdout) == rest
            assert "build" not in first or len(sites.requests) == requests
            commands += 1
    assert commands == 4
    assert sql(home, "select source, title from articles") == [("qinglan", "青岚至云溪高铁开通")]


def test_the_reference_names_every_field():
    text = (ROOT / "docs" / "sources.md").read_text()
    assert [name for name in {**Rule.model_fields, **Listing.model_fields} if f"`{name}`" not in text] == []
