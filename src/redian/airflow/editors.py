"""Who may write through the HTTP API. Every route that writes takes an `Editor`."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request

DAG_ID = "redian_daily"
DESK_HEADER = "X-Redian-Desk"


@dataclass(frozen=True)
class User:
    name: str
    can_edit: bool


def identify() -> User:
    """Give a user who may only read. `create_api` takes the dependency that asks Airflow in its place."""
    return User("", can_edit=False)


CurrentUser = Annotated[User, Depends(identify)]


def _editors_name(user: CurrentUser, request: Request) -> str:
    if not user.can_edit:
        raise HTTPException(403, f"The desk needs the permission to edit the DAG {DAG_ID}.")
    # A browser adds cookies by itself, and a proxy may turn one into a token. So a token excuses only the header.
    has_token = request.headers.get("Authorization", "").lower().startswith("bearer ")
    if (request.cookies or not has_token) and _is_from_another_site(request):
        raise HTTPException(403, "The desk takes no request from another site.")
    if not has_token and request.headers.get(DESK_HEADER) != "1":
        raise HTTPException(403, f"Send a bearer token, or with a cookie the header {DESK_HEADER}: 1.")
    return user.name


def _is_from_another_site(request: Request) -> bool:
    """Go by what the browser says. Over plain HTTP it names only the origin, which must then be this host."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site != "same-origin"
    if (origin := request.headers.get("Origin")) is None:
        return False
    hosts = f"{request.headers.get('Host', '')},{request.headers.get('X-Forwarded-Host', '')}".split(",")
    try:
        # A proxy often passes the host on without its port.
        address = urlsplit(origin)
        return {address.netloc, address.hostname}.isdisjoint(host.strip().lower() for host in hosts if host)
    except ValueError:
        return True


Editor = Annotated[str, Depends(_editors_name)]
"""The name of a user who may write. Anyone else gets a 403, and so does a request from another site."""
