"""The label that goes wherever a language model's words are shown."""

from collections.abc import Mapping
from typing import Any

BY_MODEL = ("AI 生成", "AI-generated")
"""In Chinese and in English."""
IN_BOTH = "{} ({})".format(*BY_MODEL)
"""For a terminal or a log, where the news is in Chinese and the rest in English."""


def mark_of(line: Mapping[str, Any], column: str = "has_model_words") -> str:
    """Return what follows a line's words in a terminal or a log."""
    return f" · {IN_BOTH}" if line.get(column) else ""
