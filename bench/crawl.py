"""Crawl 5,000 pages from 10 loopback hosts at 50 ms latency, against the time that the configured limits allow.

    python -m bench.crawl

It runs one crawl, and then two processes at once whose sources share the hosts. It fails if a run takes a fifth longer
than the limits need, or if a host gets more than its rate.
"""

import multiprocessing
import sys
import tempfile
import time
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path

from redian.home import Home
from redian.ingest.source_crawl import crawl_source
from tests.ingest.crawl.sites import Sites, article, day, links, rule

PAGES, HOSTS, LATENCY = 5000, 10, 0.05
RATE = 10
WINDOW = 5
"""The seconds over which a host's requests are counted. Arrivals jitter, so a count may be one over the rate."""


def crawl(home, source):
    assert crawl_source(Home(home), source, day()).status == "ok"


def measure(sources):
    page = article(1, day(), "<!-- padding -->" * 2000)
    urls = [f"//h{n % HOSTS}.bench.test/{n}" for n in range(PAGES)]
    with Sites() as sites, tempfile.TemporaryDirectory() as folder:
        sites.before = lambda handler: time.sleep(LATENCY)
        sites.pages = {url[2:]: page for url in urls}
        rules, share = {}, PAGES // len(sources)
        for n, source in enumerate(sources):
            sites.pages[f"h0.bench.test/{source}"] = links(*urls[n * share : (n + 1) * share])
            rules[source] = rule(listing={"url": f"http://h0.bench.test/{source}"}, hosts=["*.bench.test"])
        home = sites.home(Path(folder), rules, requests_per_second=RATE)
        spawn = multiprocessing.get_context("spawn")
        crawls = [spawn.Process(target=crawl, args=(home.path, source)) for source in sources]
        started = time.monotonic()
        for process in crawls:
            process.start()
        for process in crawls:
            process.join()
        seconds = time.monotonic() - started
        hits = sites.hits()
        assert all(process.exitcode == 0 for process in crawls) and all(hits[url[2:]] == 1 for url in urls)
    arrivals = defaultdict(list)
    for request in sorted(sites.requests, key=lambda request: request.at):
        arrivals[request.url.partition("/")[0]].append(request.at)
    busiest = max(bisect_left(times, at + WINDOW) - n for times in arrivals.values() for n, at in enumerate(times))
    allowed = PAGES / HOSTS / min(RATE, home.settings.crawl.connections_per_host / LATENCY)
    print(
        f"{len(sources)} at once: {seconds:.1f} s, {seconds / allowed:.2f} times the {allowed:.0f} s of the limits; "
        f"at most {busiest} requests to a host in {WINDOW} s, where the rate allows {RATE * WINDOW}"
    )
    return seconds <= 1.2 * allowed and busiest <= RATE * WINDOW + 1


if __name__ == "__main__":
    sys.exit(not all([measure(["a"]), measure(["a", "b"])]))
