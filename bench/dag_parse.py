"""How long each DAG file takes to parse, beside the import of Airflow that comes first.

python bench/dag_parse.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

DAGS = Path(__file__).resolve().parent.parent / "dags"
ROUNDS = 5
PROBE = """
import runpy, sys, time
start = time.perf_counter()
from airflow.sdk import DAG
imported = time.perf_counter()
runpy.run_path(sys.argv[1])
print(imported - start, time.perf_counter() - imported)
"""


def measure(path: Path, folder: str) -> tuple[float, float]:
    """Return the seconds that Airflow's import takes in a new interpreter, and then those of a DAG file."""
    environment = {**os.environ, "AIRFLOW_HOME": folder, "REDIAN_HOME": folder, "PYTHONPATH": str(DAGS)}
    output = subprocess.check_output([sys.executable, "-c", PROBE, path], env=environment, text=True)
    airflow, own = map(float, output.split()[-2:])
    return airflow, own


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in ("redian_daily.py", "redian_collect.py"):
            airflow, own = map(median, zip(*(measure(DAGS / name, folder) for _ in range(ROUNDS)), strict=True))
            print(f"{name:<18} {own:.2f} s beyond Airflow's {airflow:.2f} s, a ratio of {own / airflow:.2f}")
