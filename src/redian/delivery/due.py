"""Something that is ready to be sent, and the marks by which a receipt remembers it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from redian.delivery.messages import Attachment
from redian.presentation.briefing.model import Briefing
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.reader import Reader


@dataclass(frozen=True)
class View:
    """The ranking that a line was taken from."""

    period: Period
    only: Filter


@dataclass(frozen=True)
class Approval:
    version: str
    """The version of the draft that is to be sent."""
    by: str | None
    """Who approved it. It is None if no one did, and its `send_anyway_at` came."""
    at: datetime


@dataclass(frozen=True)
class Due:
    briefing: Briefing
    marks: Sequence[str] = ()
    """The marks that are set once its last message has arrived."""
    story_marks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each story, the marks that are set once the message with that story has arrived."""
    is_repeat: bool = False
    """True if the user asked for it to be sent again."""
    files: Sequence[Attachment] = ()
    views: Mapping[str, View] = field(default_factory=dict)
    """For each story of a daily or a weekly briefing, its ranking."""
    templates: Mapping[str, str] = field(default_factory=dict)
    """For a draft, the text of the templates with which it was shown."""
    approval: Approval | None = None
    is_for_reviewers: bool = False
    """True for a notice that goes to the subscription's reviewers, and not to its readers."""

    @property
    def all_marks(self) -> list[str]:
        """The marks that are set once all of it has arrived."""
        return [*self.marks, *(mark for marks in self.story_marks.values() for mark in marks)]

    @property
    def period(self) -> Period | None:
        """The days that its lines are about, if it is a briefing that has any."""
        return next((view.period for view in self.views.values()), None)


def current_stories(reader: Reader, article_ids: Iterable[str]) -> dict[str, str]:
    """Map each article to its story of today. A story's old id is an article's too, so this outlasts merges."""
    query = "select article_id, story_id from articles where article_id in (select unnest($ids::text[]))"
    return dict(reader.packed(query, ids=list(article_ids))[1:])
