"""What the writer is told. The articles come in a message of their own, and never in these."""

from functools import cache

from redian.core.bundled import INCLUDE
from redian.core.text_files import read_text
from redian.errors import RedianError
from redian.home import Home
from redian.lake.answers import LINE

HOUSE_FILE = "writer.md"
_LONGEST_HOUSE_RULES = 2000


@cache
def bundled(name: str) -> str:
    """Return the instructions in `include/prompts/` for a kind of question."""
    return (INCLUDE / "prompts" / f"{name}.txt").read_text("utf-8").strip()


def line_instructions(home: Home) -> str:
    """Return the instructions for a line, with the house's own after them."""
    if not (path := home.templates / HOUSE_FILE).exists():
        return bundled(LINE)
    try:
        own = read_text(path).strip()
    except RedianError as error:
        raise RedianError(f"{path}: {error}") from None
    if len(own) > _LONGEST_HOUSE_RULES:
        raise RedianError(
            f"{path} goes with every question, so it may have {_LONGEST_HOUSE_RULES:,} characters at most"
        )
    return f"{bundled(LINE)}\n本单位的要求：\n{own}" if own else bundled(LINE)
