"""How long a first `redian run` of the default sources takes at the default rate, on the tests' stand-ins.

    python -m bench.first_run

www.people.com.cn asks for 120 s between requests, and www.sohu.com forbids everything. Each site has one article.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from tests.ingest.crawl.sites import Sites
from tests.ingest.crawl.test_bundled_rules import serve

if __name__ == "__main__":
    with Sites() as sites, tempfile.TemporaryDirectory() as home:
        serve(sites, long_delay=120)
        Path(home, "redian.yaml").write_text(yaml.safe_dump({"crawl": {"host_map": {"*": sites.address}}}))
        command, started = [sys.executable, "-u", "-m", "redian", "run", "--home", home], time.monotonic()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:
            for line in run.stdout:
                print(f"{time.monotonic() - started:>4.0f} s  {line}", end="", flush=True)
        print(f"It ended with status {run.returncode} after {time.monotonic() - started:.0f} s.")
