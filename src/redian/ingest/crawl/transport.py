"""One HTTP exchange, bounded in time and size. Redirects and retries are the fetcher's, which paces each of them."""

import http.client
import io
import os
import socket
import time
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter

from redian.core.urls import host_of, match_host
from redian.ingest.crawl.response import FetchError, Response, check_size
from redian.user_files.settings import CrawlSettings


class _DeadlineReader(io.RawIOBase):
    """A reader for which the socket's timeout counts over all reads together, so that no server can trickle for ever.

    urllib3's timeouts, `total` included, start again with each read, and it has no hook while it reads the headers.
    """

    def __init__(self, raw: io.RawIOBase, sock: socket.socket) -> None:
        self.raw, self.sock = raw, sock
        self.deadline = time.monotonic() + (sock.gettimeout() or 0)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self.sock.settimeout(left)
        return self.raw.readinto(buffer)

    def close(self) -> None:
        self.raw.close()
        super().close()


class _DeadlineResponse(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, *arguments: Any, **options: Any) -> None:
        super().__init__(sock, *arguments, **options)
        self.fp = io.BufferedReader(_DeadlineReader(self.fp.detach(), sock))


@cache
def _with_deadline(connection: type) -> type:
    return type(connection.__name__, (connection,), {"response_class": _DeadlineResponse})


class _Adapter(HTTPAdapter):
    def __init__(self, host_map: Mapping[str, str]) -> None:
        super().__init__(pool_connections=64, pool_maxsize=64)
        self.host_map = host_map

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        pool.ConnectionCls = _with_deadline(type(pool).ConnectionCls)
        return pool

    def send(self, request: requests.PreparedRequest, *arguments: Any, **options: Any) -> requests.Response:
        if self.host_map:
            address = mapped_address(str(request.url), self.host_map)
            request = request.copy()
            request.headers["Host"] = urlsplit(str(request.url)).netloc
            request.url = f"http://{address}{request.path_url}"
        return super().send(request, *arguments, **options)


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Hide redirects from requests, which would read their bodies without a limit even when not following them."""


def mapped_address(url: str, host_map: Mapping[str, str]) -> str:
    if pattern := match_host(host_of(url), host_map):
        return host_map[pattern]
    raise FetchError(f"{host_of(url)} is not in crawl.host_map", was_tried=False)


def open_session(settings: CrawlSettings) -> requests.Session:
    session = _Session()
    session.trust_env = False  # Else ~/.netrc would log the crawler in.
    session.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
    session.headers["User-Agent"] = settings.user_agent
    for scheme in ("http", "https"):
        session.mount(f"{scheme}://", _Adapter(settings.host_map))
        if settings.proxy and not settings.host_map:
            session.proxies[scheme] = settings.proxy
    return session


def exchange(
    session: requests.Session, url: str, settings: CrawlSettings, headers: Mapping[str, str], post: Any = None
) -> Response:
    method = "GET" if post is None else "POST"
    try:
        with session.request(
            method, url, headers=dict(headers), json=post, timeout=settings.timeout_seconds, stream=True
        ) as reply:
            body = bytearray()
            for chunk in reply.iter_content(2**16):
                body += chunk
                check_size(len(body), settings.max_response_mb)
            return Response(url, reply.status_code, dict(reply.headers.lower_items()), bytes(body))
    except ValueError:
        raise FetchError("not a valid address or header", may_pass=False) from None
    except (OSError, urllib3.exceptions.HTTPError) as error:
        raise FetchError(_reason(error), repeat=True) from None


_REASONS: dict[type[BaseException], str] = {
    requests.exceptions.ProxyError: "cannot reach the proxy",
    requests.exceptions.SSLError: "TLS failed",
    requests.exceptions.ContentDecodingError: "damaged compression",
    socket.gaierror: "host name not found",
    urllib3.exceptions.NewConnectionError: "cannot connect",
    TimeoutError: "timed out",
    http.client.IncompleteRead: "cut short",
}


def _reason(error: BaseException) -> str:
    causes: list[BaseException] = [error]
    while cause := causes[-1].__cause__ or causes[-1].__context__:
        causes.append(cause)
    found = (reason for fault, reason in _REASONS.items() if any(isinstance(cause, fault) for cause in causes))
    return next(found, "connection broken")
