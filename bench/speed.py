"""Time and memory from import to publish, as ratios within one run.

    python -m bench.speed SCENARIO NEWS.parquet... [--peer COMMAND] [--keep FOLDER]

The files hold real articles, with `title` and `text`. A peer takes `import` and `build` as redian does.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import psutil
import pyarrow as pa

from bench.made_news import Corpus, write_day
from redian.home import Home
from tests.support import published, sql

REDIAN = (sys.executable, "-m", "redian")
FIRST_DAY = date(2023, 1, 2)
DAY = 20_000


@dataclass(frozen=True)
class Cost:
    seconds: float
    gib: float
    log: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.gib:.2f} GiB"


def measure(*commands) -> Cost:
    """Memory is the peak of the proportional set size, summed over all processes."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        for command in commands:
            process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=log)
            looked = 0.0
            while process.poll() is None:
                if time.perf_counter() - looked > 0.5:
                    with suppress(psutil.Error):
                        family = (process, *process.children(recursive=True))
                        peak = max(peak, sum(member.memory_full_info().pss for member in family))
                    looked = time.perf_counter()
                time.sleep(0.01)
            log.seek(0)
            text = log.read()
            assert process.returncode == 0, text
        return Cost(time.perf_counter() - started, peak / 2**30, text)


def add(home: Path, *files: Path, program=REDIAN) -> Cost:
    return measure([*program, "import", *files, "--home", home], [*program, "build", "--home", home])


def one_day(corpus: Corpus, folder: Path, size: int, *extra: pa.Table) -> Cost:
    articles = pa.concat_tables([next(corpus.batches(size - sum(map(len, extra)))), *extra])
    return add(folder / str(size), write_day(articles, FIRST_DAY, folder / f"{size}.parquet"))


def day(corpus: Corpus, folder: Path, peer: list[str]) -> None:
    """20,000 articles beside the peer, then on one worker, then 50,000."""
    base = one_day(corpus, folder, DAY)
    print(f"{DAY:,} articles: {base}\n{base.log}")
    for part in sorted([*(folder / f"{DAY}/lake").glob("*/"), *(folder / str(DAY)).glob("[pr]*")]):
        size = sum(path.stat().st_size for path in (part, *part.rglob("*")) if path.is_file())
        print(f"  {part.name:<16}{size / 1e6 * 10_000 / DAY:>6.1f} MB per 10,000 articles")
    if peer:
        theirs = add(folder / "peer", folder / f"{DAY}.parquet", program=peer)
        print(f"the peer: {theirs}, {theirs.seconds / base.seconds:.1f} times as long")
    alone = Home(folder / "alone")
    alone.path.mkdir()
    alone.settings_file.write_text("workers: 1")
    cost = add(alone.path, folder / f"{DAY}.parquet")
    print(f"one worker: {cost}; the same tables: {published(alone) == published(Home(folder / str(DAY)))}")
    larger = one_day(corpus, folder, 50_000)
    print(f"50,000 articles: {larger}, {larger.seconds / base.seconds:.2f} times as long\n{larger.log}")


def nation(corpus: Corpus, folder: Path, peer: list[str]) -> None:
    """200,000 articles, with a story of 10,000 reports and a text reprinted 5,000 times."""
    base = one_day(corpus, folder, DAY)
    cost = one_day(corpus, folder, 200_000, corpus.one_story(10_000), corpus.reprints(5000))
    print(f"{DAY:,} articles: {base}\n200,000: {cost}, {cost.seconds / base.seconds:.1f} times as long\n{cost.log}")
    for column in ("story_id", "duplicate_group_id"):
        sizes = sql(Home(folder / "200000"), f"select count(*) from articles group by {column} order by 1 desc limit 2")
        print(f"the largest by {column}: {[size for (size,) in sizes]}")


def grow(corpus: Corpus, folder: Path, size: int, timed: tuple[int, ...]) -> list[Cost]:
    """Add days up to the last of `timed`, and measure those on their own."""
    waiting, costs = [], []
    for number, articles in zip(range(1, timed[-1] + 1), corpus.batches(size), strict=False):
        file = write_day(articles, FIRST_DAY + timedelta(number - 1), folder / f"day{number}.parquet")
        if number not in timed:
            waiting.append(file)
            continue
        if waiting:
            print(f"{len(waiting)} days at once: {add(folder / 'home', *waiting)}", flush=True)
        costs.append(add(folder / "home", file))
        print(f"day {number}: {costs[-1]}, {costs[-1].seconds / costs[0].seconds:.2f} of day {timed[0]}")
        print(costs[-1].log, flush=True)
        waiting = []
    return costs


def history(corpus: Corpus, folder: Path, peer: list[str]) -> None:
    """180 days of 2,000 articles."""
    last = grow(corpus, folder, 2000, (40, 180))[-1]
    for verb in ("build", "hot"):
        best = min(measure([*REDIAN, verb, "--home", folder / "home"]).seconds for _ in range(3))
        print(f"{verb}, with nothing to do: {best:.2f} s")
    file = write_day(corpus.edition(99)[:1], FIRST_DAY + timedelta(89), folder / "late.parquet")
    late = add(folder / "home", file)
    print(f"one article, 90 days back: {late}, {late.seconds / last.seconds:.1f} of day 180\n{late.log}")


def month(corpus: Corpus, folder: Path, peer: list[str]) -> None:
    """A day of 20,000 articles, first on its own and then with 30 such days behind it."""
    grow(corpus, folder, DAY, (1, 31))


if __name__ == "__main__":
    scenarios = {scenario.__name__: scenario for scenario in (day, nation, history, month)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario", choices=scenarios)
    parser.add_argument("news", type=Path, nargs="+")
    parser.add_argument("--peer", type=shlex.split, default=[])
    parser.add_argument("--keep", type=Path, help="an empty folder in which to leave the homes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        scenarios[arguments.scenario](Corpus.load(arguments.news), arguments.keep or Path(scratch), arguments.peer)
