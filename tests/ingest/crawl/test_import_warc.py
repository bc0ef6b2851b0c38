import gzip
from datetime import UTC, date, datetime

import pyarrow as pa
import pytest
import yaml

from redian.errors import RedianError
from redian.home import Home
from redian.ingest.crawl.warc import read_warc
from redian.ingest.import_warc import import_warc
from redian.ingest.source_crawl import crawl_source
from tests.ingest.crawl.sites import article, command, day, links, outcomes, paragraphs, reasons, rule
from tests.support import sql

ENGLISH = (
    "<h1>Harbour reopens</h1><article>"
    + "<p>The harbour reopened on Monday after a week of fog, officials said.</p>" * 9
)


def record(url, body, status="200 OK", head="Content-Type: text/html", kind="response", at="2024-03-02T04:00:00Z"):
    block = f"HTTP/1.1 {status}\r\n{head}\r\n\r\n".encode() + (body.encode() if isinstance(body, str) else body)
    header = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: {at}\r\nContent-Length: {len(block)}"
    )
    return header.encode() + b"\r\n\r\n" + block + b"\r\n\r\n"


RECORDS = [
    record("http://a.test/1?spm=x", article(1, "2024-03-01 08:05")),
    record("http://a.test/undated", gzip.compress(article(2).encode()), head="Content-Encoding: gzip"),
    record("http://a.test/gone", "", "404 Not Found"),
    record("http://a.test/logo.png", b"\x89PNG", head="Content-Type: image/png"),
    record("http://a.test/1", "", kind="revisit"),
    record("http://z.test/3", article(3, "2024-03-01 09:00")),
    record("http://z.test/english", ENGLISH),
]
PACKINGS = {
    "plain": b"".join(RECORDS),
    "gzipped by record": b"".join(map(gzip.compress, RECORDS)),
    "gzipped whole": gzip.compress(b"".join(RECORDS)),
}


@pytest.fixture
def warc(tmp_path):
    (path := tmp_path / "news.warc").write_bytes(PACKINGS["plain"])
    return path


@pytest.mark.parametrize("packing", PACKINGS)
def test_the_pages_of_a_warc_file_become_articles_and_rejects(sites, tmp_path, warc, packing):
    warc.write_bytes(PACKINGS[packing])
    home = sites.home(tmp_path / "home", {"a": rule()})
    assert [import_warc(home, warc), import_warc(home, warc)] == [4, 0]
    records = outcomes(home)
    assert {url: (r["source"], r["reject_reason"] or r["extractor"]) for url, r in records.items()} == {
        "a.test/1": ("a", "rule"),
        "a.test/undated": ("a", "rule"),
        "a.test/gone": ("a", "HTTP 404"),
        "z.test/3": ("z.test", "generic"),
        "z.test/english": ("z.test", "not Chinese"),
    }
    undated = records["a.test/undated"]
    assert (undated["published_at"], undated["date_origin"]) == (datetime(2024, 3, 2, 4, tzinfo=UTC), "warc")


def test_a_warc_file_feeds_a_backfill_from_the_command_line(sites, tmp_path, warc):
    home = sites.home(tmp_path / "home", {"a": rule()})
    command("import", warc, "--home", home.path)
    command("build", "--home", home.path)
    assert sql(home, "select day from articles where url = 'http://a.test/1'") == [(date(2024, 3, 1),)]


def test_a_rule_written_later_takes_its_sites_pages_over(sites, tmp_path, warc):
    home = sites.home(tmp_path / "home")
    import_warc(home, warc)
    assert outcomes(home)["z.test/3"]["extractor"] == "generic"
    (home.rules / "z.yaml").write_text(yaml.safe_dump(rule("z.test")))
    taken = outcomes(Home(home.path))["z.test/3"]
    assert (taken["source"], taken["extractor"], taken["text"].split("\n")) == ("z", "rule", paragraphs(3))


def test_a_crawl_does_not_fetch_what_a_warc_file_gave(sites, tmp_path, warc):
    home = sites.home(tmp_path / "home", {"a": rule()})
    import_warc(home, warc)
    sites.pages = {"a.test/list": links("/1", "/gone"), "a.test/gone": article(4, day())}
    assert (crawl_source(home, "a", day()).fetched, sites.hits()["a.test/1"]) == (1, 0)


def test_a_page_that_was_taken_down_is_not_imported_again(sites, tmp_path, warc):
    home = sites.home(tmp_path / "home", {"a": rule()})
    import_warc(home, warc)
    home.corrections_file.write_text("take_down: [http://a.test/1]")
    warc.write_bytes(record("http://a.test/1", article(1), at="2024-04-01T00:00:00Z"))
    assert (import_warc(home, warc), reasons(home)["a.test/1"]) == (0, "taken down")


@pytest.mark.parametrize("packing", PACKINGS)
def test_a_file_that_was_cut_short_is_an_error_wherever_the_cut(warc, packing):
    last = len(gzip.compress(RECORDS[-1])) if "gzip" in packing else len(RECORDS[-1])
    for missing in range(5, last - 1):
        warc.write_bytes(PACKINGS[packing][:-missing])
        with pytest.raises(RedianError, match="not a readable WARC file"):
            list(read_warc(warc))


def test_a_whole_copy_completes_the_import_of_a_cut_one(sites, tmp_path, warc):
    home = sites.home(tmp_path / "home", {"a": rule()})
    warc.write_bytes(PACKINGS["plain"][:-90])
    with pytest.raises(RedianError, match=r"news\.warc is not a readable WARC file"):
        import_warc(home, warc)
    warc.write_bytes(PACKINGS["plain"])
    assert (import_warc(home, warc), len(outcomes(home))) == (1, 5)


def test_a_file_of_another_kind_is_refused(warc):
    warc.write_text("title,text\n青岚,云溪\n")
    with pytest.raises(RedianError, match="not a readable WARC file"):
        list(read_warc(warc))


@pytest.mark.parametrize(("encoding", "codec"), [("br", "brotli"), ("zstd", "zstd"), ("br", None)])
def test_a_packed_payload_is_read_and_what_is_passed_over_is_counted(sites, tmp_path, warc, encoding, codec):
    page = article(1).encode()
    packed = pa.compress(page, codec, asbytes=True) if codec else page
    warc.write_bytes(record("http://a.test/1", packed, head=f"Content-Encoding: {encoding}") + b"".join(RECORDS[3:5]))
    home = sites.home(tmp_path / "home", {"a": rule()})
    said = command("import", warc, "--home", home.path).stderr
    assert said.endswith("1 new page, 2 passed over (not HTML: 1; revisit record: 1)\n")
    assert outcomes(home)["a.test/1"]["text"].split("\n") == paragraphs(1)


def test_undoing_one_archive_leaves_the_pages_that_another_also_holds(sites, tmp_path, warc):
    home, other = sites.home(tmp_path / "home", {"a": rule()}), tmp_path / "other.warc"
    other.write_bytes(RECORDS[0])
    assert (import_warc(home, warc), import_warc(home, other), len(outcomes(home))) == (4, 0, 5)
    assert command("import", "--undo", warc, "--home", home.path).exit_code == 0
    assert reasons(home) == {"a.test/1": None}
