"""Each version that the record has of one day's or week's ranking, and what changed from the one before."""

from collections.abc import Iterator, Sequence

from redian.reads.changes import compare
from redian.reads.periods import Period
from redian.reads.reader import Reader, Row
from redian.reads.record import TAKEN_DOWN

_OF_THE_PERIOD = "period = $unit and day = $first"
# A story's earlier id is that of one of its articles.
_HIDDEN = "select article_id from articles semi join (from stories where is_hidden) using (story_id)"
_LINES = f"""
    select valid_from, valid_to, rank, story_id, coalesce(headline, $gone) as headline,
        if($with_texts, summary, null) as summary, worded_by, has_model_words, article_ids,
        is_minor or repeats is not null as is_folded
    from line_versions
    where {_OF_THE_PERIOD} and ($with_hidden or story_id not in ({_HIDDEN}))
    order by rank
"""


def versions_of(reader: Reader, period: Period, top: int, with_hidden: bool) -> Iterator[Row]:
    """Yield the versions whose first `top` lines differ, latest first.

    Each has `valid_from`, `is_partial`, its `lines`, and the `changes` that made it. The earliest has no changes.
    """
    values = {"unit": period.unit, "first": period.first}
    with_texts = reader.home.settings.publish.texts
    lines = reader.rows(_LINES, gone=TAKEN_DOWN, with_texts=with_texts, with_hidden=with_hidden, **values)
    later: Row | None = None
    for version in reader.rows(
        f"select valid_from, is_partial from period_versions where {_OF_THE_PERIOD} order by valid_from desc", **values
    ):
        at = version["valid_from"]
        standing = [one for one in lines if one["valid_from"] <= at and not (one["valid_to"] and one["valid_to"] <= at)]
        if later and (changes := _changes(standing, later["lines"], top)):
            yield later | {"lines": later["lines"][:top], "changes": changes}
            later = None
        # A version that reads like the next is the same one to a reader, so that one began earlier.
        later = later | {"valid_from": at} if later else version | {"lines": standing}
    if later:
        yield later | {"lines": later["lines"][:top], "changes": []}


def _changes(before: Sequence[Row], after: Sequence[Row], top: int) -> list[Row]:
    """List what `redian changes` would, and also the lines that were `folded` out of the briefing or `unfolded`."""
    was_folded = {line["story_id"]: line["is_folded"] for line in before[:top]}
    refolded = [line for line in after[:top] if was_folded.get(line["story_id"]) == (not line["is_folded"])]
    return [
        *compare(before, after, top),
        *({"change": "folded" if line["is_folded"] else "unfolded", **line} for line in refolded),
    ]
