"""A home in a bucket of S3, or of a store that speaks its protocol. obstore reads the `AWS_*` variables."""

from __future__ import annotations

import os
import re
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import timedelta
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from obstore import exceptions
from obstore.store import S3Store

from redian.errors import ChangedError, RedianError, StoreError
from redian.lake.storage import mirror
from redian.lake.storage.base import Lock, Storage, Versions
from redian.lake.storage.folder import Folder
from redian.lake.storage.lease import leased
from redian.lake.storage.ranges import Ranges

if TYPE_CHECKING:
    import pyarrow as pa
    from obstore import ObjectMeta, PutResult

Answer = TypeVar("Answer")

_SILENCE = timedelta(seconds=60)
"""The limit is on silence and not on a whole request, since the database may take minutes to move."""
_RETRIES: Any = {"max_retries": 12, "backoff": {"max_backoff": timedelta(seconds=2)}, "retry_timeout": 3 * _SILENCE}
"""obstore repeats a request after a 5xx, a 429 or most broken connections."""
_PAUSES = (0.1, 0.5, 1, 4)
"""The seconds between attempts after one of the passing faults that obstore never repeats: see `_is_left_to_us`."""
_LISTS_LATE = "state/lists-late"
"""This file exists once the store has been seen to leave a new file out of a listing."""
_LONGEST_LAG = 60
_FETCHED_ALL = ".fetched-all"
_PART_BYTES = 16 * 2**20
_WORTH_PARTS = 2**20
"""A smaller file comes whole sooner than a few of its parts would."""
_LARGEST_COPY = 5 * 10**9
"""S3 copies no larger file in one request."""


class Bucket(Storage):
    def __init__(self, url: str) -> None:
        self.address = url.rstrip("/")
        self._bucket, _, self._prefix = self.address.removeprefix("s3://").partition("/")
        folders = self._prefix.split("/") if self._prefix else []
        if not re.fullmatch(r"\w[\w.-]*", self._bucket) or {"", ".", ".."} & set(folders):
            raise RedianError(f"{url} is not of the form s3://BUCKET/PREFIX")
        self.local = mirror.folder_for(self.address)
        self._mirror = Folder(self.local)

    def __reduce__(self) -> tuple[type[Bucket], tuple[str]]:
        """Pickle only the address, because another process must make its own connections."""
        return Bucket, (self.address,)

    def list(self, folder: str) -> Versions:
        found = self._ask(f"list {folder}/", lambda: self._store.list(folder, chunk_size=1000).collect())
        # Some consoles make an empty file to stand for a folder.
        folders = {folder, *(file["path"].rpartition("/")[0] for file in found)}
        return dict(sorted((file["path"], _version(file)) for file in found if file["path"] not in folders))

    def version(self, name: str) -> str | None:
        with suppress(FileNotFoundError):
            return _version(self._ask(f"read {name}", partial(self._store.head, name)))
        return None

    def get(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return bytes(self._read(name)[1])
        return None

    def open(self, name: str, version: str | None = None, last: int | None = None) -> pa.NativeFile:
        import pyarrow as pa

        found, content = self._read(name, last)
        if version not in (None, found):
            raise ChangedError.of(self.local / name)
        return pa.BufferReader(content)

    def open_in_parts(self, name: str, version: str | None = None) -> pa.NativeFile:
        import pyarrow as pa

        head = self._ask(f"read {name}", partial(self._store.head, name))
        if head["size"] < _WORTH_PARTS:
            return self.open(name, version)

        def fetch(start: int, end: int) -> memoryview:
            answer = self._store.get(name, options={"range": (start, end)})
            if _version(answer.meta) != (version or _version(head)):  # Not every store knows If-Match.
                raise ChangedError.of(self.local / name)
            return memoryview(answer.bytes())

        ranges = Ranges(head["size"], lambda start, end: self._ask(f"read {name}", partial(fetch, start, end)))
        return pa.PythonFile(ranges, "r")

    def download(self, name: str, path: Path) -> str:
        def attempt() -> str:
            answer = self._store.get(name)
            version = _version(answer.meta)
            with path.open("wb") as file:
                file.writelines(answer.stream())
            return version

        return self._ask(f"read {name}", attempt)

    def fetch(self, name: str) -> Path:
        with self._mirror_lock("one"):
            self._bring(name, self.version(name))
        return self.local / name

    def fetch_all(self, is_wanted: Callable[[str], bool]) -> Versions:
        with self._mirror_lock("all"):
            top = self._ask("list the files", self._store.list_with_delimiter)
            found = {
                file["path"]: _version(file) for file in top["objects"] if file["path"] and is_wanted(file["path"])
            }
            for folder in filter(is_wanted, top["common_prefixes"]):
                found |= self.list(folder)
            for name in sorted(self._mirror.fetch_all(is_wanted).keys() - found.keys()):
                self._bring(name, None)
            for name, version in found.items():
                self._bring(name, version)
            (self.local / _FETCHED_ALL).touch()
        return found

    def has_fetched_all(self) -> bool:
        return (self.local / _FETCHED_ALL).exists()

    def move_in(self, aside: Path, name: str, durable: bool = True) -> str:
        upload = partial(self._store.put, name, aside, chunk_size=_PART_BYTES, max_concurrency=2)
        version = _version(self._ask(f"write {name}", upload))
        self._await_listing(name)
        return version

    def put(self, name: str, content: bytes, durable: bool = True) -> None:
        self._ask(f"write {name}", partial(self._store.put, name, content, chunk_size=_PART_BYTES))
        self._await_listing(name)

    def create(self, name: str, content: bytes, durable: bool = True) -> bool:
        """Create a file, with a mark by which a request that is repeated after a lost answer knows it for its own."""
        mark = {"redian-writer": uuid.uuid4().hex}

        def attempt() -> bool:
            try:
                self._creating(name, content, attributes=mark, use_multipart=False)
            except exceptions.AlreadyExistsError as error:
                with suppress(FileNotFoundError):
                    found = self._store.get(name, options={"head": True}).attributes
                    return mark.items() <= {(key.lower(), value) for key, value in found.items()}
                if "ConditionalRequestConflict" in str(error):  # It met another write, and neither has made the file.
                    raise
                return False
            return True

        is_new = self._ask(f"create {name}", attempt)
        self._await_listing(name)
        return is_new

    def copy(self, name: str, target: str) -> str:
        source = self._ask(f"read {name}", partial(self._store.head, name))
        if source["size"] > _LARGEST_COPY:
            with self.aside(target) as aside:
                self.download(name, aside)
                return self.move_in(aside, target)
        self._ask(f"write {target}", partial(self._store.copy, name, target))
        self._await_listing(target)
        return self.version(target) or ""

    def delete(self, *names: str) -> None:
        for name in names:
            with suppress(FileNotFoundError):
                self._ask(f"delete {name}", partial(self._store.delete, name))
        for name in names:
            self._await_listing(name)

    def note_late_listing(self) -> None:
        if not self._lists_late:
            self.create(_LISTS_LATE, b"This store lists new files late, so each write waits until it is listed.\n")
            self._lists_late = True

    def lock(self, name: str) -> AbstractContextManager[Lock]:
        return leased(self, name)

    @cached_property
    def _store(self) -> S3Store:
        return self._connect({})

    @cached_property
    def _creating(self) -> Callable[..., PutResult]:
        """Return a put that fails if the file exists. Alibaba OSS and Tencent COS have headers of their own for it."""
        if header := os.environ.get("REDIAN_CREATE_HEADER"):
            return self._connect({header: "true"}).put
        return partial(self._store.put, mode="create")

    def _connect(self, headers: dict[str, str]) -> S3Store:
        options: Any = {"allow_http": True, "default_headers": headers, "timeout": "1h", "read_timeout": _SILENCE}
        try:
            return S3Store(
                self._bucket,
                prefix=self._prefix or None,
                disable_bulk_delete=True,  # Not every store has it.
                client_options=options,
                retry_config=_RETRIES,
                **china_endpoints(self._bucket),
            )
        except (exceptions.BaseError, ValueError) as error:
            raise StoreError(f"cannot use {self.address}: {_cause(error)}") from None

    def _read(self, name: str, last: int | None = None) -> tuple[str, memoryview]:
        def attempt() -> tuple[str, memoryview]:
            try:
                answer = self._store.get(name, options={"range": {"suffix": last}} if last else {})
            except exceptions.GenericError as error:
                if not last or "range" not in _cause(error).lower():
                    raise
                answer = self._store.get(name)  # An empty file has no last bytes.
            return _version(answer.meta), memoryview(answer.bytes())

        return self._ask(f"read {name}", attempt)

    def _ask(self, what: str, request: Callable[[], Answer]) -> Answer:
        """Make a request. Any fault on the way is a StoreError, which no one takes for a damaged or a missing file."""
        pauses = iter(_PAUSES)
        while True:
            try:
                return request()
            except FileNotFoundError as error:
                if "NoSuchBucket" in str(error):
                    raise StoreError(f"there is no bucket named {self._bucket}; create it first") from None
                raise
            except exceptions.BaseError as error:
                if not _is_left_to_us(error) or (pause := next(pauses, None)) is None:
                    raise StoreError(f"cannot {what} in {self.address}: {_explained(what, _cause(error))}") from None
                time.sleep(pause)

    @cached_property
    def _lists_late(self) -> bool:
        return self.version(_LISTS_LATE) is not None

    def _await_listing(self, name: str) -> None:
        """On a store that lists late, return only once a listing shows a file as it now is.

        Whatever this process does or starts next can then trust its listings. Locks and caches do not need to.
        """
        if name.startswith(".") or not self._lists_late:
            return
        folder, deadline = name.rpartition("/")[0] or None, time.monotonic() + _LONGEST_LAG

        def listed_version() -> str | None:
            # The listing starts just before the file, so its first page is enough however large the folder is.
            page = next(self._store.list(folder, offset=name[:-1], chunk_size=100), [])
            return next((_version(file) for file in page if file["path"] == name), None)

        while self._ask(f"list {name}", listed_version) != self.version(name):
            if time.monotonic() > deadline:
                raise StoreError(f"{self.address} cannot be a home: after {_LONGEST_LAG} s, its listing lacks {name}")
            time.sleep(0.05)

    @contextmanager
    def _mirror_lock(self, purpose: str) -> Iterator[None]:
        """Hold one of the mirror's two locks. With two, no one waits for the settings behind the database."""
        import filelock

        with filelock.FileLock(self.local / ".locks" / f"fetch-{purpose}.lock"):
            yield

    def _bring(self, name: str, version: str | None) -> None:
        """Update a file of the mirror. A note holds both versions, so a change on either side brings the file again."""
        note = f".fetched/{name}"
        if version is None:
            self._mirror.delete(name, note)
        elif self._mirror.get(note) != f"{version} {self._mirror.version(name)}".encode():
            with self._mirror.aside(name) as aside, suppress(FileNotFoundError):  # It may have just been deleted.
                version = self.download(name, aside)
                self._mirror.put(note, f"{version} {self._mirror.move_in(aside, name)}".encode(), durable=False)


def china_endpoints(bucket: str) -> dict[str, Any]:
    """Return those endpoints for Amazon's regions in China that the user has not set. obstore lacks their domain."""
    region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION") or ""
    if not region.startswith("cn-"):
        return {}
    endpoints = {}
    if not any(map(os.environ.get, mirror.ENDPOINT_VARIABLES)):
        is_in_host = os.environ.get("AWS_VIRTUAL_HOSTED_STYLE_REQUEST", "").lower() in ("true", "1", "yes", "y", "on")
        endpoints["endpoint"] = f"https://{f'{bucket}.' if is_in_host else ''}s3.{region}.amazonaws.com.cn"
    if not os.environ.get("AWS_ENDPOINT_URL_STS"):  # A web identity is exchanged for keys there.
        endpoints["endpoint_url_sts"] = f"https://sts.{region}.amazonaws.com.cn"
    return endpoints


def _is_left_to_us(error: Exception) -> bool:
    """Say whether a fault may pass, and is of a kind that obstore does not repeat.

    obstore gives up at two of Amazon's passing codes, and when a connection breaks in a create, in a delete or in the
    middle of a listing. A request that has used up obstore's retries is not repeated here.
    """
    cause = _cause(error)
    if f"after {_RETRIES['max_retries']} retries" in cause:
        return False
    is_broken_off = isinstance(error, exceptions.GenericError) and "HTTP error" in cause
    return is_broken_off or "RequestTimeout" in cause or "ConditionalRequestConflict" in cause


def _explained(what: str, cause: str) -> str:
    if "PublicEndpointForbidden" in cause:
        advice = "use the internal endpoint, or a domain of your own that is bound to the bucket"
        return f"this OSS account may not use the public endpoint; {advice}. The store said: {cause}"
    if what.startswith("create") and re.search("code: 501|NotImplemented|If-None-Match", cause, re.IGNORECASE):
        return f"a home needs create-if-absent (see docs/buckets.md), and the store said: {cause}"
    return cause


def _version(file: ObjectMeta | PutResult) -> str:
    return (file["e_tag"] or "").strip('"')


def _cause(error: Exception) -> str:
    """Return obstore's message without the dump that follows it, and with the store's XML cut down to its words."""
    message = " ".join(str(error).partition("\n\nDebug source")[0].split())
    words = re.findall(r"<(?:Code|Message)>(.*?)</", message)
    return " ".join([re.split(r"<\?xml|<Error>", message)[0].strip(), *words])[:500]
