"""A real MinIO on loopback, and a proxy before it that counts requests and can misbehave."""

import http.client
import os
import random
import re
import socket
import struct
import subprocess
import threading
import time
import uuid
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

KEYS = {"AWS_ACCESS_KEY_ID": "redian-test", "AWS_SECRET_ACCESS_KEY": "not-a-real-secret", "AWS_REGION": "us-east-1"}
BUCKET = "news"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def environment(port, cache):
    """What a process needs to use the store on this port, with its mirrors in `cache`."""
    endpoint = f"http://127.0.0.1:{port}"
    return KEYS | {"AWS_ENDPOINT_URL": endpoint, "AWS_ENDPOINT_URL_S3": endpoint, "REDIAN_CACHE": str(cache)}


def new_address():
    return f"s3://{BUCKET}/{uuid.uuid4().hex[:8]}/home"


def every_file(home):
    """The names that moving a home copies."""
    tops = ("lake", "manifests", "editions")
    database = ["redian.duckdb"] if home.database.exists() else []
    return [*home.refresh(), *(name for top in tops for name in home.storage.list(top)), *database]


def move(source, target):
    """Copy a home's files, as a user would from a folder to a bucket or back."""
    for name in every_file(source):
        target.storage.put(name, source.storage.get(name), durable=False)


class Minio:
    """Use it in a `with`. It has one bucket, and keeps its files in `folder` through a restart."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()

    def __enter__(self):
        (self.folder / "data" / BUCKET).mkdir(parents=True)
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        options = {
            "MINIO_ROOT_USER": KEYS["AWS_ACCESS_KEY_ID"],
            "MINIO_ROOT_PASSWORD": KEYS["AWS_SECRET_ACCESS_KEY"],
            "MINIO_UPDATE": "off",
            "MINIO_BROWSER": "off",
            "MINIO_CALLHOME_ENABLE": "off",
            "HOME": str(self.folder),
            "PATH": os.environ["PATH"],
        }
        command = ["minio", "server", "--quiet", "--address", f"127.0.0.1:{self.port}", self.folder / "data"]
        with (self.folder / "minio.log").open("ab") as log:
            self.process = subprocess.Popen(command, env=options, stdout=log, stderr=log)
        deadline = time.monotonic() + 60
        while not self._is_ready():
            assert self.process.poll() is None and time.monotonic() < deadline, f"see {self.folder}/minio.log"
            time.sleep(0.1)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _is_ready(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=5)
        with suppress(OSError):
            connection.request("GET", "/minio/health/cluster")
            return connection.getresponse().status == 200
        return False


class Proxy(ThreadingHTTPServer):
    """`meddle(request)` may return a status, a status with an error code, a fault's name, or None to pass it on."""

    daemon_threads = True
    FAULTS = (503, "reset before", "reset after", "reset within")

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream, self.meddle = upstream, lambda request: None
        self.requests, self.faults, self.bytes = Counter(), Counter(), Counter()
        self.lag, self.written_at = 0, {}
        """For so many seconds after it is first written, a file is left out of listings, as Tencent COS may do."""

    def without_new_files(self, listing):
        def shown(entry):
            key = re.search(rb"<Key>(.*?)</Key>", entry[0])[1].decode()
            return b"" if time.monotonic() < self.written_at.get(f"/{BUCKET}/{key}", 0) + self.lag else entry[0]

        return re.sub(rb"<Contents>.*?</Contents>", shown, listing)

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield self
        finally:
            self.shutdown()
            self.server_close()

    def fail_one_in(self, number, seed=0):
        chance = random.Random(seed)
        self.meddle = lambda request: None if chance.randrange(number) else chance.choice(self.FAULTS)

    def handle_error(self, request, client_address):
        """A client that went away is no fault."""


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.onward = http.client.HTTPConnection("127.0.0.1", self.server.upstream)

    def finish(self):
        self.onward.close()
        super().finish()

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests["LIST" if "list-type" in self.path else self.command] += 1
        self.translate = {}
        if fault := self.server.meddle(self):
            self.server.faults[fault] += 1
        if isinstance(fault, int):
            return self.answer(fault, [("Content-Length", "0"), ("ETag", '"0"')], b"")
        if isinstance(fault, tuple):
            words = f"<Error><Code>{fault[1]}</Code></Error>".encode()
            return self.answer(fault[0], [("Content-Length", str(len(words)))], words * (self.command != "HEAD"))
        if self.command == "PUT":
            self.server.written_at.setdefault(unquote(self.path), time.monotonic())
        if fault == "reset before":
            return self.reset()
        self.onward.request(self.command, self.path, body, dict(self.headers))
        reply = self.onward.getresponse()
        content = reply.read()
        self.server.bytes.update(up=len(body), down=len(content))
        headers = [(name, value) for name, value in reply.getheaders() if name.lower() != "transfer-encoding"]
        if is_late := self.server.lag and "list-type" in self.path:
            content = self.server.without_new_files(content)
            headers = [(name, value) for name, value in headers if name.lower() != "content-length"]
        if is_late or not reply.getheader("Content-Length"):
            headers.append(("Content-Length", str(len(content))))
        if fault != "reset after":
            status = self.translate.get(reply.status, reply.status)
            self.answer(status, headers, content[: len(content) // 2] if fault else content)
        return self.reset() if fault else None

    do_GET = do_PUT = do_POST = do_HEAD = do_DELETE = relay

    def answer(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def reset(self):
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.connection.close()
        self.close_connection = True
