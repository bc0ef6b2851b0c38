"""`hide`, `rename` and `edit`: the corrections that change what is published of a story, and leave its articles be."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from redian.lake.tables import ARTICLES, PLACEMENTS
from redian.stages.editing.covering import covering
from redian.stages.editing.named import named
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import Found, row_of
from redian.user_files.corrections import Edit
from redian.user_files.targets import Target

Line = tuple[str, date, int]
"""A story's id, and the first day and the length in days of a period in which it is ranked."""


@dataclass(frozen=True)
class Wording:
    """The corrections by today's story ids. Of two that say different things, the later line wins."""

    hidden: set[str]
    renames: dict[tuple[str, date], str]
    """The new headline, by story and the day from which it holds."""
    edits: dict[Line, dict[str, str]]
    """Any of the new `headline`, `summary` and `headline_id`."""
    complaints: list[str]


def wording(build: Build) -> Wording:
    """Find the stories that the corrections name. Ask for it through `build.remembered`, after the placements."""
    corrections = build.remembered(named).corrections
    hides = [Target("hide", given, batch) for given, batch in corrections.hide]
    hidden = {story_id for target in hides if (story_id := _story_named(build, target))}
    renames, of_renames = _renames(build)
    edits, of_edits = _edits(build)
    changes = build.remembered(covering).changes
    return Wording(hidden, renames, edits, [*changes, *of_renames, *of_edits, *_unseen_edits(build, hidden)])


def story_of(build: Build, article: Found) -> str | None:
    """Return the id of an article's story, or None if its day is not built yet."""
    placed = row_of(build, PLACEMENTS, article.day, article.article_id, "story_id")
    return placed["story_id"] if placed else None


def _story_named(build: Build, target: Target) -> str | None:
    return build.remembered(covering).stories.get(target)


def _renames(build: Build) -> tuple[dict[tuple[str, date], str], list[str]]:
    headlines: dict[tuple[str, date], str] = {}
    named_as: dict[tuple[str, date], str] = {}
    complaints = []
    for (given, renames), batch in build.remembered(named).corrections.rename:
        if story_id := _story_named(build, Target("rename", given, batch)):
            if batch and renames:
                # From its first day on, a rename at the desk replaces the story's earlier ones, under whatever id.
                since = min(rename.since for rename in renames)
                headlines = {key: words for key, words in headlines.items() if key[0] != story_id or key[1] < since}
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
    names = build.remembered(named)
    for edit, batch in names.corrections.edit:
        if story_id := _story_named(build, Target.of_line(edit, batch)):
            line = (story_id, edit.first_day, edit.length)
            texts = edits.setdefault(line, {})
            parts = edit.model_dump(include={"headline", "summary"}, exclude_none=True)
            if article := names.present.get(edit.article or ""):
                if story_of(build, article) == story_id and Target.of_line(edit).among([article.day]):
                    parts = _title_and_link(build, article) | parts
                else:
                    complaints.append(f"{_described(edit)} passes over {edit.article}, which is not in that line")
            for part, text in parts.items():
                # At the desk, to reword a line once more is no contradiction.
                if part != "headline_id" and texts.get(part, text) != text and not batch:
                    complaints.append(
                        f"{_described(edit)} contradicts {_described(written_by[line, part])}: "
                        f"each gives that story a {part}, and the later line wins"
                    )
                texts[part], written_by[line, part] = text, edit
    return {line: texts for line, texts in edits.items() if texts}, complaints


def _title_and_link(build: Build, article: Found) -> dict[str, str]:
    row = row_of(build, ARTICLES, article.day, article.article_id, "title")
    return {"headline": row["title"], "headline_id": article.article_id} if row else {}


def _unseen_edits(build: Build, hidden: set[str]) -> Iterator[str]:
    """Yield a message for each edit whose story has no line in that period."""
    for edit, batch in build.remembered(named).corrections.edit:
        target = Target.of_line(edit, batch)
        story_id = _story_named(build, target)
        if story_id in hidden:
            yield f"{_described(edit)} contradicts a hide, which keeps story {story_id} out of the rankings"
        elif story_id and not has_line(build, story_id, target):
            yield f"{_described(edit)} changes nothing, because that story has no article then"


def has_line(build: Build, story_id: str, target: Target) -> bool:
    """Say whether a story has an article in a correction's period."""
    return any(_is_in_news(build, story_id, day) for day in target.among(build.days))


def _is_in_news(build: Build, story_id: str, day: date) -> bool:
    if not build.stamp(PLACEMENTS, day):
        return False
    return bool(build.columns(PLACEMENTS, day, ["story_id"])[0].index(story_id).as_py() >= 0)


def _described(edit: Edit) -> str:
    return str(Target.of_line(edit)) + (f" by {edit.by}" if edit.by else "")
