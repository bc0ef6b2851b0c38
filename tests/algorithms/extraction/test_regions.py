import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from redian.algorithms.extraction.boxes import ATTRIBUTE
from redian.algorithms.extraction.document import parse
from redian.algorithms.extraction.outline import outline_of
from tests.algorithms.extraction.pages import PARAGRAPHS, TITLE, article, teasers
from tests.ingest.crawl.sites import command
from tests.support import redian


def regions(page, *words):
    outline = outline_of(parse(page))
    lines = list(zip(outline.tree.lines, outline.regions, strict=True))
    return [next(region for line, region in lines if word in line.text) for word in words]


def test_regions_come_from_the_markup():
    assert regions(article(), "国际", TITLE, "高速铁路", "体育馆", "关于我们") == [
        *("top", "centre", "centre", "right", "bottom")
    ]


@pytest.mark.parametrize(
    ("box", "region"), [("0 0 200 900", "left"), ("900 0 200 900", "right"), ("250 950 600 90", "bottom")]
)
def test_boxes_overrule_the_markup(box, region):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
    main = f'<div {ATTRIBUTE}="250 0 600 900 16 400 1">{text}</div>'
    side = teasers(5).replace("<ul>", f'<ul class="right" {ATTRIBUTE}="{box} 16 400 1">')
    assert regions(f'<body {ATTRIBUTE}="0 0 1200 1100 16 400 1">{main}{side}</body>', "图书馆") == [region]


def test_the_command_prints_a_line_a_page_even_for_one_that_fails(tmp_path):
    (tmp_path / "a.html").write_bytes(article().encode("gbk"))
    (tmp_path / "empty.html").touch()
    done = redian("extract", "a.html", "gone.html", "empty.html", "--json", cwd=tmp_path, check=False)
    pages = [json.loads(line) for line in done.stdout.splitlines()]
    assert [page["reject_reason"] for page in pages] == [None, "unreadable file", "no text"]
    assert (pages[0]["title"], pages[0]["source"], pages[0]["replies"]) == (TITLE, "青岚日报", [])
    assert pages[0]["published_at"] == "2025-03-02T08:05:00+08:00"
    assert done.returncode == 1
    assert "gone.html cannot be read" in done.stderr


def test_the_command_reads_the_pages_of_a_folder(tmp_path):
    folder, names = tmp_path / "saved", ["a.HTM", "news/b.shtml", "news/show.php", "empty/.c.html", "a_files/ad.html"]
    for name in [*names, "a.html", "logo.png"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("PNG" if name == "logo.png" else article())
    done = command("extract", folder, "--json", "--home", tmp_path)
    paths = [json.loads(line)["path"] for line in done.stdout.splitlines()]
    assert paths == [str(folder / name) for name in ("a.HTM", "a.html", "news/b.shtml", "news/show.php")]
    assert "passed over 1 file" in done.stderr
    assert "holds no HTML" in str(command("extract", folder / "empty", "--home", tmp_path).exception)


@pytest.mark.browser
def test_explaining_a_page_loads_nothing_and_keeps_its_text_as_text(tmp_path):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/a"
        loads = f'<img src="{address}"><script src="{address}"></script><p>&lt;img src="{address}"&gt;，真的。</p>'
        (tmp_path / "a.html").write_text(article(inside=loads), "utf-8")
        for name in ("out.html", "out.png"):
            redian("extract", "a.html", "--explain", name, cwd=tmp_path)
        server.shutdown()
    assert requests == []
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    drawing = parse((tmp_path / "out.html").read_text("utf-8"))
    assert not drawing.xpath("//*[@src or @href] | //script")
    assert PARAGRAPHS[0] in "".join(drawing.itertext())
