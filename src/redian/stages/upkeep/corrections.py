"""Erasing, from the desk's corrections, the words that quote a taken-down article."""

import logging
from dataclasses import replace
from typing import Any

from redian.errors import ChangedError
from redian.home import Home
from redian.lake import corrections
from redian.stages.analysis.traced import quotes_taken_down
from redian.stages.editing.withheld import withholding
from redian.stages.engine.build import Build

ERASED = "[a takedown has erased words of this correction]"
"""It is added to the reason, so that whoever lists the corrections sees why words are missing."""

log = logging.getLogger(__name__)


def erase_quotes(build: Build) -> None:
    """Erase such words, and have the pass start again. Every build looks, since they may be typed long afterwards."""
    batches = build.once(Home.load_corrections).batches
    if not batches or not build.remembered(withholding).has_erased:
        return
    changed = [erased for batch in batches if (erased := _erased(build, batch)) != batch]
    for batch in changed:
        corrections.rewrite(build.home.storage, batch)
        log.warning("the desk's correction %d quoted a taken-down article, and has lost those words", batch.number)
    if changed:
        raise ChangedError("a takedown has changed the desk's corrections")


def _erased(build: Build, batch: corrections.Batch) -> corrections.Batch:
    def quotes(value: Any) -> bool:
        if isinstance(value, dict | list):
            return any(map(quotes, value.values() if isinstance(value, dict) else value))
        return isinstance(value, str) and quotes_taken_down(build, value)

    correction = batch.correction
    if batch.action == "rename":
        renames = {
            given: [one for one in words if not quotes(one)] if isinstance(words, list) else words
            for given, words in correction["rename"].items()
        }
        correction = {"rename": {given: words for given, words in renames.items() if words and not quotes(words)}}
    elif batch.action == "edit":
        lines = [
            {part: value for part, value in line.items() if part not in ("headline", "summary") or not quotes(value)}
            for line in correction["edit"]
        ]
        correction = {"edit": [line for line in lines if any(map(line.get, ("headline", "summary", "article")))]}
    why = "" if quotes(batch.why) else batch.why
    if (correction, why) == (batch.correction, batch.why):
        return batch
    return replace(batch, correction=correction, why=f"{why.removesuffix(ERASED).strip()} {ERASED}".strip())
