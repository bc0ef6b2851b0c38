import re

import typer

from redian.cli.app import app
from scripts.write_docs import pages
from tests.support import ROOT


def test_the_generated_pages_are_current():
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "run `make docs`"


def test_every_link_leads_to_a_file():
    for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]:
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
