"""What the HTTP API takes and gives, for its validation and its OpenAPI description.

A row's fields are made from the declarations of the published tables, so a new column is described by itself.
"""

from collections.abc import Iterable
from datetime import date, datetime
from types import GenericAlias
from typing import Any, Generic, Literal, TypeVar

import pyarrow as pa
from pydantic import BaseModel, ConfigDict, Field, create_model

from redian.core.choices import Language
from redian.reads.telling import CITED
from redian.stages.publish.declaring import Published
from redian.stages.publish.tables import articles, boards, operations, rankings, record, stories, subjects, watchlists

MOST_ROWS = 500

_Row = TypeVar("_Row")


class Parameters(BaseModel):
    """A request's query parameters. An unknown one is refused, so that a misspelt filter is not passed over."""

    model_config = ConfigDict(extra="forbid")


class Paging(Parameters):
    limit: int = Field(50, ge=1, le=MOST_ROWS, description="The most rows to return.")
    offset: int = Field(0, ge=0, description="The rows to skip.")


class Span(Paging):
    first: str | None = Field(None, description="The first day, as in 2026-06-01.")
    last: str | None = Field(None, description="The last day.")


class _WatchlistOrName(Parameters):
    watchlist: str | None = Field(None, description="The name of a watchlist.")
    name: str | None = Field(None, description="A person or an organisation that the news is about.")


class Filtering(_WatchlistOrName):
    category: str | None = Field(None, description="A category such as finance or 财经, or world or domestic.")
    place: str | None = Field(None, description="A country, province or city in Chinese, or a country's ISO code.")
    outlet_class: str | None = Field(None, description="A class of outlet that carried it, such as central or foreign.")


class _Ranking(Filtering):
    day: str | None = Field(None, description="A day, as in 2026-06-01.")
    week: str | None = Field(None, description="A week, as in 2026-W23 or any day in it, or latest.")


class Hot(Paging, _Ranking):
    hours: int | None = Field(None, description="Rank what spread most unusually in this many hours, from 1 to 48.")
    now: str | None = Field(None, description="The time at which those hours end; by default the present.")
    as_of: str | None = Field(None, description="The ranking as it stood at this time, as in 2026-06-01 08:00.")
    briefing: bool = Field(False, description="Only the lines that are neither minor nor a repeat, each with a number.")


class Boards(Paging, _Ranking):
    pass


class Changes(Paging):
    since: str = Field(description="A time, as in 2026-06-01 08:00.")
    day: str | None = Field(None, description="Only this day's ranking.")
    week: str | None = Field(None, description="Only this week's ranking.")
    top: int = Field(20, ge=1, description="How many lines of each ranking count.")


class Feed(_Ranking):
    top: int = Field(10, ge=1, le=50, description="How many topics of each period.")
    language: Language = Field("zh", description="The language of the feed's own words.")


class Search(Span, Filtering):
    query: str = Field(description='Words, "phrases", AND, OR, NOT, brackets and title:.')
    source: list[str] = Field([], description="Only this source; may be repeated.")


class Trend(Span, _WatchlistOrName):
    pass


class Since(Parameters):
    since: str | None = Field(None, description="Also what is new since this time, as in 2026-06-01 08:00.")


class Page(BaseModel, Generic[_Row]):
    edition: str = Field(description="It changes with each publish. If it does between two pages, start again.")
    total: int = Field(description="The rows of all the pages.")
    next_offset: int | None = Field(description="The offset of the next page; null on the last.")
    rows: list[_Row]


class Fault(BaseModel):
    detail: str = Field(description="The cause, in one line.")


_TYPES = (
    (pa.types.is_boolean, bool),
    (pa.types.is_integer, int),
    (pa.types.is_floating, float),
    (pa.types.is_date, date),
    (pa.types.is_timestamp, datetime),
    (pa.types.is_string, str),
)


def _columns(table: Published, names: str = "") -> list[pa.Field]:
    return [table.schema.field(name) for name in names.split() or table.schema.names if name != "simhash"]


def _row_model(name: str, *columns: Iterable[pa.Field]) -> Any:
    """Make the model of a row. If two columns have one name, the later gives the description."""
    fields: dict[str, Any] = {}
    for column in (column for part in columns for column in part):
        annotation = next(python_type for is_that, python_type in _TYPES if is_that(column.type))
        fields[column.name] = (annotation | None, Field(None, description=column.metadata[b"comment"].decode()))
    return create_model(name, __config__=ConfigDict(extra="allow"), **fields)


Topic = _row_model(
    "Topic",
    _columns(rankings.HOT_WEEKLY, "week_start"),
    _columns(rankings.HOT_DAILY),
    [pa.field("number", pa.int32(), metadata={"comment": "With briefing, the line's place in it, from 1."})],
)
Searched = _row_model("Searched", _columns(boards.BOARD_ENTRIES, "title story_id best_rank first_seen last_seen"))
Change = _row_model(
    "Change", _columns(record.LINE_VERSIONS, "period day"), _columns(rankings.HOT_DAILY, "rank story_id")
)
Story = _row_model("Story", _columns(stories.STORIES))
Event = _row_model("Event", _columns(stories.EVENTS))
Article = _row_model("Article", _columns(articles.ARTICLES))
ArticleWithText = _row_model("ArticleWithText", _columns(articles.ARTICLES), _columns(articles.ARTICLE_TEXTS, "text"))
Match = _row_model(
    "Match",
    _columns(articles.ARTICLES, "article_id external_id day published_at time_is_known source title url is_reprint"),
    [pa.field("in_title", pa.bool_(), metadata={"comment": "The title holds one of the query's words."})],
    _columns(watchlists.MENTIONS, "snippet"),
    _columns(stories.STORIES, "story_id headline"),
    _columns(rankings.HOT_DAILY, "has_model_words"),
)
TrendDay = _row_model(
    "TrendDay",
    _columns(subjects.NAME_DAYS, "name"),
    _columns(
        watchlists.WATCHLIST_DAYS,
        "watchlist day article_count about_count share negative_count positive_count is_surge is_about_surge",
    ),
)
Watchlist = _row_model("Watchlist", _columns(watchlists.WATCHLISTS))
Day = _row_model("Day", _columns(operations.DAYS))
SourceHealth = _row_model("SourceHealth", _columns(operations.SOURCE_HEALTH))


class Course(BaseModel):
    state: Literal["rising", "lasting", "fading", "over"]
    day: date = Field(description="The day on which the state was judged.")
    share: float = Field(description="The story's share of that day's articles.")
    share_before: float | None = Field(description="Its mean share of the two counted days before.")
    peak_day: date
    peak_share: float
    quiet_days: int = Field(description="The counted days after its last article, until it was over.")
    days_left_out: int = Field(description="The days that were too incomplete to count.")


class DayShare(BaseModel):
    day: date
    article_count: int
    day_article_count: int = Field(description="All the articles of that day.")
    share: float
    status: str = Field(description="The day's status.")
    is_counted: bool = Field(description="The day is complete enough to judge the course by.")


class CountsSince(BaseModel):
    time: datetime
    article_count: int
    outlet_count: int


def _field(name: str, kind: pa.DataType, comment: str) -> pa.Field:
    return pa.field(name, kind, metadata={"comment": comment})


_CITED = _columns(articles.ARTICLES, " ".join(CITED))
PartyResponse = _row_model(
    "PartyResponse",
    [
        _field("party", pa.string(), "A main party."),
        _field("words", pa.string(), "What it said; null if none is found."),
    ],
    _CITED,
)
Carrier = _row_model(
    "Carrier",
    [_field("position", pa.int32(), "Its turn, from 1. The article is its first.")],
    [
        _field("name", pa.string(), "For an outlet, its name."),
        _field("outlet_count", pa.int32(), "For a class, its outlets."),
    ],
    _columns(articles.ARTICLES, "site outlet_class"),
    _columns(stories.STORIES, "article_count original_count"),
    _CITED,
)
_PARTS: dict[str, Any] = {
    "story": Story,
    "note": str | None,
    "course": Course,
    "since": CountsSince | None,
    **{name: GenericAlias(list, Article) for name in ("new", "timeline")},
    "responses": GenericAlias(list, PartyResponse),
    **{name: GenericAlias(list, Carrier) for name in ("classes", "outlets")},
    "shares": list[DayShare],
}
StoryReport = create_model("StoryReport", **_PARTS)
