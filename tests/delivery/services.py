"""Stand-ins on loopback for the chat services. They enforce what each service documents, on a clock that tests own."""

import base64
import hashlib
import hmac
import json
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN, SECRET = "t0ken-7f3a9c51", "SECs3cret+/=8842"
PATHS = {
    "wecom": f"/wecom/send?key={TOKEN}",
    "dingtalk": f"/dingtalk/send?access_token={TOKEN}",
    "feishu": f"/feishu/hook/{TOKEN}",
    "slack": f"/slack/services/{TOKEN}",
    "webhook": f"/webhook/{TOKEN}",
}
SIGNED = ("dingtalk", "feishu", "webhook")
RATES = {"wecom": [(20, 60)], "dingtalk": [(20, 60)], "feishu": [(100, 60), (5, 1)], "slack": [(1, 1)], "webhook": []}
"""Messages in so many seconds."""
HANG_UP = "hang up"


class Clock:
    def __init__(self, now=1_780_000_000.0):
        self.now = now

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Services(ThreadingHTTPServer):
    def __init__(self, clock):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.clock = clock
        self.arrived = defaultdict(list)
        self.refused = []
        self.script = []
        """Answers for the next requests: a status and a body, HANG_UP after taking the message, or None for the usual."""
        self.banned_word = None
        self.banned_agents = ("Python-urllib",)  # As Cloudflare has it.
        self._times = defaultdict(list)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def address(self, kind):
        return f"http://127.0.0.1:{self.server_port}{PATHS[kind]}"

    def texts(self, kind):
        """What a reader of each message sees, markup and all."""
        return [_text(kind, message) for message in self.arrived[kind]]

    def answer(self, path, headers, body):
        kind = path.split("/")[1]
        scripted = self.script.pop(0) if self.script else None
        if scripted not in (None, HANG_UP):
            return scripted
        if headers["User-Agent"].startswith(self.banned_agents):
            return 403, "error code: 1010"
        assert headers["Content-Type"].startswith("application/json")
        message, now = json.loads(body), self.clock.time()
        self._times[kind].append(now)
        faults = {
            "token": TOKEN not in path,
            "rate": any(sum(now - then < span for then in self._times[kind]) > most for most, span in RATES[kind]),
            "signature": not self._is_signed(kind, path, headers, body),
            "size": _is_too_long(kind, message, body),
            "content": kind in ("dingtalk", "feishu") and self.banned_word and self.banned_word in body.decode(),
        }
        if fault := next((name for name, holds in faults.items() if holds), None):
            self.refused.append(fault)
        else:
            self.arrived[kind].append(message)
        return scripted or _reply(kind, fault, path)

    def _is_signed(self, kind, path, headers, body):
        if kind == "dingtalk":
            values = {name: value for name, (value,) in parse_qs(urlsplit(path).query).items()}
            seconds, key, text = int(values.get("timestamp", 0)) / 1000, SECRET, f"{values.get('timestamp')}\n{SECRET}"
        elif kind == "feishu":
            values = json.loads(body)
            seconds, key, text = int(values.get("timestamp", "0") + ""), f"{values.get('timestamp')}\n{SECRET}", ""
        else:
            signature = "sha256=" + hmac.new(SECRET.encode(), body, hashlib.sha256).hexdigest()
            return kind != "webhook" or headers["X-Redian-Signature"] == signature
        signature = base64.b64encode(hmac.new(key.encode(), text.encode(), hashlib.sha256).digest()).decode()
        return abs(seconds - self.clock.time()) < 3600 and values.get("sign") == signature


def _text(kind, message):
    match kind:
        case "wecom" if message["msgtype"] == "text":
            return message["text"]["content"]
        case "wecom" | "dingtalk":
            assert message.keys() == {"msgtype", "markdown"} and message["msgtype"] == "markdown"
            return message["markdown"]["content" if kind == "wecom" else "text"]
        case "feishu":
            rows = message["content"]["post"]["zh_cn"]["content"]
            assert message["msg_type"] == "post" and {node["tag"] for row in rows for node in row} <= {"text", "a"}
            return "\n".join("".join(node["text"] + node.get("href", "") for node in row) for row in rows)
    return message["text" if kind == "slack" else "markdown"]


def _is_too_long(kind, message, body):
    text = _text(kind, message)
    sizes = {
        "wecom": len(text.encode()) > (2048 if message.get("msgtype") == "text" else 4096),
        "slack": len(text) > 40_000,
        "webhook": False,
    }
    return sizes.get(kind, len(body) > 20_000)


def _reply(kind, fault, path):
    """The bots answer HTTP 200 whatever happens. Here they also repeat the address, as a careless relay would."""
    codes = {
        "wecom": {"token": 93000, "rate": 45009, "size": 40058},
        "dingtalk": {"token": 300005, "rate": 410100, "signature": 310000, "size": 460101, "content": 430102},
        "feishu": {"token": 19001, "rate": 11232, "signature": 19021, "size": 9499, "content": 230028},
    }
    if kind in codes:
        code, text = ("code", "msg") if kind == "feishu" else ("errcode", "errmsg")
        return 200, {code: codes[kind].get(fault, 0), text: f"bad {fault} in {path}" if fault else "ok"}
    return {None: 200, "rate": 429, "token": 404}.get(fault, 400), f"invalid_{fault}" if fault else "ok"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        answer = self.server.answer(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        if answer == HANG_UP:
            return
        status, body = answer
        self.send_response(status)
        self.send_header("Retry-After", "7")
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass
