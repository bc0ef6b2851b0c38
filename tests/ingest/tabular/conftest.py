import pytest
from typer.testing import CliRunner

from redian.cli.app import app


@pytest.fixture
def run(home, tmp_path):
    """Imports files, given by name and content, and returns the summary."""

    def import_(files, *options, home=home):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        words = ["import", *(str(tmp_path / name) for name in files), *options, "--home", str(home.path)]
        return CliRunner().invoke(app, words, catch_exceptions=False).stderr.replace(f"{tmp_path}/", "")

    return import_
