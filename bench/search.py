"""How long `redian search` takes beside DuckDB's plain `contains` on the same files, each as a new process.

    python -m bench.search HOME ../shared/data/news/bulk-*.parquet

A HOME that is not there first gets 30 days of 20,000 made articles. They are not clustered, which would take most of
the time and change no file that a search scans: the database that the matches are joined to has stories of three.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

import duckdb

from bench.made_news import Corpus, write_day
from tests.support import redian

FILES = "lake/articles/*/*.parquet"
PEER = """
import duckdb, sys
print(len(duckdb.execute(f"select article_id from read_parquet(?) where {sys.argv[2]}", [sys.argv[1]]).fetchall()))
"""


def has(word: str) -> str:
    return f"(contains(title, '{word}') or contains(text, '{word}'))"


QUERIES = {
    "特斯拉": has("特斯拉"),
    "苏丹": has("苏丹"),
    "Tesla": has("Tesla"),
    "特斯拉 OR Tesla OR 比亚迪": f"{has('特斯拉')} or {has('Tesla')} or {has('比亚迪')}",
    "华为 手机 NOT 苹果": f"{has('华为')} and {has('手机')} and not {has('苹果')}",
    "中国": has("中国"),
}


def fill(home: Path, corpus: Corpus, days: int, size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for n, articles in zip(range(days), corpus.batches(size), strict=False):
            write_day(articles, date(2026, 6, 1) + timedelta(n), Path(folder, f"day{n}.parquet"))
        redian("import", *sorted(Path(folder).iterdir()), "--home", home)
    redian("build", "--until", "articles", "--home", home)
    with duckdb.connect(home / "redian.duckdb") as db:
        db.execute(f"""
            create table articles as
                select * exclude (text, replies), false as is_reprint, (row_number() over () // 3)::text as story_id
                from read_parquet('{home}/{FILES}');
            create table stories as select story_id, min(title) as headline from articles group by story_id;
            create table story_days as select story_id, day, min(title) as headline from articles group by all
        """)


def timed(*arguments: object) -> tuple[float, bytes]:
    started = time.perf_counter()
    output = subprocess.check_output([sys.executable, *map(str, arguments)])
    return time.perf_counter() - started, output


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("home", type=Path)
    parser.add_argument("news", type=Path, nargs="*")
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--size", type=int, default=20_000)
    parser.add_argument("--repeats", type=int, default=3)
    given = parser.parse_args()
    if not given.home.exists():
        fill(given.home, Corpus.load(given.news), given.days, given.size)
    print("| Query | Articles | By `contains` | redian, s | DuckDB, s | Ratio |\n|---|---|---|---|---|---|")
    for query, condition in QUERIES.items():
        ours = ("-m", "redian", "search", query, "--json", "--home", given.home)
        peer = ("-c", PEER, given.home / FILES, condition)
        runs = [(timed(*ours), timed(*peer)) for _ in range(given.repeats)]
        (seconds, rows), (peer_seconds, count) = map(min, zip(*runs, strict=True))
        figures = f"{seconds:.1f} | {peer_seconds:.1f} | {seconds / peer_seconds:.2f}"
        print(f"| `{query}` | {len(json.loads(rows)):,} | {int(count.split()[-1]):,} | {figures} |", flush=True)
