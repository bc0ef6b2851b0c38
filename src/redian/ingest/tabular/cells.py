"""A cell as text, which is the same whatever format it came in."""

import math
import re
import unicodedata

from redian.algorithms.extraction.document import TERMINAL_CODE

MAX_MADE_TITLE = 80

_BRACKETED = re.compile(r"(?:【[^】\n]{0,4}】\s*)?【([^】\n]{5,200})】")  # A shorter one is a tag, such as 【快讯】.
_SENTENCE_END = re.compile(r"[。\n]|(?<=[！？!?])|\.\s")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")


def cell_text(cell: object) -> str | None:
    """None if the cell holds something other than text, a number or a time."""
    match cell:
        case str():
            return cell
        case None:
            return ""
        case float() if math.isnan(cell):
            return ""
        case float():
            return str(int(cell)) if cell.is_integer() and abs(cell) < 2**53 else f"{cell:.15G}"
        case bytes():
            text = cell.decode(errors="replace")
            return None if "\ufffd" in text else text
        case list() if all(isinstance(paragraph, str) for paragraph in cell):
            return "\n".join(cell)
        case list() | dict():
            return None
    return str(cell)


def detail_text(cell: object) -> str:
    """An author or the like, which JSON may give as an object with a name, or as a list."""
    if isinstance(cell, list):
        return " ".join(detail_text(item) for item in cell if not isinstance(item, list))
    return cell_text((cell.get("name") or cell.get("url")) if isinstance(cell, dict) else cell) or ""


def title_from(text: str) -> str:
    """For a flash or a post: what its 【】 hold, else its first sentence."""
    bracketed = _BRACKETED.match(text)
    title = bracketed[1] if bracketed else _SENTENCE_END.split(text[: MAX_MADE_TITLE + 2], maxsplit=1)[0] or text
    return one_line(title if len(title) <= MAX_MADE_TITLE else f"{title[:MAX_MADE_TITLE]}…")


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", _plain(text)).strip()


def paragraphs(text: str) -> str:
    """One a line, as extraction gives them, whichever line ends the file had."""
    return "\n".join(filter(None, map(str.strip, _plain(text).splitlines())))


def _plain(text: str) -> str:
    """Without the differences that nobody can see: colour codes, no-break spaces, and accents stored apart."""
    return unicodedata.normalize("NFC", TERMINAL_CODE.sub("", text).replace("\xa0", " "))
