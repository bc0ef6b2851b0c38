import pytest
from hypothesis import given
from hypothesis import strategies as st

from redian.core.urls import canonical_url, host_of, match_host


@pytest.mark.parametrize(
    ("url", "canonical"),
    [
        ("http://a.test/n?id=1&spm=a&utm_source=b", "http://a.test/n?id=1"),
        (" HTTPS://A.test:443/n?b=2&a=1#comments ", "https://a.test/n?a=1&b=2"),
        ("http://a.test", "http://a.test/"),
        ("http://a.test:8080/N", "http://a.test:8080/N"),
        ("http://a.test/青", "http://a.test/%E9%9D%92"),
        ("http://a.test/?q=%c7%e0", "http://a.test/?q=%C7%E0"),
        ("http://a.test/#/article/7", "http://a.test/#/article/7"),
        ("http://a.test/s?biz=1&amp;mid=2&amp;amp;idx=3&#038;sn=4", "http://a.test/s?biz=1&idx=3&mid=2&sn=4"),
        ("http://a.test/s?amp%3Bmid=2&biz=1", "http://a.test/s?biz=1&mid=2"),
        ("no address", "no address"),
        ("http://[broken", "http://[broken"),
    ],
)
def test_canonical_url(url, canonical):
    assert canonical_url(url) == canonical


@given(st.text("ab/?&=#:%2E青 ", max_size=20))
def test_a_canonical_url_is_its_own(tail):
    once = canonical_url(f"http://a.test/{tail}")
    assert canonical_url(once) == once


@pytest.mark.parametrize(
    ("url", "pattern"),
    [
        ("http://news.a.test/", "news.a.test"),
        ("http://x.y.a.test/", "*.a.test"),
        ("http://a.test/", None),
        ("http://nota.test/", None),
        ("http://news.a.test.b.test/", None),
        ("http://b.test\\@news.a.test/", None),
        ("ftp://news.a.test/", None),
    ],
)
def test_the_closest_pattern_names_a_host(url, pattern):
    assert match_host(host_of(url), ["*.a.test", "news.a.test"]) == pattern


@given(
    st.lists(st.sampled_from(["/", "a", "B", "1", ".", "..", "-", "_", "~"]), max_size=6),
    st.lists(st.sampled_from(["a=1", "a=", "a-b=2", "a.=B", "a1=0", "B=.", "spm=1", "utm_x=", "a", "="]), max_size=4),
)
def test_a_plain_address_is_spelled_as_one_that_needs_the_full_parser(path, query):
    tail = "".join(path) + ("?" if query else "") + "&".join(query)
    assert canonical_url(f"http://a.test/{tail}") == canonical_url(f"HTTP://A.test/{tail}")
