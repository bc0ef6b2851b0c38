"""One story or one article, whole and as it now stands, found by any id that was ever published."""

from dataclasses import dataclass

from redian.algorithms.milestones.choosing import milestones
from redian.core.printing import printable
from redian.errors import NotFoundError
from redian.reads.boards import first_on_boards
from redian.reads.reader import Answer, Reader, Row

# A SimHash tells a reader nothing, and is too long a number for JavaScript.
_ARTICLES = "select * exclude (simhash) from articles"
_EARLIEST_FIRST = "day, not time_is_known, published_at, article_id"


@dataclass(frozen=True)
class Whole:
    """Everything about one story."""

    story: Row
    note: str | None
    """How the id that was asked for leads here, unless it is the story's own."""
    timeline: list[Row]
    events: list[Row]
    articles: list[Row]
    first_on_boards: Row | None
    """Where the story was first seen on a board, and whether that was before its first article."""


def whole_story(reader: Reader, any_id: str) -> Whole:
    story_id, note = resolve(reader, any_id)
    (found,), own = story(reader, story_id).rows(), articles(reader, story_id).rows()
    on_boards = next(iter(first_on_boards(story(reader, story_id)).rows()), None)
    return Whole(found, note, milestones(own), events(reader, story_id).rows(), own, on_boards)


def story(reader: Reader, story_id: str) -> Answer:
    """Read a story's row. Like the reads below, it takes the story's own id, which `resolve` finds."""
    return reader.answer("from stories where story_id = $id", id=story_id)


def articles(reader: Reader, story_id: str) -> Answer:
    """Read a story's articles, earliest first. One whose time is unknown comes last in its day."""
    return reader.answer(f"{_ARTICLES} where story_id = $id order by {_EARLIEST_FIRST}", id=story_id)


def events(reader: Reader, story_id: str) -> Answer:
    """Read a story's events, in the order of their earliest articles."""
    starts = f"""
        select event_id, min(turn) as turn
        from (select *, row_number() over (order by {_EARLIEST_FIRST}) as turn from articles where story_id = $id)
        group by event_id
    """
    query = f"select events.* from events join ({starts}) using (event_id) where story_id = $id order by turn"
    return reader.answer(query, id=story_id)


def timeline(reader: Reader, story_id: str) -> Answer:
    """Read a story's milestones: at most ten of its articles, in time order, that each tell of a development."""
    headline_id = headline_ids(story(reader, story_id)).get(story_id)
    ids = [article["article_id"] for article in milestones(articles(reader, story_id).rows(), headline_id)]
    query = f"{_ARTICLES} where story_id = $id and list_contains($ids, article_id)"
    return reader.answer(f"{query} order by list_position($ids, article_id)", id=story_id, ids=ids or [""])


def headline_ids(chosen: Answer) -> dict[str, str]:
    """Return, for each story of an answer, the article that its headline is from."""
    query = """
        select story_id, headline_id from stories semi join answer using (story_id) join story_days using (story_id)
        where day = headline_day
    """
    return dict(chosen.within(query).packed()[1:])


def article(reader: Reader, any_id: str) -> Answer:
    """Read one article with its `text`, which is null in a home that publishes no texts."""
    found, _ = standing_article(reader, plain_id(any_id))
    query = "select * exclude (simhash), $text::text as text from articles where article_id = $id and day = $day"
    return reader.answer(query, id=found["article_id"], day=found["day"], text=_text(reader, found))


def resolve(reader: Reader, any_id: str) -> tuple[str, str | None]:
    """Return the id of the story that any id leads to today, and a note on how, unless it is the story's own.

    Stories and events take an article's id, so that article is what is left of an id after any rebuild.
    """
    any_id = plain_id(any_id)
    if reader.row("select 1 from stories where story_id = $id", id=any_id):
        return any_id, None
    if alias := reader.row("from story_aliases where alias_id = $id", id=any_id):
        return alias["story_id"], f"Story {any_id} merged into this one on {alias['merged_on']}."
    found, note = standing_article(reader, any_id)
    noun = "Event" if found["event_id"] == any_id else "Article"
    return found["story_id"], note or f"{noun} {any_id}, of {found['day']}, is part of this story."


def plain_id(any_id: str) -> str:
    """Undo what pasting does to an id."""
    return printable(str(any_id)).strip().lower()


def standing_article(reader: Reader, any_id: str) -> tuple[Row, str | None]:
    """Return the article that an id stands for, and a note on how, unless it is the article's own."""
    if found := reader.row(
        "select article_id, day, event_id, story_id from articles where article_id = $id", id=any_id
    ):
        return found, None
    if version := reader.row("select article_id from article_versions where version_id = $id", id=any_id):
        standing = version["article_id"]
        return standing_article(reader, standing)[0], f"{any_id} is an earlier version of the article {standing}."
    if reject := reader.row("from rejects where article_id = $id", id=any_id):
        if standing := reject.get("same_page_as"):
            return standing_article(reader, standing)[0], f"{any_id} is another address of the article {standing}."
        origin = reject["location"] or reject["url"] or reject["source"] or "no source"
        raise NotFoundError(f"{any_id} ({printable(origin)}) is a reject, so it is in no story: {reject['reason']}")
    raise NotFoundError(f"no story, event or article has the id {any_id[:80]!r}; rankings and searches give the ids")


def _text(reader: Reader, found: Row) -> str | None:
    """Fetch an article's text from the lake, because the database holds none by default."""
    import pyarrow.compute as pc

    from redian.lake import older_data
    from redian.lake.tables import ARTICLES

    home = reader.home
    if not home.settings.publish.texts or not home.has_lake() or not home.lake.stamp(ARTICLES, found["day"]):
        return None
    of_day = older_data.texts_of(home.lake, found["day"])
    return next(iter(of_day.filter(pc.field("article_id") == found["article_id"])["text"].to_pylist()), None)
