"""The hot-topics page in Airflow's UI, and the daily DAG's timetable. Their code is in `redian.airflow`."""

from urllib.parse import urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin
from starlette.types import Receive, Scope, Send

from redian.airflow.timetable import DailyTimetable

PREFIX = "/redian"


async def app(scope: Scope, receive: Receive, send: Send) -> None:
    """Serve a request. The server's modules are imported only now, because every task loads the plugins too."""
    from redian.airflow import page

    await page.app(scope, receive, send)


class RedianPlugin(AirflowPlugin):
    name = "redian"
    timetables = [DailyTimetable]
    fastapi_apps = [{"app": app, "url_prefix": PREFIX, "name": "redian"}]
    external_views = [
        {
            "name": "热点 Hot topics",
            "href": f"{urlsplit(conf.get('api', 'base_url', fallback='')).path.rstrip('/')}{PREFIX}/",
            "destination": "nav",
            "url_route": "hot-topics",
        }
    ]
