"""What a home in a bucket costs, against a MinIO that this starts.

    python -m bench.bucket requests                    # requests and bytes, at 30 and at 300 days of history
    python -m bench.bucket workers NEWS.parquet...     # the chunks of a 30-day import, on one worker and on two

Both do what the tasks of `redian_daily` do, with no scheduler.
"""

import argparse
import json
import logging
import os
import queue
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from bench.made_news import Corpus, write_day
from redian.cli.demo.home import open_demo
from redian.cli.demo.news import ZONE
from redian.cli.demo.server import DemoServer
from redian.core.days import end_of, start_of
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.ingest.source_crawl import crawl_source
from redian.lake.crawls import CRAWLS, LINKS, PAGES
from redian.lake.tables import ARTICLES
from redian.presentation.day_log import summary
from redian.reads.reader import reading
from redian.stages import chunks, planner
from redian.stages.tasks import SPREAD_TASKS, TASKS
from tests.buckets import Minio, Proxy, environment, every_file, new_address
from tests.news import report

LAST_DAY = date(2026, 6, 10)
SOURCES = ("linxi", "jichuan", "tingchao", "wangyu")
PAGES_IN_A_CRAWL = 3


def upload(home: Home) -> str:
    target = Home(new_address())
    names = every_file(home)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: target.storage.put(name, home.storage.get(name)), names))
    return target.address


def crawl_of_the_past(home: Home, source: str, day: date) -> None:
    """Store the batches that one crawl of invented pages would leave. Their stories run for a week each."""
    at, pages = start_of(day, ZONE) + timedelta(hours=9), []
    for n in range(PAGES_IN_A_CRAWL):
        title, text = report(f"{day.toordinal() // 7} {n}", f"{source} {day}")
        body = f"<title>{title}</title><h1>{title}</h1><article><div class=text><p>{text}</p></div></article>"
        url = f"http://{source}.example/{day}/{n}"
        link = {"source": source, "url": url, "href": url, "crawl_day": day, "listed_at": at, "title": title}
        fetched = {"fetched_at": at, "received_at": at, "was_tried": True, "may_pass": False}
        pages.append(link | fetched | {"body": body.encode(), "later_parts": []})
    crawl = {"source": source, "day": day, "finished_at": end_of(day, ZONE), "day_was_over": True, "status": "ok"}
    for table, rows in ((LINKS, pages), (PAGES, pages), (CRAWLS, [crawl])):
        home.lake.append(table, table.from_rows(rows), source)


def daily_run(address: str, day: date) -> None:
    """Do the work of one run of `redian_daily`. Each task opens the home anew, as it does in Airflow."""
    for source in SOURCES:
        assert crawl_source(Home(address), source, day).fetched
    for stage in TASKS:
        if stage in SPREAD_TASKS:
            assert not chunks.plan(Home(address), stage)
        planner.build(Home(address), stage)
    with reading(Home(address)) as reader:
        assert "is published as" in next(summary(reader, day))


def counted(proxy: Proxy, name: str, work: Callable[[], object]) -> int:
    proxy.requests.clear()
    proxy.bytes.clear()
    work()
    kinds = ", ".join(f"{kind} {count}" for kind, count in proxy.requests.most_common())
    sizes = f"{proxy.bytes['down'] / 1e6:.2f} MB down, {proxy.bytes['up'] / 1e6:.2f} MB up"
    print(f"{name}: {proxy.requests.total()} requests ({kinds}), {sizes}", flush=True)
    return proxy.requests.total()


def requests(folder: Path, minio: Minio) -> None:
    totals, sites = [], DemoServer(LAST_DAY)
    with sites.in_background(), Proxy(minio.port).running() as proxy:
        for days in (30, 300):
            home = open_demo(folder / str(days), LAST_DAY, sites.server_port).home
            for back in range(2, days + 1):
                for source in SOURCES:
                    crawl_of_the_past(home, source, LAST_DAY - timedelta(back))
            planner.build(home)
            assert len(home.lake.days(ARTICLES)) == days - 1
            os.environ.update(environment(minio.port, folder / "cache"))
            address = upload(home)
            daily_run(address, LAST_DAY - timedelta(1))  # The first run after a move reads every file's stamp.
            os.environ.update(environment(proxy.server_port, folder / "cache"))
            totals.append(counted(proxy, f"{days} days, a daily run", partial(daily_run, address, LAST_DAY)))
            counted(proxy, f"{days} days, nothing to do", partial(planner.build, Home(address)))
    print(f"ratio of the daily runs' requests: {totals[1] / totals[0]:.2f}")


def spread(address: str, stage: str, workers: int, folder: Path) -> float:
    """Return the seconds from planning a stage's chunks to the end of its own task.

    Each worker has a core and a cache to itself.
    """
    free: queue.Queue[int] = queue.Queue()
    for core in sorted(os.sched_getaffinity(0))[:workers]:
        free.put(core)

    def task(**request: object) -> None:
        core = free.get()
        command = ["taskset", "-c", str(core), sys.executable, "-m", "redian.airflow.child", address]
        own = os.environ | {"REDIAN_CACHE": str(folder / f"worker-{core}")}
        subprocess.run([*command, json.dumps(request)], env=own, check=True, capture_output=True)
        free.put(core)

    started, planned = time.perf_counter(), chunks.plan(Home(address), stage)
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(lambda chunk: task(job="chunk", chunk=asdict(chunk)), planned))
    task(job="build", stage=stage, then_plan=None)
    seconds = time.perf_counter() - started
    print(f"{stage}: {len(planned)} chunks on {workers} in {seconds:.1f} s", flush=True)
    return seconds


def workers(folder: Path, minio: Minio, news: list[Path], size: int) -> None:
    os.environ.update(environment(minio.port, folder / "cache"))
    home, batches = Home(folder / "home"), Corpus.load(news).batches(size)
    home.save(home.settings_file, f"workers: 1\nchunk_articles: {5 * size}".encode())
    for back in range(30):
        import_files(home, [write_day(next(batches), LAST_DAY - timedelta(back), folder / f"{back}.parquet")])
    planner.build(home, "articles")
    seconds, addresses = {1: 0.0, 2: 0.0}, {1: upload(home), 2: upload(home)}
    for stage in TASKS[TASKS.index("terms") : TASKS.index("events") + 1]:
        for count, address in addresses.items():
            if stage in SPREAD_TASKS:
                seconds[count] += spread(address, stage, count, folder)
            else:
                planner.build(Home(address), stage)
    print(f"one worker {seconds[1]:.1f} s, two {seconds[2]:.1f} s: {seconds[1] / seconds[2]:.2f} times as fast")
    one, two = (Home(address).storage.list("lake") for address in addresses.values())
    print(f"the same files in the lake: {one == two}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scenario", choices=["requests", "workers"])
    parser.add_argument("news", type=Path, nargs="*")
    parser.add_argument("--size", type=int, default=20_000, help="articles a day, for `workers`")
    given = parser.parse_args()
    logging.disable(logging.WARNING)  # The invented pages match no rule's layout.
    with tempfile.TemporaryDirectory() as scratch, Minio(Path(scratch, "minio")) as server:
        if given.scenario == "requests":
            requests(Path(scratch), server)
        else:
            workers(Path(scratch), server, given.news, given.size)
