"""docs/tutorial.md is typed along to: its files are saved, its commands are run, and they print what it shows."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from redian.cli.demo.server import DemoServer
from redian.home import Home
from redian.user_files.subscriptions import load_subscriptions
from tests.cli.demo.written import ANCHOR
from tests.ingest.crawl.sites import command
from tests.support import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.browser, pytest.mark.xdist_group("demo")]


def type_in(line, monkeypatch):
    """Do what a shell would do with a line, and return what that prints."""
    program, *words = shlex.split(line)
    if program == "mkdir":
        Path(*words).mkdir()
        return ""
    if program == "export":
        monkeypatch.setenv(*words[0].split("="))
        return ""
    assert program == "redian"
    done = command(*words)
    assert done.exit_code == 0, (line, done.exception)
    return done.output


def test_the_tutorial_works_as_written(whole_demo, tmp_path, monkeypatch):
    # The first command then finds its pages fetched, which spares a second crawl with Chromium.
    shutil.copytree(whole_demo[0].path, tmp_path / "data-demo", symlinks=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("REDIAN_HOME", raising=False)
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.M | re.S)

    typed, server = [], DemoServer(ANCHOR)  # This stands for `redian demo` in the second terminal, on a free port.
    with server.in_background():
        for language, content in blocks:
            if language == "yaml":
                path = Path(content.splitlines()[0].removeprefix("# "))
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(content.replace(":8642", f":{server.server_port}"), "utf-8")
            elif language == "console":
                for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", content, re.M):
                    printed = type_in(line, monkeypatch)
                    for part in re.split(r"\n|\.\.\.", shown):
                        assert part.strip() in printed, line
                    typed.append(line)
    assert len(typed) == 12
    # The editor's clicks need an Airflow, so tests/airflow/test_desk.py makes them.
    morning = load_subscriptions(Home(".airflow/demo-8080/home").subscriptions_file).subscriptions["morning"]
    assert (morning.approval, morning.reviewers) == (True, "editors")
