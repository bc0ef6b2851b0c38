import gzip
import shutil
import socket
import ssl
import subprocess
import time
from email.utils import formatdate
from functools import partial
from itertools import pairwise

import pytest

from redian.ingest.crawl.fetch import GIVE_UP_AFTER, Fetcher
from redian.ingest.crawl.response import FetchError
from redian.lake.storage import storage_at
from redian.user_files.rules import Rule
from redian.user_files.settings import CrawlSettings
from tests.ingest.crawl.sites import Sites, in_turn, redirect_loop, reset, stall, truncated


@pytest.fixture
def fetcher(sites, tmp_path):
    def make(rule=(), **settings):
        rule = Rule.model_validate({"hosts": ["a.test", "b.test"], **dict(rule)})
        return Fetcher(rule, CrawlSettings(**sites.settings(**settings)), storage_at(tmp_path))

    return make


def failure(fetcher, url="http://a.test/1"):
    with pytest.raises(FetchError) as error:
        fetcher.fetch(url)
    return error.value


def trickle(first):
    def page(handler):
        handler.wfile.write(first)
        while True:
            handler.wfile.write(b"x")
            time.sleep(0.02)

    return page


FAULTS = {
    "HTTP 500": 500,
    "HTTP 429": 429,
    "connection broken": reset,
    "timed out": stall,
    "cut short": truncated,
    "too many redirects": redirect_loop,
    "damaged compression": (200, {"Content-Encoding": "gzip"}, "plain"),
}


@pytest.mark.parametrize("reason", FAULTS)
def test_a_passing_fault_is_repeated_up_to_the_limit(sites, fetcher, reason):
    sites.pages = {"a.test/1": FAULTS[reason], "a.test/2": in_turn(FAULTS[reason], "青"), "a.test/loop": redirect_loop}
    seconds = 1 if reason == "timed out" else 60
    error = failure(fetcher(timeout_seconds=seconds, retries=1))
    assert (error.reason, error.may_pass, sites.hits()["a.test/1"]) == (reason, True, 2)
    assert fetcher(timeout_seconds=seconds).fetch("http://a.test/2").body == "青".encode()


@pytest.mark.parametrize(("status", "may_pass"), [(404, False), (410, False), (401, True), (403, True)])
def test_a_refusal_is_not_repeated(sites, fetcher, status, may_pass):
    sites.pages["a.test/1"] = status
    assert (failure(fetcher()).may_pass, sites.hits()["a.test/1"]) == (may_pass, 1)


@pytest.mark.parametrize("first", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n"], ids=["head", "body"])
def test_a_response_that_trickles_times_out(sites, fetcher, first):
    sites.pages["a.test/1"] = trickle(first)
    assert failure(fetcher(timeout_seconds=0.3, retries=0)).reason == "timed out"


@pytest.mark.parametrize(
    "page",
    [
        (200, {}, b"x" * (2**20 + 1)),
        (200, {"Content-Encoding": "gzip"}, gzip.compress(b"x" * 2**25)),
        (302, {"Location": "/2"}, b"x" * 2**21),
    ],
    ids=["plain", "compressed", "redirect"],
)
def test_a_response_past_the_cap_is_refused(sites, fetcher, page):
    sites.pages = {"a.test/1": page, "a.test/2": b"x" * 2**20}
    error = failure(fetcher(max_response_mb=1))
    assert (error.reason, error.may_pass) == ("larger than 1 MB", False)
    assert len(fetcher(max_response_mb=1).fetch("http://a.test/2").body) == 2**20


def test_pauses_double_between_repeats(sites, fetcher):
    sites.pages["a.test/1"] = 503
    failure(fetcher(backoff_seconds=0.1))
    first, second = (b.at - a.at for a, b in pairwise(sites.requests[1:]))
    assert first >= 0.1
    assert second >= 0.2


def test_retry_after_is_waited_for(sites, fetcher):
    sites.pages["a.test/1"] = in_turn((429, {"Retry-After": 1}), (429, {"Retry-After": "soon"}), "青")
    fetcher().fetch("http://a.test/1")
    assert sites.requests[2].at - sites.requests[1].at >= 1


@pytest.mark.parametrize("pause", [3600, formatdate(time.time() + 7200, usegmt=True)], ids=["seconds", "date"])
def test_a_long_retry_after_keeps_every_crawl_from_that_host(sites, fetcher, pause):
    sites.pages = {"a.test/1": (503, {"Retry-After": pause}), "b.test/1": "青"}
    failure(fetcher())
    assert "the host asked for a long pause" in failure(fetcher(), "http://a.test/2").reason
    assert list(sites.hits().elements()) == ["a.test/robots.txt", "a.test/1"]
    assert fetcher().fetch("http://b.test/1").status == 200


@pytest.mark.parametrize("target", ["http://c.test/1", "file:///nothing", "http://c.test\\@a.test/"])
def test_redirects_go_only_to_the_rules_hosts(sites, fetcher, target):
    sites.pages = {"a.test/1": (302, {"Location": target}), "c.test/1": "青"}
    assert failure(fetcher()).reason == "leads to a host that the rule does not name"
    assert failure(fetcher(), target).reason == "leads to a host that the rule does not name"
    assert set(sites.hits()) == {"a.test/robots.txt", "a.test/1"}


def test_a_redirect_is_followed_under_the_next_hosts_robots(sites, fetcher):
    sites.pages = {
        "a.test/1": (301, {"Location": "//b.test/open"}),
        "a.test/2": (301, {"Location": "//b.test/private"}),
        "b.test/robots.txt": "User-agent: *\nDisallow: /private",
        "b.test/open": "青",
    }
    assert fetcher().fetch("http://a.test/1").url == "http://b.test/open"
    assert failure(fetcher(), "http://a.test/2").reason == "forbidden by robots.txt"
    assert "b.test/private" not in sites.hits()


def test_robots_is_read_once_and_for_our_own_name(sites, fetcher):
    robots = "\ufeffUser-agent: redian\nDisallow: /1\n\nUser-agent: *\nDisallow: /"
    sites.pages = {"a.test/robots.txt": robots, "a.test/2": "青"}
    one = fetcher()
    assert failure(one).reason == "forbidden by robots.txt"
    one.fetch("http://a.test/2")
    assert sites.hits() == {"a.test/robots.txt": 1, "a.test/2": 1}
    assert all(request.headers["User-Agent"].startswith("redian/") for request in sites.requests)


def test_robots_that_cannot_be_read_allows_nothing(sites, fetcher):
    sites.pages = {"a.test/robots.txt": 503, "a.test/1": "青"}
    assert failure(fetcher()).reason == "HTTP 503 (robots.txt)"
    assert "a.test/1" not in sites.hits()


@pytest.mark.parametrize(
    ("rule", "settings", "robots"),
    [
        ({}, {"requests_per_second": 10}, 404),
        ({"requests_per_second": 10}, {}, 404),
        ({"requests_per_second": 1000}, {"requests_per_second": 10}, 404),
        ({}, {}, "User-agent: *\nCrawl-delay: 0.1"),
    ],
)
def test_the_slowest_rate_holds(sites, fetcher, rule, settings, robots):
    sites.pages = {"a.test/robots.txt": robots, "a.test/1": "青"}
    one, started = fetcher(rule, **settings), time.monotonic()
    for _ in range(3):
        one.fetch("http://a.test/1")
    assert sites.requests[-1].at - started >= 0.3


def test_a_host_that_keeps_failing_is_given_up(sites, fetcher):
    sites.before = lambda handler: 500 if "robots" not in handler.url else None
    one = fetcher(retries=0)
    errors = [failure(one, f"http://a.test/{n}") for n in range(GIVE_UP_AFTER + 5)]
    assert [error.was_tried for error in errors] == [True] * GIVE_UP_AFTER + [False] * 5
    assert len(sites.requests) == GIVE_UP_AFTER + 1


def test_cookies_come_from_the_first_visit_and_stay_with_their_host(sites, fetcher):
    sites.pages = {"a.test/": (200, {"Set-Cookie": "seen=1"}), "a.test/1": "青", "b.test/1": "青"}
    one = fetcher({"visit_first": "http://a.test/", "headers": {"Referer": "http://a.test/"}})
    one.visit_first()
    one.fetch("http://a.test/1")
    one.fetch("http://b.test/1")
    sent = {request.url: request.headers for request in sites.requests}
    assert (sent["a.test/1"]["Cookie"], sent["a.test/1"]["Referer"]) == ("seen=1", "http://a.test/")
    assert "Cookie" not in sent["b.test/1"]


def test_requests_go_through_the_proxy(fetcher):
    with Sites() as proxy:
        proxy.pages = {"http://a.test/1": "青", "http://a.test/2": trickle(b"HTTP/1.1 200 OK\r\n\r\n")}
        one = fetcher(host_map={}, proxy=f"http://{proxy.address}", timeout_seconds=2, retries=0)
        assert one.fetch("http://a.test/1").body == "青".encode()
        assert failure(one, "http://a.test/2").reason == "timed out"


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_https_is_verified_and_has_the_same_time_limit(fetcher, tmp_path, monkeypatch):
    pem = tmp_path / "localhost.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run([*make.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    with Sites(context) as secure:
        host = f"localhost:{secure.server_port}"
        secure.pages = {f"{host}/1": "青" * 99999, f"{host}/2": trickle(b"HTTP/1.1 200 OK\r\n\r\n")}
        direct = partial(fetcher, {"hosts": ["localhost"]}, host_map={}, retries=0, timeout_seconds=1)
        assert failure(direct(), f"https://{host}/1").reason == "TLS failed (robots.txt)"
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(pem))
        assert direct().fetch(f"https://{host}/1").body.decode() == "青" * 99999
        assert failure(direct(), f"https://{host}/2").reason == "timed out"


def test_a_host_map_leaves_no_other_host_in_reach(sites, fetcher):
    assert (
        "b.test is not in crawl.host_map"
        in failure(fetcher(host_map={"a.test": sites.address}), "http://b.test/").reason
    )


def test_no_network_is_named_as_the_cause(fetcher, monkeypatch):
    def resolve(*_, **__):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    assert failure(fetcher(host_map={})).reason == "host name not found (robots.txt)"
