"""The process that `building.py` starts. It logs to standard error, and prints its answer as a line of JSON."""

import json
import logging
import sys
from dataclasses import asdict

from redian.cli.commands.build import print_report
from redian.cli.options import reporting_errors
from redian.core.own_process import set_up_own_process
from redian.home import Home
from redian.stages import chunks, planner

log = logging.getLogger("redian.airflow")


def _build(home: Home, task: str, then_plan: str | None) -> object:
    report = planner.build(home, task)
    print_report(home, report)
    return {
        "failures": report.failures,
        "days": sorted(map(str, report.days)),
        "chunks": _plan(home, then_plan) if then_plan else [],
    }


def _plan(home: Home, task: str) -> object:
    planned = chunks.plan(home, task)
    if planned:
        log.info("%s is divided into %d chunks", task, len(planned))
    return [asdict(chunk) for chunk in planned]


def _chunk(home: Home, chunk: dict[str, str]) -> object:
    print_report(home, chunks.build(home, chunks.Chunk(**chunk)))
    return None


def main(address: str, request: str) -> None:
    set_up_own_process()
    given = json.loads(request)
    jobs = {"build": _build, "plan": _plan, "chunk": _chunk}
    with reporting_errors():
        print(json.dumps(jobs[given.pop("job")](Home(address), **given)))  # type: ignore[operator]


if __name__ == "__main__":
    main(*sys.argv[1:])
