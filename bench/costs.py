"""What commands cost in time and memory. Rivals take turns, so that a slow spell of the machine falls on them all."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

REDIAN = (sys.executable, "-m", "redian")


@dataclass(frozen=True)
class Cost:
    seconds: float
    gib: float
    cpu_seconds: float = 0
    """Of all its processes together, if that was measured."""
    log: str = ""

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu_seconds:.1f} s of CPU, {self.gib:.2f} GiB"


def measure(*commands: Sequence[object]) -> Cost:
    """Run commands one after another, and return their time and memory.

    Memory is the peak of the proportional set size, summed over all processes. Nothing else may run on the machine.
    """
    started, peak, busy = time.perf_counter(), 0, _busy_seconds()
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
                time.sleep(0.02)
            log.seek(0)
            text = log.read()
            assert process.returncode == 0, text
        return Cost(time.perf_counter() - started, peak / 2**30, _busy_seconds() - busy, text)


def _busy_seconds() -> float:
    """Return how long the machine's cores have worked, but for this process. A helper may outlive the command."""
    cores = psutil.cpu_times()
    return cores.user + cores.nice + cores.system - time.process_time()


def add(home: Path, *files: Path, program: Sequence[str] = REDIAN) -> Cost:
    return measure([*program, "import", *files, "--home", home], [*program, "build", "--home", home])


def compare(rivals: dict[str, Callable[[], Cost]], runs: int) -> None:
    """Print each one's median cost, and the median of its ratios to the first."""
    costs: dict[str, list[Cost]] = {name: [] for name in rivals}
    for _ in range(runs):
        for name, run in rivals.items():
            costs[name].append(run())
            print(f"{name}: {costs[name][-1]}\n{costs[name][-1].log}", file=sys.stderr, flush=True)
    first = next(iter(costs.values()))
    for name, own in costs.items():
        usual = Cost(*(median(getattr(cost, part) for cost in own) for part in ("seconds", "gib", "cpu_seconds")))
        ratios = sorted(cost.seconds / base.seconds for cost, base in zip(own, first, strict=True))
        print(f"{name}: {usual}, ratio {median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})", flush=True)
