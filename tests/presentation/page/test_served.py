"""The page as a server shows it: in a frame, and when the server fails to answer."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from redian.home import Home
from redian.presentation.page.html import render_page
from redian.presentation.page.live import answer
from redian.stages.planner import build
from tests.browser import find, follow, patiently, serving, texts
from tests.news import FOG, RAIL, built, row, write

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_failed_search_is_tried_again_and_a_reload_of_the_frame_keeps_the_story(tmp_path, page):
    built(home := Home(tmp_path), [row("fog", "青岚港封航", FOG)])
    statuses = [503]

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address, status = urlsplit(self.path), 200
            body = (
                render_page(home, is_served=True) if address.path == "/" else "<iframe src='/' width=1200 height=800>"
            )
            if address.path == "/edition":
                body = answer(home, "edition", "")
            if address.query:
                body = answer(home, address.path.strip("/"), *parse_qs(address.query)["q"])
                status = statuses.pop() if statuses else 200
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        page.get(f"http://127.0.0.1:{server.server_port}/framed#/search/海事局")
        page.switch_to.frame(find(page, "iframe"))
        assert (find(page, ".result mark").text, statuses) == ("海事局", [])
        follow(page, ".result h2 a")
        page.refresh()
        page.switch_to.frame(find(page, "iframe"))
        assert find(page, "h1").text.startswith("青岚港封航")
        assert find(page, "footer").text.startswith("Published ")
        server.shutdown()


def test_an_open_page_follows_a_publish_and_drops_what_is_taken_down(home, page):
    built(home, [row("fog", "青岚港封航", FOG, url="https://news.example/fog")], "workers: 1")
    with serving(home) as address:
        page.get(f"{address}#/day/2026-06-01")
        built(home, [row("rail", "云溪至白鹭高铁开通", RAIL)])
        patiently(page, lambda: "白鹭高铁" in page.page_source)
        page.get(f"{address}#/search/海事局")
        follow(page, ".result h2 a")
        assert texts(page, ".correct, .pick") == []  # The user is a viewer.
        write(home.corrections_file, "take_down: [https://news.example/fog]")
        build(home)
        patiently(page, lambda: "青岚港" not in page.page_source)
        page.get(f"{address}#/search/海事局")
        assert find(page, ".empty") and "青岚港" not in page.page_source
