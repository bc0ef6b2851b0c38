"""An OpenAI-compatible server on loopback, and the faults of the real services. The fixture is `stand_in`.

stand_in.answer = lambda messages: {"headline": "..."}  # Or text, or a `Fault`.
stand_in.set_as_writer(home, top=5)
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import yaml


@dataclass(frozen=True)
class Fault:
    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


def error(status, message="", **fields):
    return Fault(status, {"error": {"message": message, **fields}}, {"Retry-After": "0"})


def completion(content, finish_reason="stop", tokens=100):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": content}}
    return Fault(200, {"choices": [choice], "usage": {"total_tokens": tokens}})


MODERATION = error(400, "Content Exists Risk", code="invalid_request_error")
WRONG_KEY = error(401, "Authentication Fails")
NO_CREDIT = error(402, "Insufficient Balance")
RATE_LIMIT = error(429, "Too many requests")
SERVER_ERROR = Fault(503, "<h1>Service Unavailable</h1>")
BLANK_LINES = Fault(200, "blank lines without end")
HANG_UP = Fault(0)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"path": self.path, "authorization": self.headers["Authorization"]})
        reply = self.server.answer(request["messages"])
        if not isinstance(reply, Fault):
            reply = completion(_as_text(reply))
        if reply is HANG_UP:
            return
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, value)
            self.end_headers()
            while reply is BLANK_LINES and not self.server.is_closing.wait(0.02):
                self.wfile.write(b"\n")
            self.wfile.write(_as_text(reply.body).encode())

    def log_message(self, *_):
        pass


def _as_text(value):
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class StandIn(ThreadingHTTPServer):
    """Use it in a `with`. Each of `requests` is a request's body, with its `path` and `authorization`."""

    def __init__(self, answer=lambda messages: ""):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.requests, self.is_closing = answer, [], threading.Event()
        self.base_url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_closing.set()
        self.shutdown()
        self.server_close()

    def set_as_writer(self, home, **more):
        """Put this server in the home's settings, and keep the others."""
        settings = yaml.safe_load(home.settings_file.read_text("utf-8")) if home.settings_file.exists() else None
        writer = {"base_url": self.base_url, "model": "stand-in", **more}
        home.save(home.settings_file, yaml.safe_dump((settings or {}) | {"writer": writer}).encode())


@pytest.fixture
def stand_in():
    with StandIn() as server:
        yield server
