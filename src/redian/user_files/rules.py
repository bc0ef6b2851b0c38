"""Rule files: one YAML file per source, saying where its links are listed and how its articles are laid out."""

import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from redian.algorithms.extraction.rule import Layout
from redian.algorithms.extraction.selectors import HtmlSelector, Selector, Selectors, check_selector, listed
from redian.core import yaml_files
from redian.core.choices import Noise
from redian.core.urls import host_of, match_host
from redian.core.yaml_files import Section
from redian.errors import RedianError
from redian.user_files import placeholders

_SAMPLE = {"day": date(2026, 6, 1), "day_start": 0, "day_end": 0, "page": 1, "cursor": "", "channel": ""}
SOURCE_NAME = re.compile(r"\w[\w-]*")


def _check_host(host: str) -> str:
    if not re.fullmatch(r"(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*", host.lower()):
        raise ValueError(f"{host!r} is not a host; write news.example.com or '*.example.com', with no scheme or port")
    return host.lower()


def _check_template(template: Any) -> Any:
    if unknown := placeholders.names_in(template) - placeholders.NAMES:
        raise ValueError(f"{{{min(unknown)}}} is not one of {', '.join(sorted(placeholders.NAMES))}")
    placeholders.fill_body(template, _SAMPLE)
    return template


def _check_link(link: str) -> str:
    for selector in _link_selectors(link):
        check_selector(selector)
    return link


def _link_selectors(link: str) -> list[str]:
    return placeholders.SELECTOR.findall(link) if link.startswith(("http://", "https://")) else [link]


def _named(channels: object) -> object:
    if isinstance(channels, list):
        return {str(name): name for name in channels}
    return {str(code): name for code, name in channels.items()} if isinstance(channels, dict) else channels


Template = Annotated[str, AfterValidator(_check_template)]


class Render(Section):
    """The options for loading a page in Chrome, for a site that builds it with JavaScript."""

    wait_for: HtmlSelector
    """The page is ready once this matches."""


class Listing(Section):
    """A list of links. One whose address or body names a day is an archive, and can serve a backfill."""

    url: Template
    """The list's address.

    It may hold `{page}`, `{cursor}`, `{channel}`, `{day}` or `{day:%Y%m%d}`, `{day_start}` and `{day_end}`.
    """
    later_url: Template | None = None
    """The address from the second page on, where that has another form."""
    post: Annotated[dict[str, Any] | None, AfterValidator(_check_template)] = None
    """Send a POST with this JSON body, which takes the same placeholders."""
    format: Literal["html", "json", "feed", "sitemap"] = "html"
    """The list's format. `json` covers JSONP and JSON inside a page; `feed` is RSS or Atom."""
    embedded: str | None = None
    """For `json` inside a page: the text that comes just before it."""
    render: Render | None = None
    """Load this list in Chrome."""
    channels: Annotated[dict[str, str], BeforeValidator(_named)] = Field({})
    """The list is read once for each: names, or a map from what `{channel}` takes to the name."""

    items: Selectors = ()
    """Each entry of the list; what all selectors find is joined. By default every `a` of an HTML list."""
    link: Annotated[tuple[Annotated[str, AfterValidator(_check_link)], ...], BeforeValidator(listed)] = ()
    """An item's link: a selector, or an address with selectors in braces. By default the item's first `href`.

    Of several, each gives a link, and one with `*` in its JSON path may give many.
    """
    skip: dict[Selector, re.Pattern[str]] = Field({})
    """An item is passed over if a selector's text holds its pattern, as an advert's type does."""
    title: Selectors = ()
    """An item's title, used if its page gives none."""
    time: Selectors = ()
    """An item's time. It dates an undated page, ends the paging, and spares the fetch of an old article."""
    channel: Selectors = ()
    """An item's channel, in a list that mixes them."""

    first_page: int = 1
    """The first value of `{page}`."""
    page_step: int = Field(1, ge=1)
    """What `{page}` grows by; the page size, for a site that counts in offsets."""
    cursor: Selectors = ()
    """Where a page gives the next value of `{cursor}`, which starts empty, or null in a body."""
    next_page: Selectors = ()
    """Where a page links to the next."""
    max_pages: int = Field(10, ge=1, le=1000)
    """The most pages to read.

    Paging also ends at a page with no new link, or with none as recent as the crawl's day.
    """

    @property
    def placeholders(self) -> set[str]:
        return placeholders.names_in(self.url, self.later_url, self.post)

    @property
    def is_archive(self) -> bool:
        return bool(self.placeholders & placeholders.DAY_NAMES)

    @model_validator(mode="after")
    def _check(self) -> Self:
        selectors = [selector for link in self.link for selector in _link_selectors(link)]
        selectors += [*self.items, *self.skip, *self.title, *self.time, *self.channel, *self.cursor, *self.next_page]
        is_json = self.format == "json"
        faults = {
            "a json list needs `items` and `link`": is_json and not (self.items and self.link),
            f"a {self.format} needs no selectors": self.format in ("feed", "sitemap") and selectors,
            "a json list takes selectors that start with `$.`, and an html list takes CSS or XPath": any(
                selector.startswith("$.") != is_json for selector in selectors
            ),
            "`embedded` needs `format: json`": self.embedded and not is_json,
            "`cursor` and `{cursor}` go together": bool(self.cursor) != ("cursor" in self.placeholders),
            "`{channel}` needs `channels`": "channel" in self.placeholders and not self.channels,
            "several `channels` need a `{channel}`": len(self.channels) > 1 and "channel" not in self.placeholders,
            "`render` cannot send a `post`": self.render and self.post is not None,
        }
        if fault := next((message for message, found in faults.items() if found), None):
            raise ValueError(fault)
        return self


class Board(Section):
    """A site's list of what its users search for or read most. Only its titles are read, and no link is followed."""

    url: Template
    """With `{day}` or `{day:%Y%m%d}` it is an archive, and can serve a backfill."""
    format: Literal["json", "html"] = "json"
    embedded: str | None = None
    """For `json` inside a page: the text that comes just before it."""
    items: Annotated[Selectors, Field(min_length=1)]
    """Each entry of the board, in order."""
    title: Annotated[Selectors, Field(min_length=1)]
    skip: dict[Selector, re.Pattern[str]] = Field({})
    """An item is passed over if a selector's text holds its pattern. It then takes up no rank."""
    rank: Selectors = ()
    """An item's rank; by default its place in the list."""
    time: Selectors = ()
    """When an item was on the board; by default when the board was fetched."""

    @property
    def is_archive(self) -> bool:
        return bool(placeholders.names_in(self.url))

    @model_validator(mode="after")
    def _check(self) -> Self:
        selectors, is_json = [*self.items, *self.title, *self.skip, *self.rank, *self.time], self.format == "json"
        faults = {
            "a board's address takes no placeholder but `{day}`": placeholders.names_in(self.url) - {"day"},
            "a board with `{day}` needs `time`": self.is_archive and not self.time,
            "a json board takes selectors that start with `$.`, and one with `format: html` takes CSS or XPath": any(
                selector.startswith("$.") != is_json for selector in selectors
            ),
            "`embedded` needs `format: json`": self.embedded and not is_json,
        }
        if fault := next((message for message, found in faults.items() if found), None):
            raise ValueError(fault)
        return self


class Rule(Section):
    """A source. Its name is that of its file."""

    site: str = ""
    """The site's own name, for people to read."""
    checked_against: str = ""
    """What the rule was last tried on."""
    group: str | None = None
    """A bundled source with a group is crawled only if the setting `crawl.groups` names it."""
    hosts: tuple[Annotated[str, AfterValidator(_check_host)], ...]
    """The only hosts that requests and redirects go to. `*.example.com` is every host under example.com."""
    timezone: ZoneInfo | None = None
    """The zone of the times that the site prints; by default the configured one."""
    requests_per_second: float | None = Field(None, gt=0)
    """The rate for each host, where the site needs less than the setting of that name allows."""
    headers: dict[str, str] = Field({})
    """Headers to send with each plain request, such as a Referer."""
    visit_first: str | None = None
    """A page to visit before any other, for its cookies."""
    lists: tuple[Listing, ...] = ()
    """Where the source's links are listed. Without any list, the rule only extracts pages from WARC files."""
    board: Board | None = None
    """With this, the source is a board, which gives entries and no articles."""
    rewrite: dict[re.Pattern[str], str] = Field({})
    """Replacements made in each link, in order, to bring an article's addresses to one."""
    fetch_from: dict[re.Pattern[str], str] = Field({})
    """Replacements that turn the address that readers see into the one that serves the article, such as its JSON."""
    same_page: dict[re.Pattern[str], str] = Field({})
    """Replacements that remove what may change in an article's address, such as its title. Readers keep the whole."""
    article_urls: re.Pattern[str] | None = None
    """A pattern that a link must hold to be an article's."""
    render: Render | None = None
    """Load article pages in Chrome."""
    layouts: tuple[Layout, ...] = ()
    """Where an article's parts are. Without a layout that matches, the generic extractor serves."""
    noise: Noise | None = None
    """How the generic extractor finds this site's bodies, in place of the setting `extract.noise`."""
    categories: dict[Annotated[str, Field(pattern=r"^[a-z][a-z_]*$")], re.Pattern[str]] = Field({})
    """Subject categories, each with a pattern. The first found in the channel wins, else the first in the URL."""

    @property
    def has_archive(self) -> bool:
        return self.board.is_archive if self.board else any(listing.is_archive for listing in self.lists)

    def names_host_of(self, url: str) -> bool:
        return match_host(host_of(url), self.hosts) is not None

    def rewritten(self, url: str) -> str:
        return _replaced(url, self.rewrite)

    def address_to_fetch(self, url: str) -> str:
        return _replaced(url, self.fetch_from)

    def page_address(self, url: str) -> str | None:
        """Return the part of an address that names its page, or None if `same_page` removes nothing from it."""
        return shorter if (shorter := _replaced(url, self.same_page)) != url else None

    def category(self, channel: str | None, url: str) -> str | None:
        found = (name for text in (channel, url) if text for name, p in self.categories.items() if p.search(text))
        return next(found, None)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.hosts:
            raise ValueError("hosts: name at least one")
        urls = {"visit_first": self.visit_first}
        if self.board:
            urls["board.url"] = placeholders.fill_url(self.board.url, _SAMPLE)
            if self.lists or self.layouts:
                raise ValueError("a board has no `lists` or `layouts`; give the site's articles a rule of their own")
            if any(name.lower() in ("cookie", "authorization") for name in self.headers):
                raise ValueError("headers: a board is read without a login, so it takes no Cookie or Authorization")
        for n, listing in enumerate(self.lists):
            for channel in listing.channels or [""]:
                for field, url in (("url", listing.url), ("later_url", listing.later_url)):
                    urls[f"lists.{n}.{field}"] = url and placeholders.fill_url(url, {**_SAMPLE, "channel": channel})
        for field, url in urls.items():
            if url is not None and not self.names_host_of(url):
                raise ValueError(f"{field}: {url} is not an http or https address on one of `hosts`")
        for field in ("rewrite", "fetch_from", "same_page"):
            for pattern, replacement in getattr(self, field).items():
                try:
                    pattern.sub(replacement, "")
                except (re.error, IndexError) as error:
                    raise ValueError(f"{field}: {replacement!r} does not fit its pattern ({error})") from None
        if any(name.lower() in ("user-agent", "host") for name in self.headers):
            raise ValueError("headers: a rule cannot set Host or User-Agent; see the setting crawl.user_agent")
        return self


def _replaced(url: str, replacements: Mapping[re.Pattern[str], str]) -> str:
    for pattern, replacement in replacements.items():
        url = pattern.sub(replacement, url)
    return url


def rule_files(*folders: Path) -> dict[str, Path]:
    """Return each source's file, with later folders laid over earlier ones.

    A name that starts with `_` is no source.
    """
    paths = (path for folder in folders for path in sorted(folder.glob("[!_.]*")))
    return dict(sorted({path.stem: path for path in paths if path.suffix.lower() in (".yaml", ".yml")}.items()))


def load_rule(path: Path) -> Rule:
    if not SOURCE_NAME.fullmatch(path.stem):
        raise RedianError(f"{path}: a source takes its file's name, which may hold only letters, digits, - and _")
    return yaml_files.load(path, Rule)


def load_rules(*folders: Path) -> dict[str, Rule]:
    return {name: load_rule(path) for name, path in rule_files(*folders).items()}


def source_for(rules: Mapping[str, Rule], url: str) -> str | None:
    """Return the source that names the URL's host most closely.

    One with no group comes first, so a user's own rule wins.
    """
    for is_grouped in (False, True):
        candidates = [(name, rule) for name, rule in rules.items() if bool(rule.group) == is_grouped and not rule.board]
        sources = {pattern: name for name, rule in reversed(candidates) for pattern in rule.hosts}
        if pattern := match_host(host_of(url), sources):
            return sources[pattern]
    return None


def rule_for(rules: Mapping[str, Rule], url: str) -> Rule | None:
    return rules.get(source_for(rules, url) or "")
