"""The sites are as awkward as they claim to be, or crawling them would show nothing."""

from datetime import date, timedelta

import pytest

from redian.cli.demo.home import yesterday
from redian.cli.demo.server import DemoServer
from redian.cli.demo.sites import SITES


@pytest.fixture(scope="module")
def server():
    with DemoServer(date(2025, 6, 8)) as server:
        yield server


def first_page(server, host, cookies=""):
    article = next(article for article in server.articles if article.site == SITES[host].name)
    return article, server.reply(host, SITES[host].path_of(article), cookies)


def test_one_site_is_gbk(server):
    article, reply = first_page(server, "news.jichuan.example")
    assert article.title.encode("gbk") in reply.body


def test_one_site_has_no_text_without_javascript(server):
    article, reply = first_page(server, "m.feiyuan.example")
    assert reply.status == 200
    assert article.paragraphs[0] not in reply.body.decode()


def test_one_site_needs_its_cookie(server):
    host = "www.wangyu.example"
    assert first_page(server, host)[1].status == 403
    assert first_page(server, host, server.reply(host, "/", "").cookie)[1].status == 200


def test_an_article_is_not_there_before_its_time():
    with DemoServer(yesterday() + timedelta(3)) as server:
        assert first_page(server, "www.linxi.example")[1].status == 404


def test_no_two_articles_share_an_address(server):
    assert len({(article.site, article.published_at) for article in server.articles}) == len(server.articles)
