"""The routes of the HTTP API by which an editor corrects."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, Response

from redian.airflow import api_models as models
from redian.airflow.editors import CurrentUser, Editor
from redian.airflow.latest import Edition, Latest
from redian.desk import correcting, publishing
from redian.reads.reader import Row

router = APIRouter()


class Desk(BaseModel):
    user: str
    can_edit: bool
    publishing: bool = Field(description="A correction is on its way into the next edition.")
    publish_error: str | None = Field(description="Why the last build did not publish the corrections.")
    latest_correction: int = Field(description="It rises with each correction and each undo.")


class Seen(models.Parameters):
    correction: int = Field(ge=0, description="The latest_correction that the editor knew.")
    headline: str | None = None
    summary: str | None = None
    made_here: list[int] | None = Field(None, description="What this client has made or undone. Default: all your own.")


class Reason(models.Parameters):
    why: str | None = None


class NewCorrection(Reason):
    correction: dict[str, Any] = Field(description="One key of corrections.yaml, with its lines.")
    seen: Seen | None = Field(None, description="What the editor was looking at. If that has changed, they get a 409.")


class Correction(BaseModel):
    correction_id: int
    made_at: datetime
    made_by: str
    why: str
    action: str
    correction: dict[str, Any]
    story_id: str | None
    headline: str | None = Field(description="The story's, as it now stands.")
    is_published: bool = Field(description="The latest edition has it, and also its undoing if it is undone.")
    can_undo: bool
    undone_at: datetime | None
    undone_by: str | None
    undone_why: str | None


class Conflict(models.Fault):
    current: dict[str, str | None] = Field(description="The line's headline and summary, and who has changed it.")


_CONFLICT: dict[int | str, dict[str, Any]] = {409: {"model": Conflict, "description": "Someone else came first."}}


@router.get("/desk", response_model=Desk, operation_id="desk")
def desk(_: Annotated[models.Parameters, Query()], user: CurrentUser, edition: Latest) -> Row:
    """Say who the user is, whether they may correct, and how the publishing of the corrections goes."""
    progress = publishing.progress(edition.reader)
    if progress.is_due:  # The worker that took the correction may have been restarted since.
        publishing.start(edition.reader.home)
    return {
        "user": user.name,
        "can_edit": user.can_edit,
        "publishing": progress.is_waiting and not progress.error,
        "publish_error": progress.error,
        "latest_correction": progress.latest,
    }


@router.get("/corrections", response_model=models.Page[Correction], operation_id="corrections")
def corrections(asked: Annotated[models.Paging, Query()], edition: Latest) -> Row:
    """Give the desk's corrections, newest first, with those that are not yet published."""
    every = correcting.listing(edition.reader)
    return edition.page_of(_shown(edition, every[asked.offset : asked.offset + asked.limit]), len(every), asked)


@router.post("/corrections", status_code=201, response_model=Correction, responses=_CONFLICT, operation_id="correct")
def correct(editor: Editor, posted: NewCorrection, edition: Latest) -> Row:
    """Make a correction, and start to publish it."""
    seen = correcting.Seen(**posted.seen.model_dump()) if posted.seen else None
    number = correcting.correct(edition.reader, posted.correction, editor, posted.why or "", seen)
    publishing.start(edition.reader.home)
    return _row(edition, number)


@router.post("/corrections/{id}/undo", response_model=Correction, responses=_CONFLICT, operation_id="undo")
def undo(editor: Editor, id: int, edition: Latest, posted: Reason | None = None) -> Row:
    """Undo any correction but a takedown, and start to publish that."""
    correcting.undo(edition.reader, id, editor, (posted and posted.why) or "")
    publishing.start(edition.reader.home)
    return _row(edition, id)


def as_conflict(_: Request, error: Exception) -> Response:
    assert isinstance(error, correcting.ConflictError)
    return JSONResponse({"detail": str(error), "current": error.current}, 409)


def _row(edition: Edition, number: int) -> Row:
    return _shown(edition, [row for row in correcting.listing(edition.reader) if row["correction_id"] == number])[0]


def _shown(edition: Edition, rows: Sequence[Row]) -> list[Row]:
    zone = edition.reader.home.settings.timezone
    return [
        row | {name: row[name].astimezone(zone) for name in ("made_at", "undone_at") if row[name]}
        for row in correcting.with_headlines(edition.reader, rows)
    ]
