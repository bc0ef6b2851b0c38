"""Programs that tests start."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest


def program(name):
    """Debian keeps PostgreSQL's programs off the PATH."""
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    found = shutil.which(name, path=os.pathsep.join(folders))
    return found or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


@contextmanager
def running_postgres(port, name, password):
    """With a user and a database of one name. It refuses to run as root, and its user cannot enter pytest's folders."""
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:

        def run(command, *words):
            subprocess.run([program(command), *words], cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        shutil.chown(folder, user or os.geteuid())
        Path(folder, "password").write_text(password)
        run("initdb", "data", "-U", name, "--pwfile=password", "--auth-host=scram-sha-256", "-E", "UTF8", "-N")
        run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F")
        try:
            run("createdb", "-h", folder, "-p", str(port), "-U", name, name)
            yield f"127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-D", "data", "-m", "immediate")
