"""The hot-topics page and the HTTP API in Airflow's server, for users who may read the daily DAG."""

import html
from functools import lru_cache
from typing import Annotated
from urllib.parse import urlsplit

from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.models.base_user import BaseUser
from airflow.api_fastapi.auth.managers.models.resource_details import DagDetails
from airflow.api_fastapi.core_api.security import get_user
from airflow.configuration import conf
from fastapi import Depends, FastAPI, HTTPException, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response

from redian.airflow import place
from redian.airflow.api import create_api, refuse_repeats
from redian.airflow.editors import DAG_ID, User
from redian.errors import RedianError
from redian.lake.layout import DATABASE
from redian.lake.storage import mirror
from redian.presentation.page import live
from redian.presentation.page.html import render_page

_TO_THE_LOGIN = """<!doctype html><meta charset="utf-8"><p>{cause}</p><a href="{login}">登录 Log in</a>
<script>
document.links[0].search = "?next=" + encodeURIComponent(location.pathname + location.hash);
if ({at_once}) location.replace(document.links[0].href);
</script>
"""


def _require_permission(user: Annotated[BaseUser, Depends(get_user)]) -> None:
    if not get_auth_manager().is_authorized_dag(method="GET", details=DagDetails(id=DAG_ID), user=user):
        raise HTTPException(403, f"The hot topics need the permission to read the DAG {DAG_ID}.")


def _identify(user: Annotated[BaseUser, Depends(get_user)]) -> User:
    can_edit = get_auth_manager().is_authorized_dag(method="PUT", details=DagDetails(id=DAG_ID), user=user)
    return User(user.get_name(), can_edit)


# Airflow does not guard a plugin's routes, and the dependency would not guard FastAPI's own /docs.
app = FastAPI(dependencies=[Depends(_require_permission), Depends(refuse_repeats)], openapi_url=None)
app.mount("/api/v1", create_api(_require_permission, _identify))


@app.exception_handler(401)
@app.exception_handler(403)
def _to_the_login(_: Request, error: Exception) -> Response:
    """Send the browser to the login by a script, because a redirect would lose the story that follows the `#`.

    Airflow answers 403 to an invalid or revoked token, and so does this page to a user without the permission. Single
    sign-on would send that user straight back, so a 403 only offers the link.
    """
    assert isinstance(error, HTTPException)
    base = urlsplit(conf.get("api", "base_url", fallback="") or "").path.rstrip("/")
    content = _TO_THE_LOGIN.format(
        cause=html.escape(str(error.detail)),
        login=html.escape(f"{base}/api/v2/auth/login"),
        at_once=int(error.status_code == 401),
    )
    return HTMLResponse(content, error.status_code)


@app.exception_handler(RedianError)
def _as_text(_: Request, error: Exception) -> Response:
    return PlainTextResponse(mirror.public(str(error)), 503)


@app.get("/")
def _page() -> Response:
    if not (version := place.home().storage.version(DATABASE)):
        return PlainTextResponse(f"尚未发布任何数据。Nothing is published yet: switch on the {DAG_ID} DAG.")
    return HTMLResponse(_rendered(version), headers={"Cache-Control": "no-store"})


@app.get("/edition")
def _edition() -> Response:
    return _answer("edition", "")


@app.get("/search")
def _search(q: str) -> Response:
    return _answer("search", q)


@app.get("/ranking")
def _ranking(q: str) -> Response:
    return _answer("ranking", q)


@app.get("/versions")
def _versions(q: str) -> Response:
    return _answer("versions", q)


@app.get("/story")
def _story(q: str) -> Response:
    return _answer("story", q)


@app.get("/since")
def _since(q: str) -> Response:
    return _answer("since", q)


@app.get("/mentions")
def _mentions(q: str) -> Response:
    return _answer("mentions", q)


@app.get("/name")
def _name(q: str) -> Response:
    return _answer("name", q)


def _answer(question: str, text: str) -> Response:
    content = live.answer(place.home(), question, text)
    return Response(content, media_type="application/json", headers={"Cache-Control": "no-store"})


@lru_cache(maxsize=1)
def _rendered(version: str) -> bytes:
    """Render the page, once for each version of the database."""
    return render_page(place.home(), is_served=True).encode()
