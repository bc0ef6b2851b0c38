"""What each demo site answers to a request."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from http import HTTPStatus
from urllib.parse import parse_qs, urlsplit

import jinja2

from redian.cli.demo.news import SITE_NAMES, ZONE, Article

COOKIE = "visitor=welcome"

_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader("redian.cli.demo"), autoescape=True, trim_blocks=True)


@dataclass(frozen=True)
class Reply:
    status: HTTPStatus
    body: bytes = b""
    content_type: str = "text/html"
    cookie: str | None = None


@dataclass(frozen=True)
class Site:
    """One demo site.

    Its pages are `templates/NAME_list.html` and `NAME_article.html`, and its rule is `rules/NAME.yaml`.
    """

    name: str
    archive_path: str
    """The path of a day's list, as a `strftime` format.

    `article_path` is such a format too, which works because no two articles of a site share a minute.
    """
    article_path: str
    list_type: str = "text/html"
    encoding: str = "utf-8"
    needs_cookie: bool = False
    """If true, only the front page is open to a visitor who lacks the cookie that it sets."""

    def path_of(self, article: Article) -> str:
        return article.published_at.strftime(self.article_path)

    def reply(self, target: str, cookies: str, articles: Sequence[Article]) -> Reply:
        url = urlsplit(target)
        if url.path == "/robots.txt":
            return Reply(HTTPStatus.OK, b"User-agent: *\nDisallow: /login\n", "text/plain")
        if url.path == "/":
            return Reply(HTTPStatus.OK, self._render("front", articles=articles[:10]), cookie=COOKIE)
        if self.needs_cookie and COOKIE not in cookies:
            return Reply(HTTPStatus.FORBIDDEN)
        query = {name: values[0] for name, values in parse_qs(url.query).items()}
        if day := self._archive_day(url.path):
            listed = [article for article in articles if article.published_at.date() == day]
            return Reply(HTTPStatus.OK, self._render(f"{self.name}_list", articles=listed, query=query), self.list_type)
        for article in articles:
            if url.path == self.path_of(article):
                others = [other for other in articles if other.published_at < article.published_at][:5]
                page = self._render(f"{self.name}_article", article=article, articles=others, query=query)
                return Reply(HTTPStatus.OK, page)
        return Reply(HTTPStatus.NOT_FOUND)

    def _archive_day(self, path: str) -> date | None:
        try:
            return datetime.strptime(path, self.archive_path).replace(tzinfo=ZONE).date()
        except ValueError:
            return None

    def _render(self, template: str, **values: object) -> bytes:
        page = _TEMPLATES.get_template(f"{template}.html").render(site=self, site_name=SITE_NAMES[self.name], **values)
        return page.encode(self.encoding)


SITES = {
    "www.linxi.example": Site("linxi", "/archive/%Y-%m-%d/", "/news/%Y/%m%d/%H%M.html"),
    "news.jichuan.example": Site("jichuan", "/gb/%Y%m%d/index.htm", "/gb/%Y%m%d/content_%H%M.htm", encoding="gbk"),
    "www.tingchao.example": Site("tingchao", "/api/roll/%Y%m%d", "/a/%y%m%d%H%M", list_type="application/json"),
    "m.feiyuan.example": Site("feiyuan", "/sitemap/%Y-%m-%d.xml", "/post/%Y%m%d%H%M", list_type="application/xml"),
    "www.wangyu.example": Site("wangyu", "/day/%Y/%m/%d", "/view/%Y%m%d-%H%M.shtml", needs_cookie=True),
}
"""The demo sites, by host. No name under `.example` can exist on the internet."""
