"""Refit a bundled model, and print its scores on examples that it was not fitted to.

    python -m bench.fit NAME ../shared

`python -m bench.fit NAME --help` says what each one is fitted to.
"""

import argparse
import importlib
import sys
from pathlib import Path

NAMES = ("kinds", "link", "lines", "entry_link", "milestones", "subjects", "mentions", "tagger", "pages", "urgency")
"""Each is a module here. Its `main` takes the folder of real data, and any arguments that its `add_options` adds."""


def main(arguments: list[str]) -> None:
    layout = argparse.RawDescriptionHelpFormatter
    chooser = argparse.ArgumentParser("python -m bench.fit", description=__doc__, formatter_class=layout)
    chooser.add_argument("name", choices=NAMES)
    name = chooser.parse_args(arguments[:1]).name
    module = importlib.import_module(f"bench.fit.{name}")
    parser = argparse.ArgumentParser(f"{chooser.prog} {name}", description=module.__doc__, formatter_class=layout)
    parser.add_argument("shared", type=Path, help="the folder of real news, pages and labels")
    if hasattr(module, "add_options"):
        module.add_options(parser)
    options = vars(parser.parse_args(arguments[1:]))
    shared = options.pop("shared")
    if not (shared / "data").is_dir():
        parser.error(f"{shared} has no folder data/")
    module.main(shared, **options)


if __name__ == "__main__":
    main(sys.argv[1:])
