"""Time and memory from import to publish, as ratios within one run.

    python -m bench.speed SCENARIO NEWS.parquet... [--runs 3]

The files hold real articles, with `title` and `text`. Figures go to the standard output, and each run's log to the
standard error.
"""

import argparse
import itertools
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, partial
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from bench.costs import REDIAN, Cost, add, compare, measure
from bench.made_news import Corpus, write_day
from tests.compatibility.releases import RELEASES, unpack
from tests.support import SHARED

FIRST_DAY = date(2020, 1, 6)
DAY = 20_000

Rivals = dict[str, Callable[[], Cost]]


@dataclass
class Bench:
    folder: Path
    news: list[Path]
    history_size: int

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus.load(self.news)

    @cached_property
    def programs(self) -> dict[str, Sequence[str]]:
        """Return the commands that run redian and its last release. Each has compiled its loops and its modules."""
        release = ("env", f"PYTHONPATH={unpack(RELEASES[-1], self.folder / 'release')}/src", *REDIAN)
        programs = {"redian": REDIAN, "the last release": release}
        for name, program in programs.items():
            add(self.folder / f"warm {name}", *self.days(2, 300), program=program)
        return programs

    def file(self, name: str, articles: pa.Table, day: int = 0) -> Path:
        return write_day(articles, FIRST_DAY + timedelta(day), self.folder / f"{name}.parquet")

    def one_day(self, size: int) -> Path:
        return self.file(str(size), next(self.corpus.batches(size)))

    def days(self, count: int, size: int) -> list[Path]:
        batches = self.corpus.batches(size)
        return [self.file(f"day{number}-of-{size}", next(batches), number) for number in range(count)]

    def adding(self, *files: Path, to: Path | None = None, program: Sequence[str] = REDIAN) -> Callable[[], Cost]:
        """Return a function that imports and builds the files.

        Each run starts from its own copy of the home `to`, or from an empty one.
        """

        def run() -> Cost:
            with tempfile.TemporaryDirectory(dir=self.folder) as home:
                if to:
                    shutil.copytree(to, home, dirs_exist_ok=True)
                    # A copy's files are new to the cache of stamps, and a home that is in use has that cache.
                    subprocess.run([*program, "build", "--home", home], check=True, capture_output=True)
                return add(Path(home), *files, program=program)

        return run

    def beside_release(self, *files: Path, after: Sequence[Path] = ()) -> Rivals:
        """Have redian and its last release add the files, each to a home that it has built from those `after`."""
        return {
            name: self.adding(*files, to=self.home(name, *after, program=program) if after else None, program=program)
            for name, program in self.programs.items()
        }

    def dated(self) -> pa.Table:
        columns = ["id", "source", "published_at", "title", "text"]
        return pa.concat_tables(pq.read_table(path, columns=columns) for path in self.news)

    def saved(self, articles: pa.Table) -> Path:
        pq.write_table(articles, file := self.folder / "dated.parquet")
        return file

    def home(self, name: str, *files: Path, program: Sequence[str] = REDIAN) -> Path:
        print(f"{len(files)} files into {name}: {add(self.folder / name, *files, program=program)}", flush=True)
        return self.folder / name


def baseline(bench: Bench) -> Rivals:
    """Compare redian with the baseline on the scorer's day of 20,000 articles. Both are in ../shared/tools."""

    def scored(*program: object) -> Cost:
        command = [sys.executable, SHARED / "tools/score.py", "speed", "--command", shlex.join(map(str, program))]
        figures = json.loads(subprocess.check_output(command).splitlines()[-1])
        return Cost(figures["seconds"], figures["gib"])

    return {
        "redian": partial(scored, *REDIAN),
        "the baseline": partial(scored, sys.executable, SHARED / "tools/baseline.py"),
    }


def workers(bench: Bench) -> Rivals:
    """Compare two workers with one, on 20,000 articles."""
    file, rivals = bench.one_day(DAY), {}
    for count in (2, 1):
        (home := bench.folder / f"workers{count}").mkdir()
        (home / "redian.yaml").write_text(f"workers: {count}")
        rivals[f"workers: {count}"] = bench.adding(file, to=home)
    return rivals


def day(bench: Bench) -> Rivals:
    """Compare redian with its last release, on a day of 20,000 articles."""
    return bench.beside_release(bench.one_day(DAY))


def archive(bench: Bench) -> Rivals:
    """The same on the news as it is dated."""
    return bench.beside_release(bench.saved(bench.dated()))


def thin(bench: Bench) -> Rivals:
    """The same on five articles from each day of that news."""
    articles = bench.dated().to_pandas()
    few = articles.sample(frac=1, random_state=0).groupby(articles["published_at"].astype(str).str[:10]).head(5)
    return bench.beside_release(bench.saved(pa.Table.from_pandas(few, preserve_index=False)))


def edit(bench: Bench) -> Rivals:
    """Publish one edited line of the news as it is dated, beside the last release."""
    file, numbers = bench.saved(bench.dated()), itertools.count()

    def editing(home: Path, program: Sequence[str]) -> Cost:
        with duckdb.connect(home / "redian.duckdb", read_only=True) as database:
            ((story_id, last_day),) = database.sql(
                "select story_id, day from hot_daily order by day desc, rank limit 1"
            ).fetchall()
        line = f"edit: [{{story: {story_id}, day: {last_day}, headline: 第{next(numbers)}次改写}}]"
        (home / "corrections.yaml").write_text(line, "utf-8")
        return measure([*program, "build", "--home", home])

    homes = {name: bench.home(name, file, program=program) for name, program in bench.programs.items()}
    return {name: partial(editing, home, bench.programs[name]) for name, home in homes.items()}


def years(bench: Bench) -> Rivals:
    """Compare 200 days of three articles with 2,000 such days."""
    days, rivals = [pq.read_table(file) for file in bench.days(2000, 3)], {}
    for count in (200, 2000):
        pq.write_table(pa.concat_tables(days[:count]), file := bench.folder / f"{count}-days.parquet")
        rivals[f"{count:,} days"] = bench.adding(file)
    return rivals


def nation(bench: Bench) -> Rivals:
    """Compare a day of 20,000 articles with one of 200,000."""
    return {f"{size:,}": bench.adding(bench.one_day(size)) for size in (DAY, 200_000)}


def flood(bench: Bench) -> Rivals:
    """Compare a day of 20,000 with one of 200,000 that holds a story of 10,000 reports and 5,000 reprints of a text."""
    parts = [next(bench.corpus.batches(185_000)), bench.corpus.one_story(10_000), bench.corpus.reprints(5000)]
    file = bench.file("flood", pa.concat_tables(parts))
    return {"20,000": bench.adding(bench.one_day(DAY)), "200,000 with a flood": bench.adding(file)}


def million(bench: Bench) -> Rivals:
    """Compare a day of 20,000 articles with one of a million."""
    return {f"{size:,}": bench.adding(bench.one_day(size)) for size in (DAY, 1_000_000)}


def late(bench: Bench) -> Rivals:
    """Add one article 90 days late to a history of 120, beside the last release."""
    days = bench.days(120, bench.history_size)
    return bench.beside_release(bench.file("late", bench.corpus.edition(99)[:1], len(days) - 1 - 90), after=days)


def hourly(bench: Bench) -> Rivals:
    """Add 500 articles to a day of 20,000, beside the last release."""
    today = bench.corpus.edition(0)
    return bench.beside_release(bench.file("new", today[DAY : DAY + 500]), after=[bench.file("so-far", today[:DAY])])


if __name__ == "__main__":
    listed = (day, archive, thin, edit, late, hourly, baseline, workers, years, nation, flood, million)
    scenarios = {one.__name__: one for one in listed}
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:<10}{scenario.__doc__}" for name, scenario in scenarios.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenario", choices=scenarios)
    parser.add_argument("news", type=Path, nargs="*")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--history-size", type=int, default=200, help="articles a day, for `late`")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compare(scenarios[given.scenario](Bench(Path(scratch), given.news, given.history_size)), given.runs)
