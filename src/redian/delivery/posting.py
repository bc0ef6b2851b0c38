"""One POST of JSON. It uses urllib, because requests and urllib3 write the address into their errors and logs."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from redian.delivery.messages import TIMEOUT_SECONDS, BusyError, DoubtError

_LONGEST_REPLY = 10_000
_HEADERS = {"Content-Type": "application/json; charset=utf-8", "User-Agent": "redian (news briefings)"}
"""Cloudflare answers urllib's own User-Agent with 403."""


@dataclass(frozen=True)
class Reply:
    status: int
    text: str

    @property
    def values(self) -> dict[str, Any]:
        """Return the fields of the reply, or none if it is not a JSON object."""
        try:
            values = json.loads(self.text)
        except ValueError:
            return {}
        return values if isinstance(values, dict) else {}


class _NoRedirects(HTTPRedirectHandler):
    """Refuses redirects, because a redirected POST becomes a GET, whose success would pass for the message's."""

    def redirect_request(self, *_: Any) -> None:
        return None


def as_body(values: object) -> bytes:
    """Encode JSON as raw UTF-8, since an escape would spend six of a service's bytes on a Chinese character."""
    return json.dumps(values, ensure_ascii=False, separators=(",", ":")).encode()


def post(address: str, body: bytes, headers: Mapping[str, str] | None = None) -> Reply:
    request = Request(address, body, {**_HEADERS, **(headers or {})})
    try:
        try:
            response = build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS)
        except HTTPError as error:
            response = error
        with response:
            reply = Reply(response.status, response.read(_LONGEST_REPLY).decode(errors="replace"))
    except URLError as error:  # urllib raises this only until the whole request has left.
        raise BusyError(f"cannot reach the service ({error.reason})") from None
    except (OSError, HTTPException) as error:
        raise DoubtError(f"the service gave no answer ({type(error).__name__})") from None
    if reply.status == 504:
        raise DoubtError("a gateway gave up waiting for the service (HTTP 504)")
    if reply.status == 429 or reply.status >= 500:
        wait = response.headers.get("Retry-After", "")
        raise BusyError(f"HTTP {reply.status}", int(wait) if wait.isdecimal() else 2)
    return reply
