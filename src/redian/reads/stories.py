"""One story or one article, whole and as it now stands, found by any id that was ever published."""

from dataclasses import dataclass
from datetime import date, datetime

from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.choosing import MOST_MILESTONES, milestones
from redian.algorithms.milestones.novelty import new_developments
from redian.algorithms.milestones.reports import time_order
from redian.core.days import instant_of
from redian.core.printing import printable
from redian.errors import NotFoundError
from redian.reads.boards import first_on_boards
from redian.reads.reader import Answer, Reader, Row
from redian.reads.telling import Telling, headline_ids, tell, texts_of

# A SimHash tells a reader nothing, and is too long a number for JavaScript.
_ARTICLES = "select * exclude (simhash) from articles"
_MOST_FURTHER = 3
"""What is new has the later milestones, and at most this many lesser developments."""
MOST_OUTLETS = 30
"""A report that is meant to be read through lists this many outlets."""
_EARLIEST_FIRST = "day, not time_is_known, published_at, article_id"


@dataclass(frozen=True)
class Whole(Telling):
    """Everything about one story."""

    story: Row
    note: str | None
    """How the id that was asked for leads here, unless it is the story's own."""
    events: list[Row]
    articles: list[Row]
    first_on_boards: Row | None
    """Where the story was first seen on a board, and whether that was before its first article."""
    since: Row | None
    """If a `time` was given, how many articles and outlets there have been since."""
    new: list[Row]
    """An article for each development since that time."""

    def report(self) -> Row:
        """Return the parts of the story's report, which are all but its long lists."""
        parts = "story note course since new timeline responses classes outlets shares"
        return {name: getattr(self, name) for name in parts.split()}


def whole_story(reader: Reader, any_id: str, since: datetime | date | str | None = None) -> Whole:
    """Read a story and its report, with what is new `since` a time if one is given."""
    time = None if since is None else instant_of(since, reader.home.settings.timezone)
    story_id, note = resolve(reader, any_id)
    chosen = story(reader, story_id)
    # Naming the column makes an edition that lacks it ask for a build.
    classed = articles(reader, story_id).within("select * replace (outlet_class as outlet_class) from answer")
    (found,), own = chosen.rows(), classed.rows()
    told = tell(chosen, {story_id: own})[story_id]
    counts, new = _new_since(reader, time, own, told.timeline) if time else (None, [])
    return Whole(
        **vars(told),
        story=found,
        note=note,
        events=events(reader, story_id).rows(),
        articles=own,
        first_on_boards=next(iter(first_on_boards(chosen).rows()), None),
        since=counts,
        new=new,
    )


def _new_since(reader: Reader, time: datetime, own: list[Row], timeline: list[Row]) -> tuple[Row, list[Row]]:
    """Count the articles since a time, and return the milestones among them, with any further developments."""
    local = time.astimezone(reader.home.settings.timezone)

    def is_later(article: Row) -> bool:
        # An article with only a date may be later than any time of its day, and to miss it is the worse mistake.
        return bool(article["published_at"] >= time if article["time_is_known"] else article["day"] >= local.date())

    later, known = [one for one in own if is_later(one)], [one for one in own if not is_later(one)]
    new = [one for one in timeline if is_later(one)]
    others = [one for one in later if all(one["article_id"] != told["article_id"] for told in new)]
    if known:
        further = new_developments(others, [*known, *new], most=max(0, min(_MOST_FURTHER, MOST_MILESTONES - len(new))))
        new = sorted([*new, *(one | {"title": plain_title(one["title"])} for one in further)], key=time_order)
    return {"time": local, "article_count": len(later), "outlet_count": len({one["site"] for one in later})}, new


def story(reader: Reader, story_id: str) -> Answer:
    """Read a story's row. Like the reads below, it takes the story's own id, which `resolve` finds."""
    return reader.answer("from stories where story_id = $id", id=story_id)


def has_model_words(reader: Reader, story: Row) -> bool:
    """Say whether a model wrote a story's headline or summary, which are those of one of its days."""
    query = "from story_days where story_id = $id and day = $day"
    return bool((reader.row(query, id=story["story_id"], day=story["headline_day"]) or {}).get("has_model_words"))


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
    chosen = milestones(articles(reader, story_id).rows(), headline_ids(story(reader, story_id)).get(story_id))
    query = """
        select * exclude (simhash) replace (list_extract($titles, list_position($ids, article_id)) as title)
        from articles where story_id = $id and list_contains($ids, article_id) order by list_position($ids, article_id)
    """
    ids, titles = ([one[column] for one in chosen] or [""] for column in ("article_id", "title"))
    return reader.answer(query, id=story_id, ids=ids, titles=titles)


def article(reader: Reader, any_id: str) -> Answer:
    """Read one article with its `text`, which is null in a home that publishes no texts."""
    found, _ = standing_article(reader, plain_id(any_id))
    query = "select * exclude (simhash), $text::text as text from articles where article_id = $id and day = $day"
    text = texts_of(reader, [found]).get(found["article_id"])
    return reader.answer(query, id=found["article_id"], day=found["day"], text=text)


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
