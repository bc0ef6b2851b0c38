"""The hot-topics page in Airflow's UI, behind Airflow's login."""

import os
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from redian.errors import RedianError
from redian.home import Home

HOME = Path(os.environ.get("REDIAN_HOME") or "data").absolute()
PREFIX = "/redian"


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    """Every task loads the plugins too, so the server's modules are imported only by the first request."""
    await _guarded()(scope, receive, send)


@cache
def _guarded() -> ASGIApp:
    from airflow.api_fastapi.core_api.security import requires_authenticated
    from fastapi import Depends, FastAPI

    # Airflow does not guard a plugin's routes, and the dependency would not guard FastAPI's own /docs.
    guarded = FastAPI(dependencies=[Depends(requires_authenticated())], openapi_url=None)
    guarded.add_api_route("/", _page)
    return guarded


def _page() -> Response:
    database = Home(HOME).database
    if not database.exists():
        return PlainTextResponse("尚未发布任何数据。Nothing is published yet: switch on the redian_daily DAG.")
    try:
        return HTMLResponse(_rendered(database.stat().st_mtime_ns), headers={"Cache-Control": "no-store"})
    except RedianError as error:
        return PlainTextResponse(str(error), 503)


@lru_cache(maxsize=1)
def _rendered(published_at: int) -> bytes:
    """Once for each publish."""
    from redian.report.html import render_page

    return render_page(Home(HOME)).encode()


class RedianPlugin(AirflowPlugin):
    name = "redian"
    fastapi_apps = [{"app": app, "url_prefix": PREFIX, "name": "redian"}]
    external_views = [
        {
            "name": "热点 Hot topics",
            "href": f"{urlsplit(conf.get('api', 'base_url', fallback='')).path.rstrip('/')}{PREFIX}/",
            "destination": "nav",
            "url_route": "hot-topics",
        }
    ]
