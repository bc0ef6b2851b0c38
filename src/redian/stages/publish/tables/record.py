"""The published tables of the record: what each ranking said when, and what was sent.

They are history and not analysis, so two homes with the same articles differ in them.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from redian.core import bundled
from redian.core.days import parse_week, week_start
from redian.lake.crawls import FAILURES
from redian.lake.index import read_index
from redian.lake.layout import RECORD
from redian.lake.messages import MESSAGES
from redian.lake.records import INSTANT
from redian.lake.store import Key
from redian.stages.editing.withheld import withholding
from redian.stages.publish.declaring import (
    COUNT,
    COUNTS,
    DAY,
    FLAG,
    NUMBER,
    ONE_EMPTY_FILE,
    TEXT,
    Files,
    Plan,
    published_table,
)
from redian.stages.publish.edition import Edition
from redian.stages.publish.tables import articles, boards, rankings

QUERIES = ("publish/recorded_lines", "publish/recorded_periods", "reads/first_articles", "reads/best_entries")


class _Recorded(Files):
    """A file for each week, which `recording.py` makes from its last version and the edition's other tables."""

    day_column = "day"

    def plan(self, edition: Edition) -> Plan:
        build, inputs = edition.build, defaultdict[date, list[object]](list)
        for source in (rankings.HOT_DAILY, rankings.HOT_WEEKLY, articles.ARTICLES, boards.BOARD_ENTRIES):
            for monday, own in edition.once(source.files.plan).items():
                if monday:
                    inputs[monday].append(own)
        failed = edition.coverage.source_health.filter(pc.field("status").isin(FAILURES)).select(["day", "source"])
        for row in (*edition.coverage.days.values(), *failed.to_pylist()):
            inputs[week_start(row["day"])].append(row)
        # A week keeps its history when its articles are gone.
        for name in build.lake.storage.list(RECORD):
            if name.endswith(".parquet") and "/._" not in name:
                inputs.setdefault(parse_week(name.rpartition("/")[2].removesuffix(".parquet")), [])
        takedowns = [build.remembered(withholding).inputs, sorted(edition.corrections.take_down)]
        first_kept = build.settings.first_recorded_day()
        fixed = [list(map(bundled.query, QUERIES)), takedowns, build.settings.publish.texts, first_kept]
        return {monday: [fixed, inputs[monday]] for monday in sorted(inputs)}

    def rows(self, edition: Edition, first_days: Sequence[date]) -> pa.Table:
        raise TypeError("the record is made by a Recorder, which has the edition's database")


RECORDED = _Recorded()

_PERIOD = {"period": (TEXT, "day or week."), "day": (DAY, "The day, or the week's Monday.")}
_VALID = {
    "valid_from": (INSTANT, "When this version was published."),
    "valid_to": (INSTANT, "When it was replaced or withdrawn; null if it still stands."),
}

LINE_VERSIONS = published_table(
    "line_versions",
    "One row per version of a line of hot_daily or hot_weekly. A build that leaves a line as it was adds none.",
    RECORDED,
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
    first_source=(TEXT, "Who was first with the line's news in the period; null if that was left open."),
    first_day=(DAY, "The day of that first article."),
    first_published_at=(INSTANT, "Its time; null if that is not known."),
    since=(DAY, "The story's first day, if that is before the period."),
    board_name=(TEXT, "The board on which the story stood highest in the period, if it was on any."),
    board_rank=(COUNT, "Its best rank there."),
    article_ids=(TEXT, "Its articles of the period, separated by spaces."),
    is_minor=(FLAG, "As in the ranking; false in a version from before lines had verdicts."),
    repeats=(TEXT, "As in the ranking."),
    worded_by=(TEXT, "As in the ranking. An older version has rules, unless an editor's words of it still stood."),
    has_model_words=(FLAG, "As in the ranking."),
    is_pinned=(FLAG, "As in the ranking."),
)

PERIOD_VERSIONS = published_table(
    "period_versions",
    "One row per version of a day's or a week's ranking: a new one whenever a line or any of these columns changes.",
    RECORDED,
    **_PERIOD,
    **_VALID,
    article_count=(COUNT, "All the period's articles, reprints included."),
    is_partial=(FLAG, "The period was not complete."),
    bad_days=(TEXT, "Each day that could not be trusted, with its status, separated by a comma and a space."),
    failed_sources=(TEXT, "The sources that had failed, separated by a comma and a space."),
    revised_at=(INSTANT, "When its lines last changed after the period had been published as complete, if they have."),
)


class _MessageWeeks(Files):
    """A file for each week in which something was sent, or else one empty file."""

    day_column = "day"

    def plan(self, edition: Edition) -> Plan:
        weeks = groupby(edition.build.lake.versions(MESSAGES).items(), lambda item: week_start(_day_of(item[0])))
        return {monday: dict(batches) for monday, batches in weeks} or ONE_EMPTY_FILE

    def rows(self, edition: Edition, first_days: Sequence[date]) -> pa.Table:
        lake = edition.build.lake
        days = sorted({day for day in map(_day_of, lake.versions(MESSAGES)) if week_start(day) in first_days})
        by_day = {day: read_index(lake, MESSAGES, under=str(day)) for day in days}
        return pa.concat_tables(rows.append_column("day", pa.repeat(day, len(rows))) for day, rows in by_day.items())


def _day_of(batch: Key) -> date:
    return date.fromisoformat(str(batch).partition("/")[0])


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
    approved_by=(TEXT, "Who approved its draft; null if no one did."),
    approved_at=(INSTANT, "When that was."),
)
