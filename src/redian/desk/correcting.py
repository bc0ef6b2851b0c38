"""Making, undoing and listing the desk's corrections."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from redian.desk import checking
from redian.errors import NotBuiltError, NotFoundError, RedianError
from redian.lake import corrections
from redian.lake.corrections import Batch
from redian.reads import stories
from redian.reads.reader import Reader, Row
from redian.user_files.corrections import Corrections, OfPeriod
from redian.user_files.in_force import in_force
from redian.user_files.targets import Target

_WORDS = ("headline", "summary")


class ConflictError(RedianError):
    """What the editor was looking at has changed. `current` says how it stands now."""

    def __init__(self, message: str, current: Row) -> None:
        super().__init__(message)
        self.current = current


@dataclass(frozen=True)
class Seen:
    """What an editor was looking at: the latest batch that their page knew, and any of the line's words."""

    correction: int
    headline: str | None = None
    summary: str | None = None
    made_here: Sequence[int] | None = None
    """The corrections that this page has made or undone. Without it, all of the editor's own count as such."""

    def knows(self, batch: Batch, editor: str) -> bool:
        is_made_here = self.made_here is None or (batch.undoes or batch.number) in self.made_here
        return batch.number <= self.correction or (batch.made_by == editor and is_made_here)


def correct(reader: Reader, correction: dict[str, Any], editor: str, why: str = "", seen: Seen | None = None) -> int:
    """Check a correction, store it, and return its number."""
    checking.check_words("why", why)
    parsed, storage = checking.parse(correction), reader.home.storage
    story_ids = checking.stories_touched(reader, parsed)
    while True:
        batches = corrections.read_batches(storage)
        if seen and story_ids:
            _check_unchanged(reader, parsed, story_ids, batches, editor, seen)
        batch = Batch(latest(batches) + 1, datetime.now(UTC), editor, why, story_ids, correction)
        articles = {str(target): _articles_of(reader, target) for target in in_force(None, [batch]).targets()}
        if corrections.add(storage, replace(batch, articles=articles)):
            return batch.number


def _articles_of(reader: Reader, target: Target) -> list[str]:
    """Return the articles that a story has in the editor's edition, within the correction's period."""
    query = "select article_id, day from articles where story_id = $id order by article_id"
    rows = reader.rows(query, id=stories.resolve(reader, target.given)[0])
    return [row["article_id"] for row in rows if target.among([row["day"]])]


def undo(reader: Reader, number: int, editor: str, why: str = "") -> None:
    checking.check_words("why", why)
    while True:
        batches = corrections.read_batches(reader.home.storage)
        pairs = {batch.number: (batch, undone) for batch, undone in corrections.with_undos(batches)}
        if number not in pairs:
            raise NotFoundError(f"there is no correction {number}")
        batch, undone = pairs[number]
        if batch.action == "take_down":
            raise RedianError("a takedown cannot be undone")
        if batch.is_erased:
            raise RedianError("a takedown has erased this correction, so there is nothing to undo")
        if undone:
            raise ConflictError(f"{undone.made_by} has undone this correction already", {"made_by": undone.made_by})
        batch = Batch(latest(batches) + 1, datetime.now(UTC), editor, why, batch.story_ids, {}, undoes=number)
        if corrections.add(reader.home.storage, batch):
            return


def latest(batches: Sequence[Batch]) -> int:
    return batches[-1].number if batches else 0


def unpublished(reader: Reader, batches: Sequence[Batch]) -> set[int]:
    """Return the corrections that the reader's edition lacks, or whose undoing it lacks."""
    # A deleted batch's number may be used again, so the times tell whether it is the same batch.
    published = set()
    with suppress(NotBuiltError):  # An edition of an earlier release has no such table.
        rows = reader.packed("select correction_id, epoch_us(made_at), epoch_us(undone_at) from corrections")[1:]
        published = set(map(tuple, rows))
    return {
        batch.number
        for batch, undone in corrections.with_undos(batches)
        if (batch.number, _microseconds(batch), undone and _microseconds(undone)) not in published
    }


def _microseconds(batch: Batch) -> int:
    return round(batch.made_at.timestamp() * 1_000_000)


def listing(reader: Reader) -> list[Row]:
    """List the corrections, newest first. They come from the home, so those that are not yet published show too."""
    batches = corrections.read_batches(reader.home.storage)
    waiting, erased = unpublished(reader, batches), {batch.number for batch in batches if batch.is_erased}
    return [
        row
        | {
            "is_published": row["correction_id"] not in waiting,
            "can_undo": row["action"] != "take_down" and not row["undone_at"] and row["correction_id"] not in erased,
        }
        for row in reversed(corrections.listed(batches, reader.home.settings.publish.texts))
    ]


def with_headlines(reader: Reader, rows: Sequence[Row]) -> list[Row]:
    """Give each listed correction its story as it now stands. No headline is stored, so a takedown leaves none."""
    today = _todays_stories(reader, {row["story_id"] for row in rows if row["story_id"]})
    query = "select story_id, headline from stories where list_contains($ids::text[], story_id)"
    headlines = dict(reader.packed(query, ids=list(today.values()))[1:])
    return [
        row | {"story_id": (story_id := today.get(row["story_id"])), "headline": headlines.get(story_id)}
        for row in rows
    ]


def _todays_stories(reader: Reader, ids: Collection[str]) -> dict[str, str]:
    found = {}
    for any_id in ids:
        with suppress(NotFoundError):
            found[any_id] = stories.resolve(reader, any_id)[0]
    return found


def _check_unchanged(
    reader: Reader, correction: Corrections, story_ids: Sequence[str], batches: Sequence[Batch], editor: str, seen: Seen
) -> None:
    """Raise ConflictError if one of the stories was corrected elsewhere since, or the line has other words."""
    waiting = unpublished(reader, batches)
    recent = [one for one in batches if one.number > seen.correction or (one.undoes or one.number) in waiting]
    today = _todays_stories(reader, {story_id for one in recent for story_id in one.story_ids})
    recent = [one for one in recent if any(today.get(story_id) in story_ids for story_id in one.story_ids)]
    current = _current_words(reader, correction, story_ids[0], recent)
    if others := [one.made_by for one in recent if not seen.knows(one, editor)]:
        raise ConflictError(f"{others[-1]} has corrected this story meanwhile", current | {"made_by": others[-1]})
    # A page that knows of an unpublished correction may rightly show either the words before it or those after it.
    unseen = [one for one in recent if one.number > seen.correction]
    rightly_shown = (
        [current, _current_words(reader, correction, story_ids[0], [])] if recent and not unseen else [current]
    )
    if any(getattr(seen, part) not in (None, *(words[part] or "" for words in rightly_shown)) for part in _WORDS):
        raise ConflictError("this line has changed meanwhile", current)


def _current_words(reader: Reader, correction: Corrections, story_id: str, recent: Sequence[Batch]) -> Row:
    """Return the words of the line that a correction is about, with any recent edits that may not be published yet."""
    lines: list[OfPeriod] = [*correction.edit, *correction.pin, *correction.drop, *correction.fold]
    line = checking.line_of(reader, story_id, lines[0]) if lines else stories.story(reader, story_id).rows()[0]
    words = {part: line[part] for part in _WORDS}
    for edit, _ in in_force(None, recent).edit if lines else ():
        is_of_period = (edit.day, edit.week) == (lines[0].day, lines[0].week)
        if is_of_period and story_id in _todays_stories(reader, [edit.story]).values():
            words |= edit.model_dump(include=set(_WORDS), exclude_none=True)
    return words if reader.home.settings.publish.texts else words | {"summary": None}
