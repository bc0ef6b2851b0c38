import socket

import pytest

from tests.ingest.crawl.sites import Sites


@pytest.fixture
def sites():
    with Sites() as server:
        yield server


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Whatever a test gets wrong, it resolves no name."""
    resolve = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host not in ("127.0.0.1", "localhost", "::1"):
            pytest.fail(f"a test tried to reach {host}")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
