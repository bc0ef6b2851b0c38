"""Which articles an editor has taken down, and what is kept of one. Whatever writes a batch asks here first."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redian.core import yaml_files
from redian.core.ids import article_id
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.corrections import Corrections, id_of, load_corrections
from redian.ingest.crawl.identity import page_key
from redian.ingest.crawl.rules import rule_for
from redian.ingest.crawl.sources import rules_of
from redian.ingest.crawl.urls import canonical_url
from redian.lake.crawls import TAKEN_DOWN

_KEPT = ("article_id", "external_id", "source", "url", "href", "final_url", "crawl_day", "received_at", "content_hash")


class _AsWritten(Corrections):
    take_down: tuple[str, ...] = ()


def ids_by_line(home: Home) -> dict[str, set[str]]:
    """Each entry of `take_down`, with the ids that it may mean. A URL is also tried as its rule rewrites it."""
    if not load_corrections(home.corrections_file).take_down:
        return {}
    lines = {line: {id_of(line)} for line in yaml_files.load(home.corrections_file, _AsWritten, as_text=True).take_down}
    rules = rules_of(home)
    for url in (line for line in lines if "://" in line):
        rule = rule_for(rules, url)
        lines[url] |= {page_key(canonical_url(spelling)) for spelling in (url, rule.rewritten(url) if rule else url)}
    return lines


@dataclass(frozen=True)
class TakenDown:
    ids: frozenset[str] = frozenset()
    """Of articles, and of the plainest addresses of their pages."""

    @classmethod
    def of(cls, home: Home) -> "TakenDown":
        return cls(frozenset().union(*ids_by_line(home).values()))

    @classmethod
    def as_far_as_known(cls, home: Home) -> "TakenDown":
        """A mistake in the corrections stops no crawl or import. The build names it, and purges once it is mended."""
        with suppress(RedianError):
            return cls.of(home)
        return cls()

    def covers(self, row: Mapping[str, Any]) -> bool:
        """For a record, a page or a link."""
        if not self.ids:
            return False
        urls = [url for url in (row.get("url"), row.get("final_url")) if url]
        return not self.ids.isdisjoint([row.get("article_id"), *map(article_id, urls), *map(page_key, urls)])


def blanked(row: Mapping[str, Any], stage: str = "crawl") -> dict[str, Any]:
    """A row of any ingested table, with none of its words: a reject that no crawl fetches again."""
    marks = {"error": TAKEN_DOWN, "may_pass": False, "reject_stage": stage, "reject_reason": TAKEN_DOWN}
    return {name: row[name] for name in (*_KEPT, "was_tried") if name in row} | marks
