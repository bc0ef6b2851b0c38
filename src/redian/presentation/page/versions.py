"""What the page shows of the record: which periods were revised, and their earlier versions."""

from datetime import UTC, datetime
from itertools import islice
from typing import Any

from redian.core.days import start_of
from redian.reads.periods import Period
from redian.reads.reader import Reader, Row
from redian.reads.versions import versions_of

_OF_A_LINE = ("rank", "story_id", "headline", "summary", "has_model_words", "is_folded")
_OF_A_CHANGE = ("change", "rank", "story_id", "headline", "has_model_words")
_OF_ITS_PAST = ("old_rank", "old_story_id", "old_headline", "old_has_model_words")


def revised(reader: Reader, span: Period) -> list[tuple[Any, ...]]:
    """Pack the periods whose lines changed after they were complete, each with when that last happened.

    `since` is a time at which the earliest version stood, for `redian changes`. It is null if none is kept any more.
    """
    query = """
        select period as unit, day as period, epoch_ms(max(revised_at) filter (valid_to is null)) as revised_at,
            strftime((min(valid_to) filter (valid_to > $kept) at time zone $zone) - interval 1 millisecond, '%x %X.%g')
                as since
        from period_versions
        where day between $first - 6 and $last
        group by period_versions.period, day
        having bool_or(valid_to is null and period_versions.revised_at is not null)
        order by all
    """
    settings = reader.home.settings
    first_kept = settings.first_recorded_day()
    kept = start_of(first_kept, settings.timezone) if first_kept else datetime.fromtimestamp(0, UTC)
    return reader.packed(query, first=span.first, last=span.last, zone=settings.timezone.key, kept=kept)


def held_versions(reader: Reader, span: Period, top: int, periods: int, most: int) -> dict[str, Any]:
    """Gather the versions of the latest revised periods, by addresses such as `day/2026-06-01`.

    They go into a file that may be mailed, so they leave out the stories that an editor has since hidden.
    """
    query = """
        select period as unit, day from period_versions
        where valid_to is null and revised_at is not null
            and day between if(period = 'week', $first - 6, $first) and $last
        order by day + if(period = 'week', 6, 0) desc, period limit $periods
    """
    rows = reader.rows(query, first=span.first, last=span.last, periods=periods)
    latest = ((Period.day if row["unit"] == "day" else Period.week)(row["day"]) for row in rows)
    return {f"{one.unit}/{one.first}": versions(reader, one, top, most, with_hidden=False) for one in latest}


def versions(reader: Reader, period: Period, top: int, most: int, with_hidden: bool = True) -> dict[str, Any]:
    """Gather a period's latest versions, and say whether the record has more."""
    found = list(islice(versions_of(reader, period, top, with_hidden), most + 1))
    return {"top": top, "has_more": len(found) > most, "versions": [_shown(version) for version in found[:most]]}


def _shown(version: Row) -> Row:
    def shown_change(change: Row) -> Row:
        summaries = ("old_summary", "summary") if change["change"] == "reworded" else ()
        return {name: change.get(name) for name in (*_OF_A_CHANGE, *_OF_ITS_PAST, *summaries)}

    return {
        "valid_from": version["valid_from"].astimezone(UTC).isoformat(),
        "is_partial": version["is_partial"],
        "lines": [_OF_A_LINE, *([line[name] for name in _OF_A_LINE] for line in version["lines"])],
        "changes": [shown_change(change) for change in version["changes"]],
    }
