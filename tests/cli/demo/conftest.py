import pytest

from redian.home import Home
from tests.cli.demo.written import ANCHOR
from tests.support import redian_process


@pytest.fixture(scope="session")
def whole_demo(tmp_path_factory):
    """The built demo, and what its run printed. Tests only read it, and share the xdist group `demo`."""
    home = Home(tmp_path_factory.mktemp("demo"))
    return home, redian_process("run", "--demo", "--anchor", ANCHOR, "--home", home.path).stdout
