"""`redian run` and `redian crawl`, on the demo sites."""

import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from datetime import timedelta

import pytest

from redian.cli.demo.home import open_demo, yesterday
from redian.cli.demo.server import DemoServer
from redian.home import Home
from tests.cli.demo.written import ANCHOR, WRITTEN
from tests.support import ROOT, redian, redian_process, sql


@pytest.fixture
def served(home):
    """A demo home whose sites are up, so that commands without --demo crawl them."""
    server = DemoServer(yesterday())
    with server.in_background():
        yield open_demo(home.path, yesterday(), server.server_port).home


def story_of(url):
    article = WRITTEN[url]
    return url if article.story == "one-offs" else article.story


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.xdist_group("demo")
def test_the_example_notebook_runs_on_the_demo_and_draws_its_plots(whole_demo, monkeypatch):
    import nbformat
    from nbclient import NotebookClient

    monkeypatch.setenv("REDIAN_HOME", whole_demo[0].address)
    notebook = NotebookClient(nbformat.read(ROOT / "examples/explore.ipynb", 4), timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 4
    assert not any("Empty DataFrame" in str(output) for output in outputs)


@pytest.mark.slow
@pytest.mark.browser
@pytest.mark.xdist_group("demo")
def test_the_demo_publishes_the_news_as_it_was_written(whole_demo):
    home, output = whole_demo
    stored = f"select article_id, text from read_parquet('{home.lake.root}/texts/*/*.parquet')"
    rows = sql(home, f"select url, title, published_at, text from articles join ({stored}) using (article_id)")
    assert {url: rest for url, *rest in rows} == {
        url: [article.title, article.published_at, "\n".join(article.paragraphs)] for url, article in WRITTEN.items()
    }

    is_reprint = dict(sql(home, "select url, is_reprint from articles"))
    assert is_reprint == {
        url: article.paragraphs[0].startswith(f"据{article.credit}") for url, article in WRITTEN.items()
    }

    found, written = defaultdict(set), defaultdict(set)
    # A round-up may stand alone or lie in one of its stories.
    for url, story_id in sql(home, "select url, story_id from articles where genre <> 'roundup'"):
        found[story_id].add(url)
        written[story_of(url)].add(url)
    assert sorted(map(sorted, found.values())) == sorted(map(sorted, written.values()))

    topics = Counter(day for (day,) in sql(home, "select day from hot_daily"))
    assert len(topics) == 8 and min(topics.values()) >= 6
    assert sql(home, "select min(source_count) from hot_daily where rank <= 3") >= [(2,)]
    assert "2025-06-08" in output and "2025-W23" in output and "汐江大桥" in output


@pytest.mark.slow
def test_by_default_it_crawls_today_and_yesterday_until_that_is_complete(served):
    for _ in range(2):
        redian("run", "--home", served.path, "--source", "linxi")
    crawled = sql(served, f"select day from read_parquet('{served.lake.root}/crawls/*/*.parquet') order by day")
    today = yesterday() + timedelta(1)
    assert crawled == [(yesterday(),), (today,), (today,)]


@pytest.mark.slow
def test_crawl_stores_pages_and_leaves_the_rest_to_build(served):
    done = redian("crawl", "--home", served.path, "--day", yesterday(), "--source", "jichuan")
    assert re.search(r"jichuan +3 pages fetched", done.stderr)
    assert not served.database.exists()
    redian("build", "--home", served.path)
    assert sql(served, "select count(*) from articles") == [(3,)]


@pytest.mark.slow
def test_it_publishes_and_then_fails_when_most_sources_did(served):
    for name in ("jichuan", "wangyu"):
        rule = served.rules / f"{name}.yaml"
        rule.write_text(rule.read_text("utf-8").replace(".example/", ".example/moved/"), "utf-8")
    sources = [f"--source={name}" for name in ("linxi", "jichuan", "wangyu")]
    done = redian("run", "--home", served.path, "--day", yesterday(), *sources, check=False)
    assert done.returncode == 1
    assert f"error: most sources failed for {yesterday()}" in done.stderr
    assert "汐江大桥" in done.stdout
    assert sql(served, "select distinct source from articles") == [("linxi",)]


@pytest.mark.slow
def test_it_applies_retention(served):
    served.settings_file.write_text(served.settings_file.read_text() + "  keep_pages_days: 30\n")
    words = ("--home", served.path, "--day", yesterday(), "--source", "jichuan")
    redian("crawl", *words)
    for batch in served.lake.root.glob("pages/*/*.parquet"):
        batch.rename(batch.with_name(f"2020{batch.name[4:]}"))  # A batch's name is the time of its writing.
    redian("run", *words)
    assert sql(served, f"select count(*), count(body) from '{served.lake.root}/pages/*/*.parquet'") == [(3, 0)]
    assert sql(served, "select count(*) from articles") == [(3,)]


@pytest.mark.slow
def test_the_demo_ignores_the_real_home_and_needs_no_browser(tmp_path):
    environment = {**os.environ, "REDIAN_HOME": str(tmp_path / "real"), "PATH": ""}
    done = redian_process("run", "--demo", "--day", yesterday(), cwd=tmp_path, env=environment)
    assert [path.name for path in tmp_path.iterdir()] == ["data-demo"]
    assert "chromium" in done.stderr.lower()
    assert sql(Home(tmp_path / "data-demo"), "select count(distinct source) from articles") == [(4,)]


@pytest.mark.slow
def test_redian_demo_serves_the_sites_to_other_commands(home):
    with DemoServer(ANCHOR) as probe:
        open_demo(home.path, ANCHOR, probe.server_port)
    command = [sys.executable, "-m", "redian", "demo", "--home", home.path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any(line.startswith("Serving") for line in server.stderr)
            assert "ok" in redian("crawl", "--home", home.path, "--day", ANCHOR, "--source", "wangyu").stderr
            assert "cannot serve the demo sites" in redian("demo", "--home", home.path, check=False).stderr
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--from 2025-06-01", "both --from and --to"),
        ("--day 2025-06-01 --from 2025-06-01 --to 2025-06-02", "either --day"),
        ("--from 2025-06-02 --to 2025-06-01", "is later than"),
        ("--from 1025-06-01 --to 2025-06-01", "more than 1000 days"),
        ("--day 06/01", "is not a day"),
        ("--day 2999-01-01", "has not begun"),
        ("--source nobody", "no source named 'nobody'"),
        ("--anchor 2025-06-01", "goes with --demo"),
    ],
)
@pytest.mark.slow
def test_a_bad_request_is_refused_in_one_line(served, words, message):
    done = redian("run", "--home", served.path, *words.split(), check=False)
    assert done.returncode == 1
    assert message in done.stderr and done.stderr.count("\n") == 1
