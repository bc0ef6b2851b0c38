"""Invented sites on one loopback server, and homes that can reach nothing else."""

import json
import random
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

import yaml
from typer.testing import CliRunner

from redian.cli.app import app
from redian.home import Home
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.analysis.catalog import locate
from redian.stages.planner import build

ZONE = ZoneInfo("Asia/Shanghai")
HTML = {"Content-Type": "text/html; charset=utf-8"}
LAYOUT = {"body": "//div[@id='body']", "title": "//h1", "published_at": "//span[@id='time']"}


def day(ago=0):
    return datetime.now(ZONE).date() - timedelta(ago)


def paragraphs(seed):
    """Three paragraphs that read like news and differ with the seed."""
    rng = random.Random(str(seed))
    places = ["青岚市", "云溪县", "白鹭港", "松坪镇", "望川区", "临渚新城", "石桥村", "南屏岛"]
    things = ["图书馆", "跨江大桥", "农贸市场", "污水处理厂", "体育公园", "公交枢纽", "冷链仓库", "养老中心"]
    deeds = ["完成改造", "正式开放", "通过验收", "启动扩建", "恢复运行", "延长服务时间"]
    return [
        f"{rng.choice(places)}的{rng.choice(things)}{rng.choice(deeds)}，预计每年服务{rng.randrange(10, 900)}万人次，"
        f"附近的{rng.choice(things)}也将在{rng.randrange(2, 30)}个月内{rng.choice(deeds)}。"
        for _ in range(3)
    ]


def article(name, when="", extra="", box="body"):
    body = "".join(f"<p>{text}</p>" for text in paragraphs(name))
    return (
        f"<html><head><title>青岚新闻第{name}号报道</title></head><body><h1>青岚新闻第{name}号报道</h1>"
        f"<span id='time'>{when}</span><div id='{box}'>{body}</div>{extra}</body></html>"
    )


def links(*hrefs):
    return "<ul>" + "".join(f"<li><a href='{href}'>报道</a></li>" for href in hrefs) + "</ul>"


@dataclass
class Request:
    url: str
    headers: dict
    body: object
    at: float


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.url = self.headers["Host"] + self.path if self.path.startswith("/") else self.path
        self.json = json.loads(sent) if sent else None
        self.server.requests.append(Request(self.url, dict(self.headers), self.json, time.monotonic()))
        page = self.server.before(self) or self.server.pages.get(self.url, 404)
        while callable(page):
            page = page(self)
        if page is not None:
            self.reply(*page if isinstance(page, tuple) else (page,) if isinstance(page, int) else (200, HTML, page))

    def do_POST(self):
        self.do_GET()

    def reply(self, status, headers=(), body=b""):
        body = json.dumps(body) if isinstance(body, dict | list) else body
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        with suppress(OSError):
            super().handle()

    def log_message(self, *_):
        pass


class Sites(ThreadingHTTPServer):
    """`pages` maps "host/path" to a body, a status, (status, headers, body), or a function of the handler."""

    request_queue_size = 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.socket = tls.wrap_socket(self.socket, server_side=True) if tls else self.socket
        self.pages, self.requests = {}, []
        self.before = lambda handler: None
        self.address = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def hits(self):
        return Counter(request.url for request in self.requests)

    def settings(self, **changes):
        quick = {"requests_per_second": 1000, "backoff_seconds": 0, "timeout_seconds": 10}
        return {"host_map": {"*": self.address}, **quick, **changes}

    def home(self, path, rules=None, **crawl):
        """A home whose every host is this server."""
        home = Home(path)
        home.rules.mkdir(parents=True, exist_ok=True)
        for name, content in (rules or {}).items():
            (home.rules / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
        chosen = {"sources": list(rules)} if rules else {}
        home.settings_file.write_text(yaml.safe_dump({"workers": 1, "crawl": self.settings(**chosen | crawl)}))
        return home


def rule(host="a.test", listing=None, **fields):
    return {"hosts": [host], "lists": [{"url": f"http://{host}/list", **(listing or {})}], "layouts": [LAYOUT]} | fields


def command(*words):
    """Run the command line in this process, which spares the imports."""
    return CliRunner().invoke(app, list(map(str, words)), env={"COLUMNS": "300"})


def said(home, *words):
    """Return what a command prints for a home, or raise its error."""
    done = command(*words, "--home", home.address)
    if done.exception:
        raise done.exception
    return done.stdout


def outcomes(home):
    """Build, and give the record that stands for each URL."""
    build(home, until="articles")
    current = [row for row in home.lake.read(CATALOG, WHOLE).to_pylist() if row["is_current"]]
    batches = {batch: home.lake.read(*locate(batch)).to_pylist() for batch in {row["batch"] for row in current}}
    records = [batches[row["batch"]][row["row"]] for row in current]
    assert len({record["url"] for record in records}) == len(records)
    return {record["url"].partition("://")[2]: record for record in records}


def reasons(home):
    """None stands for an article."""
    return {url: record["reject_reason"] for url, record in outcomes(home).items()}


def in_turn(*pages):
    """Answer with each page once, and with the last from then on."""
    waiting = list(pages)
    return lambda handler: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def reset(handler):
    handler.close_connection = True


def stall(handler):
    """Say nothing until the client gives up."""
    handler.rfile.read(1)
    handler.close_connection = True


def truncated(handler):
    handler.reply(200, {**HTML, "Content-Length": 5000}, article("半")[:200])
    handler.close_connection = True


def redirect_loop(handler):
    return 302, {"Location": "/loop"}
