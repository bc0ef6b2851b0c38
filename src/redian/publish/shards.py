"""The files of the published tables: what each depends on, and how it is made.

The large tables have a file per week. A new day touches its own week, and the weeks in which the stories that it
continued or merged had articles, so the cost of publishing does not grow with history.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, partial
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from redian.corrections import Corrections
from redian.days import week_name, week_start
from redian.engine.lookup import find_article
from redian.engine.stage import Build
from redian.lake import queries, tables
from redian.lake.digests import digest, table_digest
from redian.lake.store import Table
from redian.publish import published
from redian.publish.coverage import Coverage
from redian.publish.published import Published
from redian.stages import idf
from redian.topics.aliases import current_ids, merges, with_current_ids


@dataclass(frozen=True)
class Shard:
    table: Published
    monday: date | None
    """None for a table that is one file."""
    inputs: str
    make: Callable[[], pa.Table]

    @property
    def file(self) -> str:
        return f"{self.table.name}/{week_name(self.monday) if self.monday else tables.WHOLE}.parquet"


@dataclass(frozen=True)
class Edition:
    """What all the files of one publishing share."""

    build: Build
    corrections: Corrections
    coverage: Coverage

    @cached_property
    def links(self) -> pa.Table:
        return self.build.lake.read_days(tables.STORY_LINKS, self.build.days)

    @cached_property
    def merged(self) -> pa.Table:
        return merges(self.links)

    @cached_property
    def corrected(self) -> pa.Table:
        """By current story id. A correction may name a story by any of its articles, as every id it ever had does."""
        hide, rename = self.corrections.hide, self.corrections.rename
        found = {given: find_article(self.build, given) for given in sorted({*hide, *rename})}
        given = [given for given, article in found.items() if article]
        ids = pa.chunked_array([[article.story_id for article in found.values() if article]], pa.string())
        rows = pa.table(
            {
                "story_id": current_ids(ids, self.merged),
                "new_headline": pa.array([rename.get(story) for story in given], pa.string()),
                "is_hidden": pa.array([story in hide for story in given], pa.bool_()),
            }
        )
        once = rows.group_by("story_id", use_threads=False).aggregate([("new_headline", "first"), ("is_hidden", "any")])
        return once.rename_columns(rows.column_names)


def shards(edition: Edition) -> Iterator[Shard]:
    for monday, days in groupby(edition.build.days, week_start):
        yield from _Week(edition, monday, list(days)).shards()
    yield from _whole_tables(edition)


def _whole_tables(edition: Edition) -> Iterator[Shard]:
    build = edition.build
    aliases = edition.merged.rename_columns({"earlier_id": "alias_id", "day": "merged_on"})
    for table, rows in (
        (published.STORY_ALIASES, aliases),
        (published.DAYS, published.DAYS.from_rows(edition.coverage.days.values())),
        (published.SOURCE_HEALTH, edition.coverage.source_health),
    ):
        yield Shard(table, None, table_digest(rows), partial(table.conform, rows))

    window = build.window(build.days[-1], build.settings.idf.window_days) if build.days else []
    yield Shard(
        published.IDF,
        None,
        digest(idf.inputs(build, window), idf.settings(build)),
        partial(idf.word_idf, build, window),
    )
    rejects = (tables.REJECTS, tables.WHOLE)
    yield Shard(published.REJECTS, None, build.output(*rejects), partial(build.lake.read, *rejects))


@dataclass(frozen=True)
class _Week:
    edition: Edition
    monday: date
    days: list[date]

    def shards(self) -> Iterator[Shard]:
        edition, t = self.edition, tables
        merged = table_digest(self._during(edition.merged, "first_day").select(["earlier_id", "story_id"]))
        went_on = table_digest(self._during(edition.links, "last_day").select(["earlier_id", "last_day"]))
        statuses = [[row["status"], row["is_partial"]] for row in map(edition.coverage.days.get, self.days) if row]
        week = edition.coverage.week(self.monday)
        placed = [self._outputs(t.PLACEMENTS), merged]
        edited = [placed, self._outputs(t.CATEGORIES), edition.corrected.to_pylist()]
        plans: list[tuple[Published, object, Callable[[], pa.Table]]] = [
            (published.ARTICLES, [placed, self._outputs(t.CATEGORIES, *_ARTICLE_COLUMNS)], self._articles),
            (published.ARTICLE_KEYWORDS, self._outputs(t.EVENT_ARTICLES), self._keywords),
            (published.REPLIES, self._outputs(t.ARTICLES), self._replies),
            (published.EVENTS, [placed, self._outputs(t.EVENTS)], self._events),
            (published.STORIES, [edited, self._outputs(t.STORIES), went_on], self._stories),
            (published.HOT_DAILY, [edited, self._outputs(t.HOT_DAILY), statuses], self._daily),
            (published.HOT_WEEKLY, [edited, edition.build.output(t.HOT_WEEKLY, self.monday), week], self._weekly),
        ]
        return (Shard(table, self.monday, digest(inputs), make) for table, inputs, make in plans)

    def _during(self, links: pa.Table, since: str) -> pa.Table:
        """The links whose days from `since` to `last_day` reach into this week."""
        starts, ends = (
            pc.less(links[since], self.monday + timedelta(7)),
            pc.greater_equal(links["last_day"], self.monday),
        )
        return links.filter(pc.and_(starts, ends))

    def _outputs(self, *read: Table) -> list[list[str]]:
        return [self.edition.build.outputs(table, self.days) for table in read]

    def _read(self, table: Table, *columns: str) -> pa.Table:
        return self.edition.build.lake.read_days(table, self.days, columns or None)

    def _placed(self) -> pa.Table:
        placed = with_current_ids(self._read(tables.PLACEMENTS), self.edition.merged)
        return placed.append_column("category", self._read(tables.CATEGORIES, "category")["category"])

    def _articles(self) -> pa.Table:
        rows = self._placed()
        for table, columns in _ARTICLE_COLUMNS.items():
            more = self._read(table, *columns)
            for name in columns:
                rows = rows.append_column(name, more[name])
        return rows.drop_columns("overlap").append_column("overlap", pc.round(rows["overlap"].cast(pa.float64()), 3))

    def _keywords(self) -> pa.Table:
        return queries.run("publish/article_keywords", articles=self._read(tables.EVENT_ARTICLES))

    def _replies(self) -> pa.Table:
        return queries.run("publish/replies", articles=self._read(tables.ARTICLES, "article_id", "replies"))

    def _events(self) -> pa.Table:
        events = self._read(tables.EVENTS, "event_id", "headline", "keywords")
        return queries.run("publish/events", events=events, articles=self._placed())

    def _stories(self) -> pa.Table:
        columns = [name for name in tables.STORIES.schema.names if name not in ("terms", "weights")]
        return queries.run(
            "publish/stories",
            stories=self._read(tables.STORIES, *columns),
            links=self._during(self.edition.links, "last_day"),
            articles=self._placed(),
            corrected=self.edition.corrected,
        )

    def _daily(self) -> pa.Table:
        return self._ranking(self._read(tables.HOT_DAILY), [self.edition.coverage.days[day] for day in self.days])

    def _weekly(self) -> pa.Table:
        ranking = self.edition.build.lake.read_days(tables.HOT_WEEKLY, [self.monday])
        period = {"day": self.monday, **self.edition.coverage.week(self.monday)}
        return self._ranking(ranking, [period]).rename_columns({"day": "week_start"})

    def _ranking(self, ranking: pa.Table, periods: list[dict[str, object]]) -> pa.Table:
        return queries.run(
            "publish/ranking",
            ranking=with_current_ids(ranking, self.edition.merged),
            periods=published.DAYS.from_rows(periods),
            articles=self._placed(),
            corrected=self.edition.corrected,
        )


_ARTICLE_COLUMNS = {
    tables.ARTICLES: [
        name
        for name in tables.ARTICLES.schema.names
        if name in published.ARTICLES.schema.names and name not in tables.PLACEMENTS.schema.names
    ],
    tables.FINGERPRINTS: ["simhash"],
    tables.DUPLICATES: ["duplicate_group_id", "overlap"],
}
