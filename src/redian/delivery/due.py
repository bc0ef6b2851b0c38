"""Something that is ready to be sent, and the marks by which a receipt remembers it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from redian.delivery.messages import Attachment
from redian.presentation.briefing.model import Briefing
from redian.reads.reader import Reader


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


def current_stories(reader: Reader, article_ids: Iterable[str]) -> dict[str, str]:
    """Map each article to its story of today. A story's old id is an article's too, so this outlasts merges."""
    query = "select article_id, story_id from articles where article_id in (select unnest($ids::text[]))"
    return dict(reader.packed(query, ids=list(article_ids))[1:])
