"""Something that is ready to be sent, and the marks by which a receipt remembers it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from redian.report.briefing.model import Briefing
from redian.report.reader import Reader


@dataclass(frozen=True)
class Due:
    briefing: Briefing
    marks: Sequence[str] = ()
    """Set by its last message."""
    story_marks: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Set by the message that has the story."""


def current_stories(reader: Reader, article_ids: Iterable[str]) -> dict[str, str]:
    """The story of each article today. A story's old id is an article's too, so this outlasts merges and splits."""
    query = "select article_id, story_id from articles where article_id in (select unnest($ids::text[]))"
    return dict(reader.packed(query, ids=list(article_ids))[1:])
