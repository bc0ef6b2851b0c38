"""What a briefing says. Templates and the plain webhook see these fields, so they are only ever added to."""

from dataclasses import dataclass, replace

from redian.core.choices import Language
from redian.presentation.briefing.words import say


@dataclass(frozen=True)
class Topic:
    rank: int
    """Its rank by heat, among lines that a briefing may leave out. A reader is shown `number`."""
    story_id: str
    headline: str
    summary: str
    trend: str
    article_count: int
    original_count: int
    source_count: int
    first_source: str
    """Who was first with the line's news in the period. It is empty if that is open."""
    first_published: str
    """The day of that first article, with the time if that is known."""
    url: str
    """The address of the headline's article, or else of another of the period. It is empty if none has one."""
    mention: str
    """For a watchlist, `evidence` under a label, unless the headline or the summary says as much."""
    facts: str
    """The trend, the counts, since when the story has run and who published first, as one line."""
    since: str = ""
    """The story's first day if that is before the period, and otherwise empty."""
    board: str = ""
    """The story's highest place on a board in the period, as in 微博热搜第 2, or empty. It is in `facts` too."""
    negative_count: int = 0
    """For a watchlist, the story's articles that are negative toward its subject."""
    tone: str = ""
    """For a watchlist, `negative` if any article is, and otherwise the tone of the headline's article."""
    evidence: str = ""
    """The title or the sentence that shows that tone, as it was written."""
    number: int = 0
    """Its place in the briefing, from 1."""
    worded_by: str = "rules"
    """The last hand that worded it: `rules`, `model` or `editor`."""
    has_model_words: bool = False
    """A language model wrote its headline or its summary. `facts` then says so."""
    section: str = ""
    """The title of its section, in a briefing that has sections."""
    concern: str = ""
    """For a watchlist's bad news, its kind, such as `regulatory`. `facts` names it."""
    severity: int = 0
    """For a watchlist's bad news, how bad it is, from 1 to 3. `facts` names it."""


@dataclass(frozen=True)
class Briefing:
    title: str
    language: Language
    notices: tuple[str, ...] = ()
    """Reasons for caution, which go at the top."""
    overview: str = ""
    topics: tuple[Topic, ...] = ()
    link: str = ""
    """In a notice to reviewers, the address of the draft."""

    def continued(self) -> "Briefing":
        """Return the briefing as the messages after the first give it, without its notices and overview."""
        mark = say(self.language, "continued")
        return replace(self, title=self.title.removesuffix(mark) + mark, notices=(), overview="")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
