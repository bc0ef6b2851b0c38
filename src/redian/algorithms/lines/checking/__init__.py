"""Holding a model's headline or sentence to the articles that it cites."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from redian.algorithms.lines.checking.dates import unfounded_dates, without_dates
from redian.algorithms.lines.checking.form import faults_of_form, is_unrelated
from redian.algorithms.lines.checking.naming import unfounded_names
from redian.algorithms.lines.checking.quantities import unfounded_quantities
from redian.algorithms.lines.house_style import HouseStyle
from redian.algorithms.text.folding import fold

_IDLE = re.compile(r"(?<=\d),(?=\d{3}(?!\d))|(?<=[一-鿿]) +(?=\d)|(?<=\d) +(?=[一-鿿%])")
"""The commas in 12,000, and the spaces that some outlets put around a number."""


class Source(NamedTuple):
    title: str
    text: str
    day: date


def faults(claim: str, cited: Sequence[Source], style: HouseStyle) -> list[str]:
    """Return a sentence for each thing in a claim that its articles do not bear out. They are for the model to read."""
    if found := faults_of_form(claim):
        return found
    claim = _plain(style.text(claim))
    dated = [(_plain(f"{source.title}\n{source.text}"), source.day) for source in cited]
    written = "\n".join(text for text, _ in dated)
    spellings = f"{written}\n{_plain(style.text(written))}"
    figures = unfounded_quantities(without_dates(claim), without_dates(written))
    found = [
        *(f"所引报道中没有数字“{figure}”，或它说的不是这件事" for figure in figures),
        *(f"所引报道中没有日期“{day}”" for day in unfounded_dates(claim, dated)),
        *(f"所引报道中没有名称“{name}”" for name in unfounded_names(claim, spellings)),
        *(["这句话与所引报道的内容不符"] if is_unrelated(claim, spellings) else []),
    ]
    return list(dict.fromkeys(found))


def _plain(text: str) -> str:
    return _IDLE.sub("", fold(text))
