"""A story's milestones, events and articles, found by any id that was ever published."""

from dataclasses import dataclass

from redian.errors import RedianError
from redian.report.exports import printable
from redian.report.milestones import milestones
from redian.report.reader import Reader, Row


@dataclass(frozen=True)
class Timeline:
    story: Row
    note: str | None
    """How the id that was asked for leads here, unless it is the story's own."""
    milestones: list[Row]
    """The articles that tell of its main developments, in time order."""
    events: list[tuple[Row, list[list[Row]]]]
    """Each event with its articles, as lists of copies of one text. All are earliest first."""


def timeline(reader: Reader, any_id: str) -> Timeline:
    story_id, note = resolve(reader, any_id)
    (story,) = reader.rows("from stories where story_id = $id", id=story_id)
    events = {event["event_id"]: event for event in reader.rows("from events where story_id = $id", id=story_id)}
    articles = reader.rows(
        "from articles where story_id = $id order by day, not time_is_known, published_at, article_id", id=story_id
    )
    of_event = _grouped(articles, "event_id")
    folded = [(events[key], list(_grouped(own, "duplicate_group_id").values())) for key, own in of_event.items()]
    return Timeline(story, note, milestones(articles), folded)


def resolve(reader: Reader, any_id: str) -> tuple[str, str | None]:
    """Return the id of the story that any id leads to today, and a note on how, unless it is the story's own.

    Stories and events take an article's id, so that article is what is left of an id after any rebuild.
    """
    if reader.row("from stories where story_id = $id", id=any_id):
        return any_id, None
    if alias := reader.row("from story_aliases where alias_id = $id", id=any_id):
        return alias["story_id"], f"Story {any_id} merged into this one on {alias['merged_on']}."
    if article := reader.row("from articles where article_id = $id", id=any_id):
        kind = "Event" if article["event_id"] == any_id else "Article"
        return article["story_id"], f"{kind} {any_id}, of {article['day']}, is part of this story."
    if version := reader.row("from article_versions where version_id = $id", id=any_id):
        standing = version["article_id"]
        return resolve(reader, standing)[0], f"{any_id} is an earlier version of the article {standing}."
    if reject := reader.row("from rejects where article_id = $id", id=any_id):
        if standing := reject.get("same_page_as"):
            return resolve(reader, standing)[0], f"{any_id} is another address of the article {standing}."
        origin = reject["location"] or reject["url"] or reject["source"] or "no source"
        raise RedianError(f"{any_id} ({printable(origin)}) is a reject, so it is in no story: {reject['reason']}")
    raise RedianError(f"no story, event or article has the id {any_id!r}; `redian hot` shows the ids of stories")


def _grouped(articles: list[Row], column: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for article in articles:
        groups.setdefault(article[column], []).append(article)
    return groups
