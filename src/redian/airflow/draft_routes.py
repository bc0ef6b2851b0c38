"""The routes on drafts, their approval, and the messages that were sent."""

from datetime import UTC, datetime
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Query
from pydantic import Field
from starlette.responses import HTMLResponse, Response

from redian.airflow import api_models as models
from redian.airflow import place
from redian.airflow.editors import Editor
from redian.core.choices import Language
from redian.delivery import showing
from redian.delivery.drafts import Draft
from redian.delivery.reviewing import Reviewing, StaleError
from redian.delivery.sending import Delivery
from redian.delivery.sent import SentMessages
from redian.errors import NotFoundError, RedianError
from redian.lake.storage import mirror
from redian.reads.editions import edition_mark
from redian.reads.reader import Row, reading

_INERT = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox allow-same-origin",
    "X-Content-Type-Options": "nosniff",
}
"""A home's own template is served from Airflow's address, so it may run nothing and load nothing."""


class _Showing(models.Parameters):
    language: Language = Field("zh", description="Of the reasons to look at a line.")


class _Approving(models.Parameters):
    version: str = Field(max_length=64, description="The `version` of the draft that was shown.")


def _connection(connection_id: str) -> Any:
    """Look a connection up as the API server does. `airflow.sdk` is for tasks, which ask this very server."""
    from airflow.models.connection import Connection

    return Connection.get_connection_from_secrets(connection_id)


def _delivery(response: Response) -> Delivery:
    response.headers["Cache-Control"] = "no-store"
    return Delivery(place.home(), datetime.now(UTC), _connection)


_Delivery = Annotated[Delivery, Depends(_delivery)]
router = APIRouter()


@router.get("/drafts", operation_id="drafts")
def drafts(_: Annotated[models.Parameters, Query()], delivery: _Delivery) -> Row:
    """Give each subscription that needs approval, with the state of its latest draft, and the file's mistakes."""
    rows, faults = [], list(delivery.file.mistakes.values())
    for name in (name for name, subscription in delivery.file.subscriptions.items() if subscription.approval):
        try:
            rows.append(showing.summary_of(delivery.reviewing(name)))
        except RedianError as error:
            faults.append(mirror.public(f"{name}: {error}"))
    return {"rows": rows, "faults": faults}


@router.get("/drafts/{subscription}", operation_id="draft")
def draft(subscription: str, asked: Annotated[_Showing, Query()], delivery: _Delivery) -> Row:
    """Give the draft that waits, as the latest edition has it, or else the one that was approved."""
    reviewing = delivery.reviewing(subscription)
    shown = showing.show(reviewing, asked.language)
    return showing.summary_of(reviewing) | {"draft": shown and showing.as_json(shown)}


@router.post("/drafts/{subscription}/approve", operation_id="approve")
def approve(subscription: str, asked: _Approving, editor: Editor, delivery: _Delivery) -> Row:
    """Approve the version that was shown, and send it. With `faults`, the approval stands and the next run sends."""
    try:
        outcome = delivery.approve(subscription, asked.version, editor)
    except StaleError as error:
        raise HTTPException(409, str(error)) from None
    sending = {"messages": outcome.messages, "faults": list(map(mirror.public, outcome.faults))}
    return showing.summary_of(delivery.reviewing(subscription)) | sending


@router.get("/drafts/{subscription}/{version}/mail/{number}", operation_id="draft_mail", response_class=HTMLResponse)
def draft_mail(subscription: str, version: str, number: int, delivery: _Delivery) -> Response:
    """Give a message of a draft that goes by mail as its HTML. They are numbered from 1."""
    reviewing = delivery.reviewing(subscription)
    messages = reviewing.drafts.messages(_stored(reviewing, version))
    if reviewing.drafts.channel.type != "email" or not 1 <= number <= len(messages):
        raise NotFoundError(f"the draft has no mail {number}")
    return HTMLResponse(messages[number - 1].html, headers=_INERT)


@router.get("/drafts/{subscription}/{version}/files/{name}", operation_id="draft_file", response_class=Response)
def draft_file(subscription: str, version: str, name: str, delivery: _Delivery) -> Response:
    """Give a file of a monthly report's draft."""
    for file in _stored(delivery.reviewing(subscription), version).due.files:
        if file.name == name:
            saved_as = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
            return Response(file.content, media_type=file.media_type, headers=_INERT | saved_as)
    raise NotFoundError(f"the draft has no file {name!r}")


@router.get("/messages", operation_id="messages")
def messages(asked: Annotated[models.Paging, Query()], delivery: _Delivery) -> Row:
    """Give the messages that were sent, newest first, each with the `changes` in its lines since."""
    edition = edition_mark(delivery.home)
    with reading(delivery.home) as reader:
        total, rows = SentMessages(reader).page(asked.limit, asked.offset)
    end = asked.offset + len(rows)
    return {"edition": edition, "total": total, "next_offset": end if end < total else None, "rows": rows}


def _stored(reviewing: Reviewing, version: str) -> Draft:
    if not (found := reviewing.drafts.stored(reviewing.last_day, version)):
        raise NotFoundError(f"the latest draft of {reviewing.name} has no such version")
    return found
