"""The package works away from the checkout: nothing that it needs is left out of the wheel or of git."""

import subprocess
import sys
import sysconfig
import venv
from zipfile import ZipFile

import pytest

from redian.home import Home
from tests.support import ROOT, sql

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.history
def test_an_install_from_git_has_the_same_files(wheel, tmp_path):
    options = ["--no-index", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", "wheel", *options, f"git+{ROOT.as_uri()}"], check=True)
    with ZipFile(tmp_path / wheel.name) as from_git, ZipFile(wheel) as from_checkout:
        assert set(from_git.namelist()) == set(from_checkout.namelist())


def test_the_demo_runs_when_installed(wheel, tmp_path, monkeypatch):
    """The dependencies are borrowed from this environment. That leaves out its `.pth` files, and so the checkout."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    folder = tmp_path / "venv"
    venv.create(folder)
    python = folder / "bin" / "python"
    (next(folder.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = [python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    subprocess.run([*install, wheel], check=True)

    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    assert output(python, "-c", "import redian.core.bundled as b; print(b.SQL)").startswith(str(folder))
    assert "汐江大桥" in output(folder / "bin" / "redian", "run", "--demo")
    assert sql(Home(tmp_path / "data-demo"), "select count(distinct day) from hot_daily") == [(8,)]
