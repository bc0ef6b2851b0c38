"""The last copy of each list page, so that the next request for it can be conditional."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from redian.ingest.crawl.fetch import Fetcher
from redian.ingest.crawl.response import Response
from redian.lake.storage import Storage

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


@dataclass(frozen=True)
class ListCache:
    """The last copies of a source's lists.

    They are filed by their place in the rule, so that days and cursors do not pile up.
    """

    storage: Storage
    source: str

    @property
    def folder(self) -> str:
        return f".cache/sources/{self.source}/lists"

    def fetch(self, fetcher: Fetcher, url: str, place: str) -> Response:
        """Fetch a list if it has changed. An unchanged one has the status 304, and the body of its copy."""
        copy = self._read(place, url)
        conditions = {ask: copy.headers[name] for name, ask in _CONDITIONS.items() if copy and name in copy.headers}
        response = fetcher.fetch(url, headers=conditions)
        return replace(copy, status=304) if copy and response.status == 304 else response

    def keep(self, place: str, url: str, response: Response) -> None:
        if response.status != 304 and _CONDITIONS.keys() & response.headers.keys():
            self._write(place, url, response)

    def drop(self, place: str) -> None:
        self.storage.delete(f"{self.folder}/{place}")

    def _read(self, place: str, url: str) -> Response | None:
        with suppress(OSError, ValueError):
            head, _, body = (self.storage.get(f"{self.folder}/{place}") or b"").partition(b"\n")
            asked, final_url, headers, fetched_at = json.loads(head)
            if asked == url:
                return Response(final_url, 200, headers, body, datetime.fromisoformat(fetched_at))
        return None

    def _write(self, place: str, url: str, response: Response) -> None:
        headers = {name: value for name, value in response.headers.items() if name in (*_CONDITIONS, "content-type")}
        head = json.dumps([url, response.url, headers, response.fetched_at.isoformat()])
        self.storage.put(f"{self.folder}/{place}", head.encode() + b"\n" + response.body)
