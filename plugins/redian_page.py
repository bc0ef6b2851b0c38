"""The hot-topics page in Airflow's UI. What it serves, and to whom, is in `redian.airflow.page`."""

from urllib.parse import urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin
from starlette.types import Receive, Scope, Send

PREFIX = "/redian"


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    """Every task loads the plugins too, so the server's modules are imported only by the first request."""
    from redian.airflow import page

    await page.app(scope, receive, send)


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
