"""Crawled text in a style of the terminal."""

from rich.text import Text

from redian.core.printing import printable


def styled(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
