"""What differs between two states of the rankings: an earlier one and today's, or another home's and this one's.

Stories are matched by their articles, because a late article or another setting can give a story another id.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime

import pyarrow as pa

from redian.errors import RedianError
from redian.home import Home
from redian.reads.periods import Day, Period, period_of
from redian.reads.reader import Answer, Reader, Row, reading
from redian.reads.record import PRESENT, lines_at, named_period, time_of

TOP = 20
CHANGES = pa.schema(
    {
        "period": pa.string(),
        "day": pa.date32(),
        "change": pa.string(),
        **{f"{side}rank": pa.int32() for side in ("old_", "")},
        **{f"{side}{name}": pa.string() for name in ("story_id", "headline", "summary") for side in ("old_", "")},
        **{f"{side}worded_by": pa.string() for side in ("old_", "")},
        **{f"{side}has_model_words": pa.bool_() for side in ("old_", "")},
    }
)

_Key = tuple[str, date]


def changes_of(
    reader: Reader, since: datetime | str | None, against: str | None, day: Day | None, week: Day | None, top: int = TOP
) -> Answer:
    """Read the changes `since` a time, or `against` the home at an address, in one day or week or else in all."""
    if top < 1:
        raise RedianError(f"the top must be 1 or more, not {top}")
    period = period_of(reader, day, week) if "latest" in (day, week) else named_period(day, week)
    if since is not None and against is None:
        return _since(reader, since, period, top)
    if against is None or since is not None:
        raise RedianError("give either a time to list the changes since, or a home to list them against")
    with reading(Home(against)) as other:
        old, new = lines_at(other, PRESENT), lines_at(reader, PRESENT)
        # If either home publishes no texts, no summary is shown, and none counts as reworded for being absent.
        if not (reader.home.settings.publish.texts and other.home.settings.publish.texts):
            old, new = (lines.within("select * replace (null as summary) from answer") for lines in (old, new))
        return _changes(reader, old, new, period, top)


def _since(reader: Reader, time: datetime | str, period: Period | None, top: int) -> Answer:
    at = time_of(reader, time)
    touched = "select period, day from period_versions where valid_from > $since or valid_to > $since"
    query = f"from answer semi join ({touched}) using (period, day)"
    old, new = (lines_at(reader, when).within(query, since=at) for when in (at, PRESENT))
    return _changes(reader, old, new, period, top)


def _changes(reader: Reader, old: Answer, new: Answer, period: Period | None, top: int) -> Answer:
    before, after = _by_period(old, period), _by_period(new, period)
    if period and not before and not after:
        period_of(reader, **{period.unit: period.first})  # It raises an error if there is no such period.
    rows = [
        {"period": unit, "day": day, **change}
        for unit, day in sorted({*before, *after}, key=lambda key: key[::-1])
        for change in compare(before[unit, day], after[unit, day], top)
    ]
    return Answer(reader, "from changes", {}, {"changes": pa.Table.from_pylist(rows, CHANGES)})


def _by_period(lines: Answer, period: Period | None) -> dict[_Key, list[Row]]:
    query = "select period, day, rank, story_id, headline, summary, worded_by, has_model_words, article_ids from answer"
    if period:
        lines = lines.within("from answer where period = $unit and day = $first", unit=period.unit, first=period.first)
    found = defaultdict(list)
    for line in lines.within(f"{query} order by rank").rows():
        found[line["period"], line["day"]].append(line)
    return found


def compare(before: Sequence[Row], after: Sequence[Row], top: int) -> Iterator[Row]:
    """Yield the changes in the first `top` lines of two rankings. A split or a merge has a row for each part."""
    pairs = _matches(before, after)
    heirs, origins = Counter(old for old, _ in pairs), Counter(new for _, new in pairs)
    for old, new in pairs:
        was_shown, is_shown = before[old]["rank"] <= top, after[new]["rank"] <= top
        changes = {
            "split": heirs[old] > 1 and (was_shown or is_shown),
            "merged": origins[new] > 1 and (was_shown or is_shown),
        }
        if heirs[old] == origins[new] == 1:
            is_reworded = any(before[old][name] != after[new][name] for name in ("headline", "summary"))
            changes = {
                "entered": is_shown and not was_shown,
                "left": was_shown and not is_shown,
                "moved": was_shown and is_shown and before[old]["rank"] != after[new]["rank"],
                "reworded": was_shown and is_shown and is_reworded,
            }
        yield from (_change(name, before[old], after[new]) for name, holds in changes.items() if holds)
    yield from (_change("entered", {}, line) for new, line in enumerate(after[:top]) if new not in origins)
    yield from (_change("left", line, {}) for old, line in enumerate(before[:top]) if old not in heirs)


def _matches(before: Sequence[Row], after: Sequence[Row]) -> list[tuple[int, int]]:
    """Pair the places of the lines that share at least half of the smaller one's articles."""
    old_ids, new_ids = ([line["article_ids"].split() for line in lines] for lines in (before, after))
    place_of = {article_id: old for old, ids in enumerate(old_ids) for article_id in ids}
    shared = Counter((place_of[one], new) for new, ids in enumerate(new_ids) for one in ids if one in place_of)
    matches = (pair for pair, count in shared.items() if 2 * count >= min(len(old_ids[pair[0]]), len(new_ids[pair[1]])))
    return sorted(matches, key=lambda pair: pair[::-1])


def _change(name: str, old: Row, new: Row) -> Row:
    fields = ("rank", "story_id", "headline", "summary", "worded_by", "has_model_words")
    return {"change": name, **{f"old_{one}": old.get(one) for one in fields}, **{one: new.get(one) for one in fields}}
