"""Erasing the drafts that have a taken-down article or unpublished texts. That voids their approval."""

import base64
import json
import logging
from collections.abc import Iterator
from typing import Any

import pyarrow.compute as pc

from redian.ingest.taken_down import TakenDown
from redian.lake.crawls import TAKEN_DOWN, WITHHELD
from redian.lake.layout import DRAFTS
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.analysis.traced import quotes_taken_down
from redian.stages.editing.withheld import withholding
from redian.stages.engine.build import Build
from redian.stages.upkeep.exports import text_of

_CHECKED = "state/drafts-checked.json"
"""The takedowns that the drafts were last checked against, and the names of those that passed."""

log = logging.getLogger(__name__)


def erase_drafts(build: Build, takedowns: str) -> None:
    """Check each draft that is new, and all of them after a change of `takedowns`, the published edition's digest.

    Call this after publishing, because until then a new draft would still be made from the old edition.
    """
    storage, with_texts = build.home.storage, build.settings.publish.texts
    if not (asked := TakenDown.of(build.home).ids) and with_texts:
        return
    checked = json.loads(storage.get(_CHECKED) or "{}").get(takedowns, [])
    names = [name for name in storage.list(DRAFTS) if name.endswith(".json")]
    if not (due := [name for name in names if name not in checked]):
        return
    catalog = build.lake.read(CATALOG, WHOLE, ["article_id", "reject_reason"])
    gone = asked.union(catalog.filter(pc.field("reject_reason").isin([TAKEN_DOWN, WITHHELD]))["article_id"].to_pylist())

    def may_stay(content: bytes) -> bool:
        try:
            draft = json.loads(content)
        except ValueError:  # A damaged draft cannot be sent, and may still have the words.
            return False
        if (draft["has_texts"] and not with_texts) or not gone.isdisjoint(draft["article_ids"]):
            return False
        return not (build.remembered(withholding).has_erased and quotes_taken_down(build, "\n".join(_words(draft))))

    for name in due:
        if (content := storage.get(name)) is not None and not may_stay(content):
            storage.delete(name)
            names.remove(name)
            log.info("erased the draft %s, which had words that may no longer be sent", name)
    storage.put(_CHECKED, json.dumps({takedowns: names}).encode())


def _words(draft: dict[str, Any]) -> Iterator[str]:
    briefing = draft["due"]["briefing"]
    yield briefing["overview"]
    for topic in briefing["topics"]:
        yield from (topic["headline"], topic["summary"], topic["evidence"])
    for file in draft["due"]["files"]:
        yield text_of(file["name"], base64.urlsafe_b64decode(file["content"]))
