"""The published tables of the record: what each ranking said when, and what was sent.

They are history and not analysis, so two homes with the same articles differ in them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from redian.core import bundled
from redian.core.days import parse_week, week_start
from redian.lake.crawls import FAILURES
from redian.lake.digests import digest
from redian.lake.index import read_index
from redian.lake.layout import RECORD
from redian.lake.messages import MESSAGES
from redian.lake.records import INSTANT
from redian.stages.editing.withheld import withholding
from redian.stages.publish.declaring import COUNT, COUNTS, DAY, FLAG, NUMBER, TEXT, Published, Shard, published_table
from redian.stages.publish.edition import Edition
from redian.stages.publish.tables import articles, boards, rankings

QUERIES = ("publish/recorded_lines", "publish/recorded_periods")


@dataclass(frozen=True)
class Recorded:
    """A file for each week, which `recording.py` makes from its last version and the edition's other tables."""

    day_column: str = "day"

    def shards(self, table: Published, edition: Edition) -> Iterator[Shard]:
        build, inputs = edition.build, defaultdict[date, list[object]](list)
        for source in (rankings.HOT_DAILY, rankings.HOT_WEEKLY, articles.ARTICLES, boards.BOARD_ENTRIES):
            for shard in source.files.shards(source, edition):
                if shard.monday:
                    inputs[shard.monday].append(shard.inputs)
        failed = edition.coverage.source_health.filter(pc.field("status").isin(FAILURES)).select(["day", "source"])
        for row in (*edition.coverage.days.values(), *failed.to_pylist()):
            inputs[week_start(row["day"])].append(row)
        # A week keeps its history when its articles are gone.
        for name in build.lake.storage.list(f"{RECORD}/{table.name}"):
            if name.endswith(".parquet") and "/._" not in name:
                inputs.setdefault(parse_week(name.rpartition("/")[2].removesuffix(".parquet")), [])
        takedowns = [build.remembered(withholding).inputs, sorted(edition.corrections.take_down)]
        first_kept = build.settings.first_recorded_day()
        fixed = [list(map(bundled.query, QUERIES)), takedowns, build.settings.publish.texts, first_kept]
        for monday in sorted(inputs):
            yield Shard(table, monday, digest(table.schema.names, fixed, inputs[monday]), table.schema.empty_table)


_PERIOD = {"period": (TEXT, "day or week."), "day": (DAY, "The day, or the week's Monday.")}
_VALID = {
    "valid_from": (INSTANT, "When this version was published."),
    "valid_to": (INSTANT, "When it was replaced or withdrawn; null if it still stands."),
}

LINE_VERSIONS = published_table(
    "line_versions",
    "One row per version of a line of hot_daily or hot_weekly. A build that leaves a line as it was adds none.",
    Recorded(),
    **_PERIOD,
    story_id=(TEXT, "The story's id at that time. Commands still accept it."),
    **_VALID,
    rank=(COUNT, "As in the ranking."),
    headline=(TEXT, "As in the ranking; null once one of the line's articles has been taken down."),
    summary=(TEXT, "As in the ranking."),
    keywords=(TEXT, "As in the ranking."),
    category=(TEXT, "As in the ranking."),
    heat=(NUMBER, "As in the ranking."),
    **COUNTS,
    trend=(TEXT, "As in the ranking."),
    is_routine=(FLAG, "As in the ranking."),
    url=(TEXT, "The address that a briefing linked to."),
    first_source=(TEXT, "Who was first in the period; null if unknown times left that open."),
    first_day=(DAY, "The day of that first article."),
    first_published_at=(INSTANT, "Its time; null if that is not known."),
    since=(DAY, "The story's first day, if that is before the period."),
    board_name=(TEXT, "The board on which the story stood highest in the period, if it was on any."),
    board_rank=(COUNT, "Its best rank there."),
    article_ids=(TEXT, "Its articles of the period, separated by spaces."),
)

PERIOD_VERSIONS = published_table(
    "period_versions",
    "One row per version of a day's or a week's ranking: a new one whenever a line or any of these columns changes.",
    Recorded(),
    **_PERIOD,
    **_VALID,
    article_count=(COUNT, "All the period's articles, reprints included."),
    is_partial=(FLAG, "The period was not complete."),
    bad_days=(TEXT, "Each day that could not be trusted, with its status, separated by a comma and a space."),
    failed_sources=(TEXT, "The sources that had failed, separated by a comma and a space."),
    revised_at=(INSTANT, "When its lines last changed after the period had been published as complete, if they have."),
)


@dataclass(frozen=True)
class _MessageWeeks:
    """A file for each week in which something was sent, or else one empty file."""

    day_column: str = "day"

    def shards(self, table: Published, edition: Edition) -> Iterator[Shard]:
        versions = edition.build.lake.versions(MESSAGES)
        if not versions:
            yield Shard(table, None, digest(table.schema.names), table.schema.empty_table)
        for monday, own in groupby(versions.items(), lambda item: week_start(_day_of(str(item[0])))):
            batches = dict(own)
            days = sorted({_day_of(str(batch)) for batch in batches})
            yield Shard(table, monday, digest(table.schema.names, batches), partial(_messages, edition, days))


def _day_of(batch: str) -> date:
    return date.fromisoformat(batch.partition("/")[0])


def _messages(edition: Edition, days: list[date]) -> pa.Table:
    by_day = {day: read_index(edition.build.lake, MESSAGES, under=str(day)) for day in days}
    return pa.concat_tables(rows.append_column("day", pa.repeat(day, len(rows))) for day, rows in by_day.items())


SENT_MESSAGES = published_table(
    "sent_messages",
    "One row per message that was sent, from the next build on.",
    _MessageWeeks(),
    day=(DAY, "The day on which it was sent."),
    sent_at=(INSTANT, "When it was sent."),
    subscription=(TEXT, "Its name in subscriptions.yaml."),
    message_id=(TEXT, "It stays the same when a message is repeated."),
    is_confirmed=(FLAG, "False if the service left open whether it arrived."),
    text=(TEXT, "The message as Markdown; null if it quoted an article that has been taken down."),
)
