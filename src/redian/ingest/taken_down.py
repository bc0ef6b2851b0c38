"""Which articles an editor has taken down, and what is kept of one. Whatever writes a batch asks here first."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow.compute as pc

from redian.algorithms.dedup.traces import Trace
from redian.core.urls import canonical_url
from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.identity import page_key
from redian.ingest.traces import TRACES, ids_of, trace_in
from redian.lake.corrections import read_batches
from redian.lake.crawls import TAKEN_DOWN
from redian.lake.index import read_index
from redian.lake.records import content_hash
from redian.lake.store import Lake
from redian.lake.tables import CATALOG, WHOLE
from redian.user_files.corrections import id_of
from redian.user_files.in_force import in_force

_KEPT = (
    *("article_id", "external_id", "source", "url", "href", "final_url"),
    *("crawl_day", "received_at", "published_at", "content_hash"),
)


def ids_by_line(home: Home, key: str = "take_down") -> dict[str, set[str]]:
    """Map each entry under `take_down` or `spare` to the ids that it may mean.

    A URL is tried both as it is written and as its source's rule rewrites it.
    """
    return _ids_of_lines(home, home.load_corrections().as_written[key])


def _ids_of_lines(home: Home, written: Sequence[str], with_rules: bool = True) -> dict[str, set[str]]:
    if not written:
        return {}
    from redian.ingest.crawl.sources import rules_of
    from redian.user_files.rules import rule_for

    lines = {line: {id_of(line)} for line in written}
    rules = rules_of(home) if with_rules else None
    for url in (line for line in lines if "://" in line):
        rule = rule_for(rules, url) if rules else None
        lines[url] |= {page_key(canonical_url(spelling)) for spelling in (url, rule.rewritten(url) if rule else url)}
    return lines


@dataclass(frozen=True)
class TakenDown:
    ids: frozenset[str] = frozenset()
    """The ids of the articles, and those of the plainest addresses of their pages."""
    addresses: frozenset[str] = frozenset()
    """Those of the ids that the corrections give as a URL. Whatever stood at such an address is meant."""
    contents: Mapping[str, str] = field(default_factory=dict)
    """The article's id for each content hash that the catalog counts among these articles."""
    catalogued: frozenset[str] = frozenset()
    """The given ids whose records the catalog has sorted into articles. Such an id may stand for several."""

    @classmethod
    def of(cls, home: Home) -> "TakenDown":
        return cls._of_lines(ids_by_line(home))

    @classmethod
    def _of_lines(cls, lines: Mapping[str, set[str]]) -> "TakenDown":
        addresses = (ids for line, ids in lines.items() if "://" in line)
        return cls(frozenset().union(*lines.values()), frozenset().union(*addresses))

    @classmethod
    def as_far_as_known(cls, home: Home) -> "TakenDown":
        """Read all the takedowns that can be read. A bad file, batch or rule must not stop a crawl or an import.

        The build names the mistake, and purges once it is mended.
        """
        batches = read_batches(home.storage, skips_damaged=True)
        try:
            written = in_force(home.corrections_file, batches).as_written["take_down"]
        except RedianError:
            written = in_force(None, batches).as_written["take_down"]
        with suppress(RedianError):
            return cls._of_lines(_ids_of_lines(home, written))
        return cls._of_lines(_ids_of_lines(home, written, with_rules=False))

    def covers(self, row: Mapping[str, Any]) -> bool:
        """Say whether a record, a page or a link belongs to one of the articles."""
        return bool(self.ids) and not self.ids.isdisjoint(ids_of(row))

    def with_catalog(self, lake: Lake) -> "TakenDown":
        """Add what the last build's catalog knows, which `imported_as` needs."""
        if not self.ids or not lake.stamp(CATALOG, WHOLE):
            return self
        catalog = lake.read(CATALOG, WHOLE, ["article_id", "given_id", "content_hash"])
        own = catalog.filter(pc.field("article_id").isin(self.ids)).to_pylist()
        given_ids = catalog.filter(pc.field("given_id").isin(self.ids) | pc.field("article_id").isin(self.ids))
        contents = {row["content_hash"]: row["article_id"] for row in own}
        return replace(self, contents=contents, catalogued=frozenset(given_ids["given_id"].drop_null().to_pylist()))

    def imported_as(self, record: Mapping[str, Any]) -> dict[str, Any] | None:
        """Return an imported record under its article's id if that article is taken down, else None.

        Exports reuse their ids, so a record is not covered by its given id alone once the catalog knows that id.
        """
        if not self.ids:
            return None
        record = {**record, "content_hash": record.get("content_hash") or content_hash(record)}
        if not self.addresses.isdisjoint(ids_of(record)):
            return record
        if own_id := self.contents.get(record["content_hash"]):
            # The URL stays with the article that owns it, which this takedown does not name.
            return record if own_id == record["article_id"] else record | {"article_id": own_id, "url": None}
        return record if record["article_id"] not in self.catalogued and self.covers(record) else None

    def erased_ids(self, lake: Lake) -> list[str]:
        """Return those of the ids whose article has left a trace, and so has been removed."""
        return sorted(self.ids.intersection(one for row in self._traced(lake) for one in row["ids"]))

    def traces(self, lake: Lake, of_lines: bool = False) -> dict[str, Trace]:
        """Read the traces of the articles' texts, or of their lines, by file."""
        return {row["batch"]: trace_in(row) for row in self._traced(lake) if bool(row["is_line"]) == of_lines}

    def _traced(self, lake: Lake) -> list[dict[str, Any]]:
        """A trace whose line has left the corrections does not count."""
        rows = read_index(lake, TRACES).to_pylist() if self.ids else []
        return [row for row in rows if not self.ids.isdisjoint(row["ids"])]


def spared(home: Home) -> TakenDown:
    """Return the articles that are published even though they copy a taken-down one."""
    return TakenDown(frozenset().union(*ids_by_line(home, "spare").values()))


def blanked(row: Mapping[str, Any], rejected_at: str = "crawl") -> dict[str, Any]:
    """Strip a row of any ingested table of its words, which leaves a reject that no crawl fetches again."""
    marks = {"error": TAKEN_DOWN, "may_pass": False, "reject_stage": rejected_at, "reject_reason": TAKEN_DOWN}
    return {name: row[name] for name in (*_KEPT, "was_tried") if name in row} | marks
