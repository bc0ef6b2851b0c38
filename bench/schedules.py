"""Run seeded schedules of imports, crawls, takedowns, deliveries, rival builds and kills, and check how each ends.

    python -m bench.schedules --count 1000

Every tenth runs in a bucket, for which `minio` must be on the PATH, and in every twentieth the store lists late.
The exit status is 1 if any went wrong.
"""

import argparse
import logging
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

from tests import buckets
from tests.delivery.services import Clock, Services
from tests.ingest.crawl.sites import Sites, day
from tests.stages.model.schedules import Schedule


def faults_of(seed: int, is_in_bucket: bool, sites: Sites) -> list[str]:
    """Run one schedule. Its news and briefings are dated by the clock, so one that met midnight is run again."""
    today = day()
    with tempfile.TemporaryDirectory() as folder, Services(Clock()) as services:
        os.environ["REDIAN_CACHE"] = f"{folder}/cache"
        address = buckets.new_address() if is_in_bucket else f"{folder}/home"
        schedule = Schedule(seed, address, Path(folder), sites, services)
        try:
            wrong = schedule.run()
        except Exception:
            wrong = [traceback.format_exc()]
    sites.requests.clear()
    if day() != today:
        return faults_of(seed, is_in_bucket, sites)
    return [*wrong, *schedule.log] if wrong else []


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    arguments, started, failed = parser.parse_args(), time.monotonic(), []
    logging.disable(logging.WARNING)  # Corrections that match no article are part of the schedules.
    with (
        tempfile.TemporaryDirectory() as store,
        buckets.Minio(Path(store)) as minio,
        buckets.Proxy(minio.port).running() as late,
        Sites() as sites,
    ):
        late.lag = 0.1
        for done, seed in enumerate(range(arguments.first, arguments.first + arguments.count), 1):
            os.environ |= buckets.environment(minio.port if seed % 20 else late.server_port, store)
            if faults := faults_of(seed, seed % 10 == 0, sites):
                failed.append(seed)
                print(f"seed {seed} went wrong:", *faults, sep="\n  ")
            print(f"{done} run, {len(failed)} wrong, {time.monotonic() - started:.0f} s", flush=True)
    sys.exit(f"wrong: {failed}" if failed else 0)
