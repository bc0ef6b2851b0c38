"""Keeping the record of the rankings: each edition adds the lines that it changes, and closes those that it replaces.

The record's files are part of the edition, so they are committed with it, and hold nothing that was never published.
They cannot be made again, so after each commit they are also copied to `state/record/`, which outlasts the editions.
"""

import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache, cached_property
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from redian.core import bundled
from redian.core.arrays import Column
from redian.core.days import start_of, week_name
from redian.errors import DamagedFileError, RedianError
from redian.lake import files
from redian.lake.crawls import TAKEN_DOWN, WITHHELD
from redian.lake.layout import RECORD
from redian.lake.records import INSTANT
from redian.lake.snapshot import Snapshot
from redian.stages.analysis.short_posts import titles_to_cut
from redian.stages.analysis.traced import quotes_taken_down
from redian.stages.editing.withheld import withholding
from redian.stages.publish import texts
from redian.stages.publish.declaring import Published
from redian.stages.publish.edition import Edition
from redian.stages.publish.manifest import Manifest, TableFile
from redian.stages.publish.tables.record import LINE_VERSIONS, PERIOD_VERSIONS

if TYPE_CHECKING:
    from redian.stages.publish.database import Database

_COPIED = f"{RECORD}/copied.json"
"""The digest of each file that has been copied to the record's folder."""
_WORDS = ("headline", "summary", "keywords", "url")
_OF_THE_PRESS = ("period", "day", "rank", "headline", "summary", "article_ids")
"""A change in these columns revises a ranking. One in a story's place on a board, for one, does not."""

Period = tuple[str, date]


@dataclass
class Recorder:
    """Makes the record's files for one edition. `database` must already hold that edition's other tables."""

    edition: Edition
    database: "Database"
    whole_file: Callable[[str], TableFile | None]
    """Gives a file of the last edition by its name, unless it is missing or damaged."""
    now: Callable[[], datetime]

    def tables(self, mondays: Sequence[date]) -> dict[Published, pa.Table]:
        """Return the rows of both tables for some weeks."""
        settings, span = self.edition.build.settings, {"first_day": mondays[0], "last_day": mondays[-1] + timedelta(6)}
        lines = self._earlier(LINE_VERSIONS, mondays)
        # A release without verdicts put every line in its briefings.
        lines = _replaced(lines, "is_minor", lines["is_minor"].fill_null(False))
        lines = _replaced(lines, "is_pinned", lines["is_pinned"].fill_null(False))
        current = self._query("publish/recorded_lines", mondays=mondays, **span)
        if not settings.publish.texts:
            to_cut = self.edition.build.remembered(titles_to_cut)
            lines, current = texts.left_out(lines, to_cut), texts.left_out(current, to_cut)
        lines, changed, revised = _with_lines(_with_hands(lines, current), current, self.now())
        periods = self._earlier(PERIOD_VERSIONS, mondays)
        current = self._query("publish/recorded_periods", mondays=mondays)
        periods = _with_periods(periods, current, changed, revised, self.now())
        if first_kept := settings.first_recorded_day():
            is_kept = pc.field("valid_to").is_null() | (pc.field("valid_to") >= start_of(first_kept, settings.timezone))
            lines, periods = lines.filter(is_kept), periods.filter(is_kept)
        return {
            LINE_VERSIONS: _in_order(self._without_taken_down(lines), "rank"),
            PERIOD_VERSIONS: _in_order(periods),
        }

    def _query(self, name: str, **values: object) -> pa.Table:
        parts = {part: bundled.query(f"reads/{part}") for part in ("first_articles", "best_entries")}
        query = bundled.query(name).format(**parts)
        return self.database.connection.sql(query, params=values).to_arrow_table()

    def _earlier(self, table: Published, mondays: Sequence[date]) -> pa.Table:
        return pa.concat_tables(self._earlier_week(table, monday) for monday in mondays)

    def _earlier_week(self, table: Published, monday: date) -> pa.Table:
        storage, name = self.edition.build.lake.storage, f"{table.name}/{week_name(monday)}.parquet"
        if file := self.whole_file(name):
            rows = files.read(storage, file.path, version=self.edition.build.lake.expected(file.path))
        else:
            try:
                rows = files.read(storage, f"{RECORD}/{name}")
            except DamagedFileError as damage:
                if damage.cause != files.MISSING:  # A build deletes a damaged file, in order to make it again.
                    raise RedianError(str(damage)) from None
                rows = table.schema.empty_table()
        return table.conform(table.widen(rows))

    def _without_taken_down(self, lines: pa.Table) -> pa.Table:
        """Remove the words of each past line that had a taken-down article, or that quotes one."""
        build = self.edition.build
        if not build.remembered(withholding).has_erased:
            return lines

        @cache
        def quotes(headline: str | None, summary: str | None) -> bool:
            return quotes_taken_down(build, f"{headline or ''}\n{summary or ''}")

        is_emptied = [
            row["valid_to"] is not None
            and (not self._gone.isdisjoint(row["article_ids"].split()) or quotes(row["headline"], row["summary"]))
            for row in lines.select(["valid_to", "article_ids", "headline", "summary"]).to_pylist()
        ]
        for name in _WORDS:
            lines = _replaced(lines, name, pc.if_else(pa.array(is_emptied, pa.bool_()), None, lines[name]))
        return lines

    @cached_property
    def _gone(self) -> set[str]:
        rejected = self.database.messages(f"select article_id from rejects where reason in {TAKEN_DOWN, WITHHELD}")
        erased = self.edition.build.remembered(withholding).erased_ids
        return {*rejected, *erased, *self.edition.corrections.take_down}


def _with_hands(recorded: pa.Table, current: pa.Table) -> pa.Table:
    """Say who worded the lines of a release that did not record it. An editor's are known if they still stand."""
    if not recorded["worded_by"].null_count:
        return recorded

    def wordings(lines: pa.Table) -> list[tuple[object, ...]]:
        return list(zip(*lines.select(["period", "day", "headline", "summary"]).to_pydict().values(), strict=True))

    edited = set(wordings(current.filter(pc.field("worded_by") == "editor")))
    hands = pa.array(["editor" if wording in edited else "rules" for wording in wordings(recorded)])
    recorded = _replaced(recorded, "worded_by", pc.coalesce(recorded["worded_by"], hands))
    return _replaced(recorded, "has_model_words", recorded["has_model_words"].fill_null(False))


def _with_lines(recorded: pa.Table, current: pa.Table, now: datetime) -> tuple[pa.Table, set[Period], set[Period]]:
    """Bring the recorded lines up to the current ones. Also return the periods that this changes and revises."""
    past, standing = _past_and_standing(recorded)
    columns, current = current.column_names, LINE_VERSIONS.conform(LINE_VERSIONS.widen(current))
    has_ended, has_begun = _differing(standing, current, columns)
    kept, ended, begun = standing.filter(pc.invert(has_ended)), standing.filter(has_ended), current.filter(has_begun)
    was_revised, is_revised = _differing(ended, begun, _OF_THE_PRESS)
    revised = _periods_of(ended.filter(was_revised), begun.filter(is_revised))
    ended = _replaced(ended, "valid_to", pa.repeat(pa.scalar(now, INSTANT), len(ended)))
    begun = _replaced(begun, "valid_from", pa.repeat(pa.scalar(now, INSTANT), len(begun)))
    return pa.concat_tables([past, kept, ended, begun]), _periods_of(ended, begun), revised


def _differing(old: pa.Table, new: pa.Table, columns: Sequence[str]) -> tuple[pa.Array, pa.Array]:
    """Flag the rows of each table that the other lacks, going by these columns."""
    if not len(old) or not len(new):
        return pa.repeat(True, len(old)), pa.repeat(True, len(new))
    before, after = (list(zip(*rows.select(columns).to_pydict().values(), strict=True)) for rows in (old, new))
    shared = set(before).intersection(after)
    return pa.array([row not in shared for row in before]), pa.array([row not in shared for row in after])


def _periods_of(*tables: pa.Table) -> set[Period]:
    return {
        period for rows in tables for period in zip(rows["period"].to_pylist(), rows["day"].to_pylist(), strict=True)
    }


def _with_periods(
    recorded: pa.Table, current: pa.Table, changed: Collection[Period], revised: Collection[Period], now: datetime
) -> pa.Table:
    """Bring the recorded periods up to the current ones. One whose lines have `changed` gets a new version too."""
    past, standing = _past_and_standing(recorded)
    old, rows = {(row["period"], row["day"]): row for row in standing.to_pylist()}, []
    for row in current.to_pylist():
        before = old.pop(period := (row["period"], row["day"]), None)
        if before and period not in changed and row.items() <= before.items():
            rows.append(before)
            continue
        if before:
            rows.append(before | {"valid_to": now})
            row["revised_at"] = now if period in revised and not before["is_partial"] else before["revised_at"]
        rows.append(row | {"valid_from": now})
    withdrawn = [row | {"valid_to": now} for row in old.values()]
    return pa.concat_tables([past, PERIOD_VERSIONS.from_rows([*rows, *withdrawn])])


def _past_and_standing(recorded: pa.Table) -> tuple[pa.Table, pa.Table]:
    return recorded.filter(recorded["valid_to"].is_valid()), recorded.filter(recorded["valid_to"].is_null())


def _replaced(rows: pa.Table, name: str, values: Column) -> pa.Table:
    return rows.set_column(rows.column_names.index(name), rows.field(name), values)


def _in_order(rows: pa.Table, *last: str) -> pa.Table:
    return rows.sort_by([(name, "ascending") for name in ("period", "day", "valid_from", *last)])


def keep_copies(lake: Snapshot, manifest: Manifest) -> None:
    """Copy an edition's files of the record to their lasting place, unless they are there already."""
    storage, names = lake.storage, (LINE_VERSIONS.name, PERIOD_VERSIONS.name)
    own = [file for file in manifest.files if file.table in names]
    copied, present = json.loads(storage.get(_COPIED) or "{}"), storage.list(RECORD)
    due = [file for file in own if copied.get(file.name) != file.sha256 or f"{RECORD}/{file.name}" not in present]
    for file in due:
        # This is a real copy and no link, so that damage to a published file does not reach it.
        with storage.open(file.path, lake.expected(file.path)) as source:
            content = source.read()
        lake.held.check()
        storage.put(f"{RECORD}/{file.name}", content)
    if due:
        storage.put(_COPIED, json.dumps({file.name: file.sha256 for file in own}).encode())
