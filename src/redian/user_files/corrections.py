"""`HOME/corrections.yaml`: an editor's changes, which survive every rebuild."""

import re
from collections import Counter
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    RootModel,
    StringConstraints,
    TypeAdapter,
    field_validator,
    model_validator,
)

from redian.core import yaml_files
from redian.core.choices import GRAVE, SLIGHT, Concern
from redian.core.days import parse_day, parse_week
from redian.core.ids import article_id
from redian.core.urls import canonical_url
from redian.core.yaml_files import Section
from redian.errors import RedianError

_ID = re.compile(r"[0-9a-f]{16}")


def _check_id(text: str) -> str:
    if not _ID.fullmatch(text.lower()):
        raise ValueError(f"{text!r} is not an id, which is 16 hex digits")
    return text.lower()


def id_of(url_or_id: str) -> str:
    return article_id(canonical_url(url_or_id)) if "://" in url_or_id else _check_id(url_or_id)


def _day(value: Any) -> date:
    try:
        return parse_day(str(value))
    except RedianError as error:
        raise ValueError(str(error)) from None


def _monday(value: Any) -> date:
    try:
        return parse_week(str(value))
    except RedianError as error:
        raise ValueError(str(error)) from None


def _as_renames(value: Any) -> Any:
    """Read a bare headline, or one with its day, as a list of one rename."""
    return [
        {"headline": one} if isinstance(one, str) else one for one in (value if isinstance(value, list) else [value])
    ]


def _as_line(value: Any) -> Any:
    if not isinstance(value, list):
        raise ValueError("each line is a list of ids, as in `- [ID, ID]`")
    return value


StoryId = Annotated[str, AfterValidator(_check_id)]
ArticleId = Annotated[str, AfterValidator(id_of)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Rename(Section):
    headline: Words
    since: Annotated[date, BeforeValidator(_day)] = Field(date.min, alias="from")


class OfPeriod(Section):
    """A correction of a story's line in the ranking of one day or one week."""

    story: StoryId
    day: Annotated[date, BeforeValidator(_day)] | None = None
    week: Annotated[date, BeforeValidator(_monday)] | None = None
    """Written as 2026-W23, or as any day in it."""

    @model_validator(mode="after")
    def _has_one_period(self) -> Self:
        if (self.day is None) == (self.week is None):
            raise ValueError("give either a day or a week")
        return self

    @property
    def key(self) -> str:
        """The key that it stands under."""
        return type(self).__name__.lower()

    @property
    def ids(self) -> list[str]:
        """Every id that it names."""
        return [self.story]

    @property
    def first_day(self) -> date:
        first = self.day or self.week
        assert first, "the validator asks for one of them"
        return first

    @property
    def length(self) -> int:
        """The number of days in its period."""
        return 7 if self.week else 1


class Edit(OfPeriod):
    """An editor's own words for a line."""

    headline: Words | None = None
    summary: Words | None = None
    article: ArticleId | None = None
    """One of the line's articles, which gives it its link and, unless there is a `headline`, its title."""
    by: str = ""
    """Who made the edit. It is not published."""
    why: str = ""
    """The reason, for whoever reads the file later. It is not published."""

    @model_validator(mode="after")
    def _has_words(self) -> Self:
        if not (self.headline or self.summary or self.article):
            raise ValueError("give a headline, a summary or an article")
        return self

    @property
    def ids(self) -> list[str]:
        return [self.story, self.article] if self.article else [self.story]


class Pin(OfPeriod):
    """The line leads the briefing."""


class Drop(OfPeriod):
    """The line is minor."""


class Fold(OfPeriod):
    """The line is a repeat of another."""

    into: StoryId

    @property
    def ids(self) -> list[str]:
        return [self.story, self.into]


Verdict = Pin | Drop | Fold


class Split(Section):
    """Articles that leave their stories, with their reprints, and become one story."""

    articles: Annotated[tuple[ArticleId, ...], Field(min_length=1)]
    follow: bool = False
    """Later news of the stories that they left may join them."""

    @property
    def is_list(self) -> bool:
        """Whether the line is a plain list of ids, in which an event's id stands for the whole event."""
        return isinstance(self, _ListedSplit)


class _ListedSplit(Split):
    follow: bool = True


def _as_split(value: Any) -> Any:
    if isinstance(value, list):
        return _ListedSplit.model_validate({"articles": value})
    if not isinstance(value, dict):
        raise ValueError("each line names its articles, as in `- {articles: [ID, ID]}`")
    return value


class Graded(Section):
    """A verdict that a mention is bad news, of this kind and this grave."""

    concern: Concern
    severity: int = Field(ge=SLIGHT, le=GRAVE)


_MentionWord = Literal["passing", "about", "negative", "neutral", "positive"]
MentionVerdict = _MentionWord | Graded


def _as_verdict(value: Any) -> Any:
    """Check a verdict as the form that it has, so that an error does not also name the other form's faults."""
    return Graded.model_validate(value) if isinstance(value, dict) else _mention_words().validate_python(value)


@cache
def _mention_words() -> TypeAdapter[_MentionWord]:
    return TypeAdapter(_MentionWord)


class Corrections(Section):
    rename: dict[StoryId, Annotated[tuple[Rename, ...], BeforeValidator(_as_renames)]] = {}
    """A headline for each story; or `{headline: TEXT, from: DAY}`, which leaves earlier rankings as they were."""
    edit: tuple[Edit, ...] = ()
    """Lines of `{story: ID, day: DAY, headline: TEXT, summary: TEXT}`, or with `week`. No other period changes."""
    pin: tuple[Pin, ...] = ()
    """Lines of `{story: ID, day: DAY}`, or with `week`. The story leads that period's briefing, and ranks stay."""
    drop: tuple[Drop, ...] = ()
    """Lines like those of `pin`. The story is minor in that period."""
    fold: tuple[Fold, ...] = ()
    """Lines of `{story: ID, into: ID, day: DAY}`, or with `week`. The story is a repeat of the other in that period."""
    hide: tuple[StoryId, ...] = ()
    """Stories to leave out of the rankings."""
    merge: tuple[Annotated[tuple[StoryId, ...], Field(min_length=2), BeforeValidator(_as_line)], ...] = ()
    """Lists of stories. Each list becomes one story."""
    split: tuple[Annotated[Split, BeforeValidator(_as_split)], ...] = ()
    """Lines of `{articles: [ID, ...]}`, each of which becomes a story. With `follow: true`, later news may join it."""
    mentions: dict[str, dict[ArticleId, Annotated[MentionVerdict, BeforeValidator(_as_verdict)]]] = {}
    """Under a watchlist's name, a verdict for each article: `passing`, `about`, or its tone, which also means about.
    `{concern: legal, severity: 3}` means negative, with that grade."""
    take_down: tuple[ArticleId, ...] = ()
    """Articles, by URL or id, whose page and text are removed for good. Their copies are withheld."""
    spare: tuple[ArticleId, ...] = ()
    """Copies of taken-down articles, by URL or id, that are published all the same."""

    @field_validator("split")
    @classmethod
    def _in_one_story(cls, lines: tuple[Split, ...]) -> tuple[Split, ...]:
        for given, count in Counter(given for line in lines for given in set(line.articles)).items():
            if count > 1:
                raise ValueError(f"{given} is on two lines, and can be in only one story")
        return lines


def load_corrections(path: Path) -> Corrections:
    """Load the file alone. `Home.load_corrections` gives all that are in force."""
    return yaml_files.load(path, Corrections, as_text=True) if path.exists() else Corrections()


def load_as_written(path: Path) -> dict[str, Any]:
    """Load the file with its keys in their order, and its URLs as the editor wrote them."""
    return yaml_files.load(path, RootModel[dict[str, Any]], as_text=True).root
