"""`hide`, `rename` and `edit`: the corrections that change what is published of a story, and leave its articles be."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from redian.core.days import week_name
from redian.ingest.corrections import Edit
from redian.lake.tables import PLACEMENTS
from redian.stages.editing.named import named
from redian.stages.engine.lookup import Found, row_of
from redian.stages.engine.stage import Build

Line = tuple[str, date, int]
"""A story's id, and the first day and the length in days of a period in which it is ranked."""


@dataclass(frozen=True)
class Wording:
    """The corrections by today's story ids. Of two that say different things, the later line wins."""

    hidden: set[str]
    renames: dict[tuple[str, date], str]
    """The new headline, by story and the day from which it holds."""
    edits: dict[Line, dict[str, str]]
    """The new `headline`, `summary` or both."""
    complaints: list[str]


def wording(build: Build) -> Wording:
    """Find the stories that the corrections name. Ask for it through `build.remembered`, after the placements."""
    corrections = build.remembered(named).corrections
    hidden = {story_id for given in corrections.hide if (story_id := _story_named(build, given))}
    renames, of_renames = _renames(build)
    edits, of_edits = _edits(build)
    return Wording(hidden, renames, edits, [*of_renames, *of_edits, *_unseen_edits(build, hidden)])


def story_of(build: Build, article: Found) -> str | None:
    """Return the id of an article's story, or None if its day is not built yet."""
    placed = row_of(build, PLACEMENTS, article.day, article.article_id, "story_id")
    return placed["story_id"] if placed else None


def _story_named(build: Build, given: str) -> str | None:
    article = build.remembered(named).articles.get(given)
    return story_of(build, article) if article else None


def _renames(build: Build) -> tuple[dict[tuple[str, date], str], list[str]]:
    headlines: dict[tuple[str, date], str] = {}
    named_as: dict[tuple[str, date], str] = {}
    complaints = []
    for given, renames in build.remembered(named).corrections.rename.items():
        if story_id := _story_named(build, given):
            for rename in renames:
                key = (story_id, rename.since)
                if headlines.get(key, rename.headline) != rename.headline:
                    complaints.append(
                        f"rename {given} contradicts rename {named_as[key]}: "
                        "they give one story two headlines, and the later line wins"
                    )
                headlines[key], named_as[key] = rename.headline, given
    return headlines, complaints


def _edits(build: Build) -> tuple[dict[Line, dict[str, str]], list[str]]:
    edits: dict[Line, dict[str, str]] = {}
    written_by: dict[tuple[Line, str], Edit] = {}
    complaints = []
    for edit in build.remembered(named).corrections.edit:
        if story_id := _story_named(build, edit.story):
            line = (story_id, edit.first_day, edit.length)
            texts = edits.setdefault(line, {})
            for part, text in edit.model_dump(include={"headline", "summary"}, exclude_none=True).items():
                if texts.get(part, text) != text:
                    complaints.append(
                        f"{_described(edit)} contradicts {_described(written_by[line, part])}: "
                        f"each gives that story a {part}, and the later line wins"
                    )
                texts[part], written_by[line, part] = text, edit
    return edits, complaints


def _unseen_edits(build: Build, hidden: set[str]) -> Iterator[str]:
    """Yield a message for each edit whose story has no line in that period."""
    for edit in build.remembered(named).corrections.edit:
        story_id = _story_named(build, edit.story)
        days = [day for day in build.days if timedelta(0) <= day - edit.first_day < timedelta(edit.length)]
        if story_id in hidden:
            yield f"{_described(edit)} contradicts a hide, which keeps story {story_id} out of the rankings"
        elif story_id and not any(_is_in_news(build, story_id, day) for day in days):
            yield f"{_described(edit)} changes nothing, because that story has no article then"


def _is_in_news(build: Build, story_id: str, day: date) -> bool:
    if not build.stamp(PLACEMENTS, day):
        return False
    return bool(build.columns(PLACEMENTS, day, ["story_id"])[0].index(story_id).as_py() >= 0)


def _described(edit: Edit) -> str:
    period = week_name(edit.week) if edit.week else edit.day
    return f"edit {edit.story} of {period}" + (f" by {edit.by}" if edit.by else "")
