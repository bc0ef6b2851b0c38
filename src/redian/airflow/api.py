"""The read layer as JSON over HTTP. `page.py` mounts it in Airflow's API server, behind Airflow's own permissions."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from starlette.responses import JSONResponse, Response

from redian.airflow import api_models as models
from redian.airflow import desk_routes, draft_routes, editors
from redian.airflow.latest import Latest
from redian.algorithms.search.matching import Matcher
from redian.desk.correcting import ConflictError
from redian.errors import ChangedError, DamagedFileError, NotBuiltError, NotFoundError, RedianError, StoreError
from redian.lake.storage import mirror
from redian.presentation.feed import atom
from redian.reads import periods, stories, trends
from redian.reads import search as searching
from redian.reads.asking import Asked
from redian.reads.changes import changes_of
from redian.reads.filters import filter_of
from redian.reads.periods import span_of
from redian.reads.reader import Row

_FAULTS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "model": models.Fault,
        "description": "400 for a bad parameter or query, 401 without a login, 403 for an invalid token or without "
        "the permission, and 404 for an unknown id, period, watchlist, category, place, name, "
        "class of outlet or source.",
    },
    503: {"model": models.Fault, "description": "Nothing is published yet, or the home cannot be read."},
}


def refuse_repeats(request: Request) -> None:
    """Refuse a parameter that takes one value and is given twice. FastAPI would drop the first in silence."""
    for name in request.query_params:
        if name != "source" and len(request.query_params.getlist(name)) > 1:
            raise HTTPException(400, f"{name}: it can be given only once")


_router = APIRouter(responses=_FAULTS, dependencies=[Depends(refuse_repeats)])


def create_api(guard: Callable[..., None], identify: Callable[..., editors.User] = editors.identify) -> FastAPI:
    """Make the API from two FastAPI dependencies.

    Every route passes `guard` first, the description included. `identify` says who the user is, and if they may write.
    """
    # FastAPI's own routes for the description would skip the guard.
    api = FastAPI(title="redian", version=version("redian"), dependencies=[Depends(guard)], openapi_url=None)
    api.dependency_overrides[editors.identify] = identify
    api.include_router(_router)
    for routes in (desk_routes, draft_routes):
        api.include_router(routes.router, responses=_FAULTS, dependencies=[Depends(refuse_repeats)])
    api.add_exception_handler(ConflictError, desk_routes.as_conflict)
    api.add_exception_handler(RedianError, _as_fault)
    api.add_exception_handler(RequestValidationError, _as_bad_request)

    @api.get("/openapi.json", include_in_schema=False)
    def description(request: Request) -> Row:
        return api.openapi() | {"servers": [{"url": request.scope.get("root_path") or "/"}]}

    return api


_Paging = Annotated[models.Paging, Query()]
_Span = Annotated[models.Span, Query()]
_Nothing = Annotated[models.Parameters, Query()]


def _route(path: str, model: Any) -> Callable[[Callable[..., Row]], Callable[..., Row]]:
    """Declare a route that gives just the fields that its read has, under its function's name."""

    def declare(function: Callable[..., Row]) -> Callable[..., Row]:
        _router.add_api_route(
            path, function, response_model=model, response_model_exclude_unset=True, operation_id=function.__name__
        )
        return function

    return declare


def _page_of(row_model: Any) -> Any:
    return models.Page.__class_getitem__(row_model)


@_route("/hot", _page_of(models.Topic))
def hot(asked: Annotated[models.Hot, Query()], edition: Latest) -> Row:
    """Give a day's or a week's ranking as it stood then; by default the latest day's."""
    ranking = Asked(asked.day, asked.week, asked.hours, asked.now, asked.as_of)
    return edition.page(ranking.hot(edition.reader, edition.filter(asked), asked.briefing), asked)


@_route("/boards", _page_of(models.Searched))
def boards(asked: Annotated[models.Boards, Query()], edition: Latest) -> Row:
    """Give the stories that were on boards, and what was on several boards and has no story yet."""
    return edition.page(Asked(asked.day, asked.week).on_boards(edition.reader, edition.filter(asked)), asked)


@_route("/changes", _page_of(models.Change))
def changes(asked: Annotated[models.Changes, Query()], edition: Latest) -> Row:
    """Give the lines that entered, left, moved, split, merged or were reworded since a time."""
    return edition.page(changes_of(edition.reader, asked.since, None, asked.day, asked.week, asked.top), asked)


class _Atom(Response):
    media_type = "application/atom+xml"


@_router.get("/hot.atom", response_class=_Atom, operation_id="feed")
def feed(asked: Annotated[models.Feed, Query()], edition: Latest) -> Response:
    """Give a ranking as an Atom feed; by default those of the latest seven days."""
    content = atom(edition.reader, asked.day, asked.week, edition.filter(asked), asked.top, asked.language)
    return _Atom(content, headers={"Cache-Control": "no-store"})


@_route("/stories/{id}", models.Story)
def story(id: str, _: _Nothing, edition: Latest) -> Row:
    """Give a story as it now stands. The id may be that of any story, event or article, old or new."""
    return edition.of_story(stories.story, id).rows()[0]


@_route("/stories/{id}/articles", _page_of(models.Article))
def articles(id: str, asked: _Paging, edition: Latest) -> Row:
    """Give a story's articles, earliest first."""
    return edition.page(edition.of_story(stories.articles, id), asked)


@_route("/stories/{id}/events", _page_of(models.Event))
def events(id: str, asked: _Paging, edition: Latest) -> Row:
    """Give a story's events, earliest first."""
    return edition.page(edition.of_story(stories.events, id), asked)


@_route("/stories/{id}/timeline", _page_of(models.Article))
def timeline(id: str, asked: _Paging, edition: Latest) -> Row:
    """Give a story's milestones: at most ten of its articles, in time order."""
    return edition.page(edition.of_story(stories.timeline, id), asked)


@_route("/stories/{id}/report", models.StoryReport)
def story_report(id: str, asked: Annotated[models.Since, Query()], edition: Latest) -> Row:
    """Give a story's course, its milestones, what is new since a time, its parties' words, and who carried it."""
    return stories.whole_story(edition.reader, id, asked.since).report()


@_route("/articles/{id}", models.ArticleWithText)
def article(id: str, _: _Nothing, edition: Latest) -> Row:
    """Give one article with its text, which is null in a home that publishes no texts."""
    return stories.article(edition.reader, id).rows()[0]


@_route("/search", _page_of(models.Match))
def search(asked: Annotated[models.Search, Query()], edition: Latest) -> Row:
    """Find articles by title and full text. Each page searches anew, so give a range for a common word."""
    span, only = span_of(asked.first, asked.last), edition.filter(asked)
    return edition.page(searching.search(edition.reader, Matcher(asked.query), span, only, asked.source), asked)


@_route("/trend", _page_of(models.TrendDay))
def trend(asked: Annotated[models.Trend, Query()], edition: Latest) -> Row:
    """Give the daily counts of a watchlist or of a name."""
    only = filter_of(edition.reader, asked.watchlist, name=asked.name)
    return edition.page(trends.trend(edition.reader, span_of(asked.first, asked.last), only), asked)


@_route("/watchlists", _page_of(models.Watchlist))
def watchlists(asked: _Paging, edition: Latest) -> Row:
    """Give each watchlist's name, query and title."""
    return edition.page(trends.watchlists(edition.reader), asked)


@_route("/days", _page_of(models.Day))
def days(asked: _Span, edition: Latest) -> Row:
    """Give each published day's status and number of articles."""
    return edition.page(periods.days(edition.reader, span_of(asked.first, asked.last)), asked)


@_route("/health", _page_of(models.SourceHealth))
def health(asked: _Span, edition: Latest) -> Row:
    """Give how each source's crawl went on each day."""
    return edition.page(periods.health(edition.reader, span_of(asked.first, asked.last)), asked)


def _as_fault(_: Request, error: Exception) -> Response:
    is_the_homes = isinstance(error, NotBuiltError | StoreError | DamagedFileError | ChangedError)
    status = 503 if is_the_homes else 404 if isinstance(error, NotFoundError) else 400
    return JSONResponse({"detail": mirror.public(str(error))}, status)


def _as_bad_request(_: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    return JSONResponse({"detail": "; ".join(f"{one['loc'][-1]}: {one['msg']}" for one in error.errors())}, 400)
