"""Which articles an editor has taken down, and what is kept of one. Whatever writes a batch asks here first."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np
import pyarrow as pa

from redian.algorithms.dedup.traces import Trace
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
from redian.lake.digests import table_digest
from redian.lake.index import read_index
from redian.lake.store import Lake, Table

_HASHES = [field.name for field in fields(Trace)]
TRACES = Table("traces", pa.schema({"ids": pa.list_(pa.string())} | dict.fromkeys(_HASHES, pa.list_(pa.uint32()))))
"""A file for each taken-down text, with the hashes by which its copies are known. It cannot be made again."""

_KEPT = ("article_id", "external_id", "source", "url", "href", "final_url", "crawl_day", "received_at", "content_hash")


class _AsWritten(Corrections):
    take_down: tuple[str, ...] = ()
    spare: tuple[str, ...] = ()


def ids_by_line(home: Home, key: str = "take_down") -> dict[str, set[str]]:
    """Map each entry under `take_down` or `spare` to the ids that it may mean.

    A URL is tried both as it is written and as its source's rule rewrites it.
    """
    if not getattr(load_corrections(home.corrections_file), key):
        return {}
    written = yaml_files.load(home.corrections_file, _AsWritten, as_text=True)
    lines = {line: {id_of(line)} for line in getattr(written, key)}
    rules = rules_of(home)
    for url in (line for line in lines if "://" in line):
        rule = rule_for(rules, url)
        lines[url] |= {page_key(canonical_url(spelling)) for spelling in (url, rule.rewritten(url) if rule else url)}
    return lines


@dataclass(frozen=True)
class TakenDown:
    ids: frozenset[str] = frozenset()
    """The ids of the articles, and those of the plainest addresses of their pages."""

    @classmethod
    def of(cls, home: Home) -> "TakenDown":
        return cls(frozenset().union(*ids_by_line(home).values()))

    @classmethod
    def as_far_as_known(cls, home: Home) -> "TakenDown":
        """Read the takedowns, or none if the corrections have a mistake, which must not stop a crawl or an import.

        The build names the mistake, and purges once it is mended.
        """
        with suppress(RedianError):
            return cls.of(home)
        return cls()

    def covers(self, row: Mapping[str, Any]) -> bool:
        """Say whether a record, a page or a link belongs to one of the articles."""
        return bool(self.ids) and not self.ids.isdisjoint(_ids_of(row))

    def traces(self, lake: Lake) -> dict[str, Trace]:
        """Read the traces of the articles' texts, by file. One whose line has left the corrections does not count."""
        rows = read_index(lake, TRACES).to_pylist() if self.ids else []
        return {
            row["batch"]: Trace(**{name: np.array(row[name], np.uint32) for name in _HASHES})
            for row in rows
            if not self.ids.isdisjoint(row["ids"])
        }


def spared(home: Home) -> TakenDown:
    """Return the articles that are published even though they copy a taken-down one."""
    return TakenDown(frozenset().union(*ids_by_line(home, "spare").values()))


def keep_trace(lake: Lake, record: Mapping[str, Any]) -> None:
    """Store the hashes of a record's title and text. Call this before they are blanked."""
    if record.get("title") or record.get("text"):
        trace = Trace.of(record.get("title") or "", record.get("text") or "")
        rows = TRACES.from_rows([{"ids": sorted(_ids_of(record)), **asdict(trace)}])
        lake.write(TRACES, table_digest(rows), rows)


def blanked(row: Mapping[str, Any], stage: str = "crawl") -> dict[str, Any]:
    """Strip a row of any ingested table of its words, which leaves a reject that no crawl fetches again."""
    marks = {"error": TAKEN_DOWN, "may_pass": False, "reject_stage": stage, "reject_reason": TAKEN_DOWN}
    return {name: row[name] for name in (*_KEPT, "was_tried") if name in row} | marks


def _ids_of(row: Mapping[str, Any]) -> set[str]:
    urls = [url for url in (row.get("url"), row.get("final_url")) if url]
    return {*filter(None, [row.get("article_id")]), *map(article_id, urls), *map(page_key, urls)}
