"""How long a search takes beside DuckDB's plain `contains` on the same texts.

    python -m bench.search HOME ../shared/data/news/bulk-*.parquet

Each is timed in a process that is already running, as in a notebook or Airflow's page, and as a new process.
A HOME that is not there first gets 30 days of 20,000 made articles. They are not clustered, which would take most of
the time and change no file that a search reads: the database that the matches are joined to has stories of three.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import duckdb

from bench.costs import REDIAN
from bench.made_news import Corpus, write_day
from redian.algorithms.search.matching import Matcher
from redian.core.processes import Pool
from redian.home import Home
from redian.lake import files
from redian.lake.tables import TEXTS
from redian.reads.filters import filter_of
from redian.reads.periods import ALL_DAYS
from redian.reads.reader import reading
from redian.reads.search import search
from redian.stages.analysis import search_index
from redian.stages.engine.build import Build
from redian.stages.making import Report, update
from tests.support import redian

PEERS_FILES = "plain_texts"
"""DuckDB scans files like the published `article_texts`. The lake's small row groups would slow it down."""
PEER = "import duckdb, sys; duckdb.execute(sys.argv[1]).fetchall()"


def has(word: str) -> str:
    return f"(contains(title, '{word}') or contains(text, '{word}'))"


QUERIES = {word: has(word) for word in ("长峰", "Tesla", "苏丹", "特斯拉", "中国")} | {
    "华为 手机 NOT 苹果": f"{has('华为')} and {has('手机')} and not {has('苹果')}"
}


def fill(home: Home, corpus: Corpus, days: int, size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for n, articles in zip(range(days), corpus.batches(size), strict=False):
            write_day(articles, date(2026, 6, 1) + timedelta(n), Path(folder, f"day{n}.parquet"))
        redian("import", *sorted(Path(folder).iterdir()), "--home", home.path)
    redian("build", "--until", "articles", "--home", home.path)
    with Pool(home.settings.workers) as pool:
        update(Build(home, pool=pool), search_index.STAGE, Report())
    (home.path / PEERS_FILES).mkdir()
    for day in home.lake.days(TEXTS):
        files.write_plain(home.path / PEERS_FILES / f"{day}.parquet", home.lake.read(TEXTS, day))
    with duckdb.connect(home.path / "redian.duckdb") as db:
        db.execute(f"""
            create table articles as
                select * exclude (replies), false as is_reprint, (row_number() over () // 3)::text as story_id
                from read_parquet('{home.path}/lake/articles/*/*.parquet');
            create table stories as select story_id, min(title) as headline from articles group by story_id;
            create table story_days as select story_id, day, min(title) as headline from articles group by all
        """)


def ours(home: Home, query: str) -> int:
    with reading(home) as reader:
        return len(search(reader, Matcher(query), ALL_DAYS, filter_of(reader, None, None, None, None)).arrow())


def theirs(sql: str) -> int:
    with duckdb.connect() as db:
        return len(db.execute(sql).fetchall())


def in_turns(repeats: int, *rivals: Callable[[], object]) -> list[tuple[float, object]]:
    """Return each rival's least time, and its answer."""

    def timed(rival: Callable[[], object]) -> tuple[float, object]:
        started, answer = time.perf_counter(), rival()
        return time.perf_counter() - started, answer

    runs = [list(map(timed, rivals)) for _ in range(repeats)]
    return [min(own, key=lambda run: run[0]) for own in zip(*runs, strict=True)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("home", type=Home)
    parser.add_argument("news", type=Path, nargs="*")
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--size", type=int, default=20_000)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    home = given.home
    if not home.has_lake():
        fill(home, Corpus.load(given.news), given.days, given.size)
    ours(home, "开始")  # This loads the tables of spellings.
    print("| Query | Articles | By `contains` | redian, s | DuckDB, s | Times as fast | As new processes |")
    print("|---" * 7 + "|")
    for query, condition in QUERIES.items():
        sql = f"select article_id from read_parquet('{home.path / PEERS_FILES}/*.parquet') where {condition}"
        commands = ([*REDIAN, "search", query, "--json", "--home", home.path], [sys.executable, "-c", PEER, sql])
        rivals = [partial(ours, home, query), partial(theirs, sql)]
        rivals += [partial(subprocess.check_output, command) for command in commands]
        (seconds, found), (peer, contained), (cold, _), (peer_cold, _) = in_turns(given.repeats, *rivals)
        figures = f"{seconds:.2f} | {peer:.2f} | {peer / seconds:.1f} | {peer_cold / cold:.1f}"
        print(f"| `{query}` | {found:,} | {contained:,} | {figures} |", flush=True)
