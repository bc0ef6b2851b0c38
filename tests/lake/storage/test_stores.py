"""The ways in which real object stores differ from MinIO, which the proxy before it acts out."""

import threading

import pytest

from redian.errors import StoreError
from redian.home import Home
from redian.ingest.crawl.pace import Pace
from redian.lake.storage import bucket, mirror
from redian.lake.storage.numbered import Numbered
from redian.stages.planner import build
from tests.buckets import new_address
from tests.news import FOG, RAIL, add, row
from tests.support import sql


@pytest.mark.bucket
@pytest.mark.slow
class TestWithAStore:
    def test_under_a_late_listing_numbers_follow_each_other_and_pacing_does_not_spin(self, proxy):
        proxy.lag, address = 0.3, new_address()
        for number in range(1, 6):
            series = Numbered(Home(address).storage, ".locks/series")
            assert (series.latest()[0], series.claim(number, b"x")) == (number - 1, True)
        proxy.requests.clear()
        for _ in range(3):
            Pace(Home(address).storage, "host", threading.Event()).wait(0.01, lambda seconds: None)
        assert proxy.requests["PUT"] <= 6

    def test_under_a_late_listing_a_build_sees_the_import_just_before_it(self, proxy):
        proxy.lag, address = 0.2, new_address()
        for item in (row("fog", "青岚港封航", FOG), row("rail", "云溪高铁开通", RAIL)):
            add(Home(address), [item])
        assert len(Home(address).storage.list("lake/imports")) == 2
        proxy.lag = 0.05
        build(Home(address))
        assert sql(Home(address), "select count(*) from articles") == [(2,)]

    def test_a_store_that_never_lists_a_file_is_refused(self, proxy, monkeypatch):
        proxy.lag = 3600
        monkeypatch.setattr(bucket, "_LONGEST_LAG", 0.1)
        with pytest.raises(StoreError, match="its listing lacks"):
            add(Home(new_address()), [row("fog", "青岚港封航", FOG)])

    @pytest.mark.parametrize(
        "fault", [(429, "SlowDown"), (400, "RequestTimeout"), (409, "ConditionalRequestConflict"), "reset before"]
    )
    def test_a_passing_fault_in_a_create_is_tried_again(self, proxy, fault):
        faults = [fault]
        proxy.meddle = lambda request: faults.pop() if faults and request.command == "PUT" else None
        storage = Home(new_address()).storage
        assert (storage.create("state/a", b"x"), storage.get("state/a"), faults) == (True, b"x", [])

    def test_what_obstore_has_repeated_is_not_repeated_again(self, proxy, monkeypatch):
        monkeypatch.setattr(bucket, "_RETRIES", {"max_retries": 2})
        for fault in (503, "reset before"):
            proxy.meddle = lambda request, fault=fault: fault
            with pytest.raises(StoreError):
                Home(new_address()).storage.get("state/a")
            assert proxy.faults[fault] == 3

    def test_a_forbidden_endpoint_is_not_blamed_on_create_if_absent(self, proxy):
        proxy.meddle = lambda request: (400, "PublicEndpointForbidden") if request.command == "PUT" else None
        with pytest.raises(StoreError, match="internal endpoint") as error:
            add(Home(new_address()), [row("fog", "青岚港封航", FOG)])
        assert "create-if-absent" not in str(error.value)


def test_amazons_regions_in_china_have_their_own_domain(monkeypatch):
    for name in (*mirror.ENDPOINT_VARIABLES, "AWS_VIRTUAL_HOSTED_STYLE_REQUEST"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("AWS_REGION", "cn-north-1")
    monkeypatch.delenv("AWS_ENDPOINT_URL_STS", raising=False)
    sts = {"endpoint_url_sts": "https://sts.cn-north-1.amazonaws.com.cn"}
    config = bucket.Bucket("s3://news")._store.config  # This asks nothing of the network.
    assert config.items() >= (sts | {"endpoint": "https://s3.cn-north-1.amazonaws.com.cn"}).items()
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
    assert bucket.china_endpoints("news") == sts
    monkeypatch.setenv("AWS_ENDPOINT_URL_STS", "http://127.0.0.1:9")
    assert bucket.china_endpoints("news") == {}
