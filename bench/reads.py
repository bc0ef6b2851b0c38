"""How long an open reader takes for a ranking or a story, beside the plain DuckDB query for the same DataFrame.

    python -m bench.reads HOME ../shared/data/news/bulk-*.parquet

A HOME that is not there gets a database of 30 days of 20,000 made articles. Only `--built` of those days go through the
pipeline, and the others repeat them under new ids, which gives tables of the same size in a fraction of the time.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from statistics import median

import duckdb
import pandas as pd

import redian
from bench.made_news import Corpus, write_day
from redian.home import Home
from tests import support

READS = {
    "A day's ranking": ("hot", "days", "from hot_daily where day = ? order by rank"),
    "A story": ("story", "stories", "from stories where story_id = ?"),
    "A story's articles": (
        "articles",
        "stories",
        "select * exclude (simhash) from articles where story_id = ? "
        "order by day, not time_is_known, published_at, article_id",
    ),
}
"""For each read: the reader's method, what it is asked for, and the plain query."""


def fill(home: Path, corpus: Corpus, days: int, built: int, size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        few = Home(Path(folder, "home"))
        files = [
            write_day(articles, date(2026, 6, 1) + timedelta(n), Path(folder, f"day{n}.parquet"))
            for n, articles in zip(range(built), corpus.batches(size), strict=False)
        ]
        support.redian("import", *files, "--home", few.path)
        support.redian("build", "--home", few.path)
        home.mkdir(parents=True)
        with duckdb.connect(Home(home).database) as db:
            db.execute(f"attach '{few.database}' as few (read_only)")
            for (table,) in support.sql(few, "show tables"):
                columns = [
                    _repeated(name, kind, built) for name, kind, *_ in db.execute(f"describe few.{table}").fetchall()
                ]
                rows = (
                    f"select {', '.join(columns)} from few.{table} t, range({days // built}) r(n) order by n, t.rowid"
                )
                db.execute(f"create table {table} as {rows}")


def _repeated(name: str, kind: str, step: int) -> str:
    """Return a column of the `n`th copy: a day moves on, and an id becomes another of the same form."""
    column = f't."{name}"'
    if kind == "DATE":
        column = f"{column} + (n * {step})::int"
    elif name.endswith("_id"):
        column = f"md5({column} || n)[:16]"
    return f'{column} as "{name}"'


def timed(read: Callable[..., pd.DataFrame], *arguments: object) -> tuple[float, pd.DataFrame]:
    started = time.perf_counter()
    frame = read(*arguments)
    return time.perf_counter() - started, frame


def compare(home: Home, repeats: int) -> None:
    chance = random.Random(0)
    with redian.open(home.address) as news, duckdb.connect() as plain:
        plain.execute(f"attach '{home.database}' as published (read_only); use published")
        plain.execute("set TimeZone = ?", [home.settings.timezone.key])
        keys = {
            "days": [day for (day,) in plain.execute("select day from days order by day").fetchall()],
            "stories": [key for (key,) in plain.execute("select story_id from hot_daily order by all").fetchall()],
        }
        print(f"{len(keys['days'])} days, {news.days()['article_count'].sum():,} articles\n")
        print("| Read | redian, ms | DuckDB, ms | Ratio |\n|---|---|---|---|")
        for label, (method, kind, query) in READS.items():
            ours, theirs = [], []
            for key in chance.choices(keys[kind], k=repeats):
                seconds, frame = timed(getattr(news, method), key)
                peer_seconds, peer_frame = timed(lambda *asked: plain.execute(*asked).df(), query, [key])
                assert frame.equals(peer_frame)
                ours.append(seconds)
                theirs.append(peer_seconds)
            figures = f"{median(ours) * 1000:.1f} | {median(theirs) * 1000:.1f} | {median(ours) / median(theirs):.2f}"
            print(f"| {label} | {figures} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("home", type=Path)
    parser.add_argument("news", type=Path, nargs="*")
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--built", type=int, default=1)
    parser.add_argument("--size", type=int, default=20_000)
    parser.add_argument("--repeats", type=int, default=101)
    given = parser.parse_args()
    if not given.home.exists():
        fill(given.home, Corpus.load(given.news), given.days, given.built, given.size)
    compare(Home(given.home), given.repeats)
