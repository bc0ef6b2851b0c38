"""The package works away from the checkout: nothing that it needs is left out of the wheel or of git."""

import subprocess
import sys
import sysconfig
import venv

import pytest

from redian.home import Home
from tests.support import ROOT, sql

pytestmark = pytest.mark.slow


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / "dist", ROOT], check=True)
    return next((folder / "dist").glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("origin", [wheel, pytest.param(git_url, marks=pytest.mark.thorough)])
def test_the_demo_runs_when_installed(origin, tmp_path):
    """The dependencies are borrowed from this environment. That leaves out its `.pth` files, and so the checkout."""
    folder = tmp_path / "venv"
    venv.create(folder)
    python = folder / "bin" / "python"
    (next(folder.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = [python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    subprocess.run([*install, origin(tmp_path)], check=True)

    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    assert output(python, "-c", "import redian.core.bundled as b; print(b.SQL)").startswith(str(folder))
    assert "汐江大桥" in output(folder / "bin" / "redian", "run", "--demo")
    assert sql(Home(tmp_path / "data-demo"), "select count(distinct day) from hot_daily") == [(8,)]
