import re
import tomllib

import typer

from redian.cli.app import app
from redian.stages.pipeline import STAGES
from scripts.write_docs import pages
from tests.support import ROOT


def test_the_generated_pages_are_current():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "run `make docs`"


def test_every_link_leads_to_a_file():
    for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), ROOT / "bench/README.md"]:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_every_command_and_option_is_in_the_reference():
    rows = (ROOT / "docs/commands.md").read_text("utf-8").splitlines()

    def check(command, name):
        for word, inner in getattr(command, "commands", {}).items():
            check(inner, f"{name} {word}")
        if not hasattr(command, "commands"):
            row = next((row for row in rows if row.startswith(f"| `{name}")), "")
            options = {option for each in command.params for option in each.opts if option.startswith("--")}
            assert row, name
            assert not [option for option in options - {"--home"} if option not in row], name

    check(typer.main.get_command(app), "redian")


def test_the_architecture_page_has_the_layers_and_the_stages_in_their_order():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    package, build, *_ = project["tool"]["importlinter"]["contracts"]
    assert re.findall(r"^│ ([a-z_]+) +│", page, re.M) == [
        name.removeprefix("__main__ | ") for name in package["layers"]
    ]
    assert re.findall(r"^│[^│]+│ ([a-z |]+?) +│[^│\n]+│$", page, re.M) == build["layers"]

    listed, task = [], None
    for row in page.partition("| Task | Stage |")[2].partition("\n\n")[0].splitlines()[2:]:
        tasks, names = (re.findall(r"`(\w+)`", cell) for cell in row.split("|")[1:3])
        task = tasks[0] if tasks else task
        listed += [(task, name) for name in names]
    assert listed == [(stage.task, stage.name) for stage in STAGES]
