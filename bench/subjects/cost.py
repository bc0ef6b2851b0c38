"""The CPU time that the subjects, and then 500 watchlists, add to importing and building a day of 20,000 articles.

    python -m bench.subjects.cost ../shared/data/news/bulk-*.parquet

The day is imported once, and copies of that home are built in each way, by one worker. The least of `--runs`
counts. The watchlists follow 500 of the bundled names, at even steps through the list.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

from bench.made_news import Corpus, write_day
from redian.algorithms.subjects.gazetteer import lines_of

DAY, WATCHLISTS = 20_000, 500
REDIAN = (sys.executable, "-m", "redian")
WITHOUT_SUBJECTS = (
    sys.executable,
    "-c",
    """
from redian.cli.app import main
from redian.stages.analysis import analysing
from redian.algorithms.subjects.reading import Subjects
analysing.read = lambda openings, names: [Subjects("society", [], [])] * len(openings)
main()
""",
)
"""The command, which finds no subjects in any article."""


def cpu_seconds(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def watchlists() -> str:
    names = [line.split()[2:] for line in lines_of("names")]
    chosen = (names[number * len(names) // WATCHLISTS] for number in range(WATCHLISTS))
    queries = (" OR ".join(f'"{word}"' for word in words) for words in chosen)
    return "".join(f"list{number}: {{match: '{query}'}}\n" for number, query in enumerate(queries))


def finish(home: Path, program: tuple[str, ...], lists: str = "") -> float:
    copy = shutil.copytree(home, home.with_name("copy"), symlinks=True)
    if lists:
        (copy / "watchlists.yaml").write_text(lists, "utf-8")
    seconds = cpu_seconds(*program, "build", "--home", copy)
    shutil.rmtree(copy)
    return seconds


def main(news: list[Path], runs: int, folder: Path) -> None:
    home, file = (
        folder / "home",
        write_day(next(Corpus.load(news).batches(DAY)), date(2020, 1, 6), folder / "a.parquet"),
    )
    start = cpu_seconds(*REDIAN, "import", file, "--home", home)
    (home / "redian.yaml").write_text("workers: 1")
    ways = [(WITHOUT_SUBJECTS, ""), (REDIAN, ""), (REDIAN, watchlists())]
    rounds = [[finish(home, *way) for way in ways] for _ in range(runs)]
    without, subjects, watching = (start + min(seconds) for seconds in zip(*rounds, strict=True))
    print(f"without subjects: {without:.1f} s of CPU")
    print(f"subjects add {subjects - without:.1f} s, or {(subjects - without) / without:.0%}")
    print(f"{WATCHLISTS} watchlists add {watching - subjects:.1f} s, or {(watching - subjects) / without:.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("news", type=Path, nargs="+")
    parser.add_argument("--runs", type=int, default=3)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(given.news, given.runs, Path(scratch))
