"""Reading a text file that a user saved, in whichever of the usual encodings."""

from pathlib import Path

from redian.errors import RedianError


def read_text(path: Path) -> str:
    """Return the text of a file in UTF-8, GBK or UTF-16. The message of its error does not name the file."""
    from resiliparse.parse.encoding import bytes_to_str
    from w3lib.encoding import read_bom

    data = path.read_bytes()
    try:
        return bytes_to_str(data, read_bom(data)[0] or "utf-8", errors="strict", fallback_encodings=["gb18030"])
    except UnicodeError:
        raise RedianError("it is not UTF-8, GBK or UTF-16 text, or it is damaged; save it as UTF-8") from None
