"""Which of a page's links are articles, told from the shapes that their addresses share and from their labels."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain
from urllib.parse import urlsplit

from redian.algorithms.extraction.tree import size_of

HEADLINE_SIZE = 7
"""The least size of a headline, in Chinese characters.

A shorter label is mostly a section's name, a tag or a person.
"""

_CODE = re.compile(r"(?=[\w-]{0,99}[a-z][A-Z])[A-Za-z0-9_-]{24,}")
_TOKEN = re.compile(rf"{_CODE.pattern}|(?:%[0-9A-F]{{2}})+|[A-Za-z0-9]+|.")
_FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|zip|rar|apk|exe|jpe?g|png|gif|mp[34])$", re.IGNORECASE)
_ELSEWHERE = re.compile(
    r"[/.](?:v|tv|videos?|shipin|live|photo\w*|pics?|picture|gallery|specials?|zt|zhuanti|subject|topics?|tags?"
    r"|keywords?|search|authors?|users?|space|comments?|category|download\w*|login)[/.?]|[?&](?:q|wd|kw|keyword)=",
    re.IGNORECASE,
)
"""Words in the address of a page that is seldom an article, however much its label looks like a headline."""
_WORD_FOLDERS = re.compile(r"(?:/[A-Za-z_-]+(?=/))*")
_VARIES = re.compile(r"\\[dw]|\[\^")
_HAS_ID = re.compile(r"\\d\{4,\}|\\w")

Labels = Mapping[str, str]
"""Canonical URLs, each with the longest text that links to it."""
Verdict = Callable[[list[str]], bool]
"""A function that says whether some addresses of one kind, the likeliest first, lead to articles."""


@dataclass(frozen=True)
class Address:
    host: str
    folders: str
    """The folders at the start of the path that are plain words, which are mostly a site's sections."""
    shape: str
    """A pattern for the rest."""

    @classmethod
    def of(cls, url: str, any_name: bool = False) -> "Address":
        parts = urlsplit(url)
        folders = _WORD_FOLDERS.match(parts.path.rstrip("/"))[0]  # type: ignore[index]  # It matches any text.
        rest = parts.path.removeprefix(folders)
        if any_name:
            parents, _, name = rest.rstrip("/").rpartition("/")
            name = r"[^/?]+-[^/?]+" if "-" in name and not parents and not folders else r"[^/?]+"
            return cls(parts.netloc, folders, rf"{_shape(parents)}/{name}/?(?:\?|$)")
        if _HAS_ID.search(shape := _shape(rest)) or not parts.query:
            return cls(parts.netloc, folders, rf"{shape}(?:\?|$)")
        return cls(parts.netloc, folders, f"{_shape(f'{rest}?{parts.query}')}$")


def _shape(text: str) -> str:
    return "".join(map(_token_shape, _TOKEN.findall(text)))


def _token_shape(token: str) -> str:
    if token.isdecimal():
        return r"\d{4,}" if len(token) >= 4 else r"\d+"
    if token.startswith("%"):
        return r"[^/&]+"
    if _CODE.fullmatch(token):
        return r"\w[\w-]+"
    runs = len(re.findall(r"\d+|[a-z]+|[A-Z]+", token))
    if (len(token) >= 10 and runs >= 2 and not token.istitle()) or (len(token) >= 5 and runs >= 3):
        return r"\w{5,}"
    return re.sub(r"\d+", lambda digits: _token_shape(digits[0]), re.escape(token)).replace("\\-", "-")


def is_headline(label: str) -> bool:
    return size_of(label) >= HEADLINE_SIZE and not label.startswith(("http", "www."))


def article_pattern(labels: Labels, verdict: Verdict = lambda urls: True) -> str | None:
    """Return a pattern for a rule's `article_urls`, or None if no kind of link looks like articles."""
    pages = {url: label for url, label in labels.items() if not _FILE.search(urlsplit(url).path)}
    headlined = [url for url, label in pages.items() if is_headline(label)]
    for likely in ([url for url in headlined if not _ELSEWHERE.search(url)], headlined):
        patterns: list[str] = []
        for any_name in (False, True):  # An address made of the title's words has no shape but its folder's.
            left = {url for url in likely if not any(re.search(pattern, url) for pattern in patterns)}
            least = max(3, len(likely) // 10) if any_name else max(2, len(likely) // 100)
            patterns += _patterns(pages, left, any_name, least, verdict)
        if patterns:
            return "|".join(patterns)
    return None


def _patterns(labels: Labels, likely: set[str], any_name: bool, least: int, verdict: Verdict) -> list[str]:
    """Return a pattern for each shape of address that at least `least` of the likely links have."""
    shapes: dict[str, dict[Address, list[str]]] = defaultdict(lambda: defaultdict(list))
    for url in labels:
        address = Address.of(url, any_name)
        if any_name or _VARIES.search(address.shape):
            shapes[address.shape][address].append(url)
    patterns: list[str] = []
    for shape, places in sorted(shapes.items(), key=lambda item: -len(likely.intersection(chain(*item[1].values())))):
        # A link with no words, such as a picture's, speaks neither for its place nor against it.
        labelled = {place: [url for url in urls if labels[url]] for place, urls in places.items()}
        liked = {place: [url for url in urls if url in likely] for place, urls in labelled.items()}
        good = [place for place, urls in liked.items() if len(urls) > len(labelled[place]) / 2]
        good.sort(key=lambda place: -len(liked[place]))
        if any_name or patterns:  # Past the commonest shape, odd links must not add up to a kind of their own.
            names = {place: {urlsplit(url).path if any_name else url for url in liked[place]} for place in good}
            good = [place for place in good if len(names[place]) > 2]
        if sum(len(liked[place]) for place in good) >= least:
            good = [place for place in good if verdict(liked[place])]
            bad = [place for place in places if labelled[place] and place not in good]
            patterns += [_place_pattern(good, bad, any_name) + shape] if good else []
    return patterns


def _place_pattern(good: list[Address], bad: list[Address], is_loose: bool) -> str:
    """Return a pattern for the places on a site that hold articles.

    Articles in several sections mean that any section may have them, except those that are seen not to.
    """
    folders = sorted({place.folders for place in good})
    if len(folders) == 1 or is_loose or len(bad) > len(good):
        sections = re.escape(folders[0]) if len(folders) == 1 else f"(?:{'|'.join(map(re.escape, folders))})"
        bad = [place for place in bad if place.folders in folders]
    else:
        sections = r"(?:/[A-Za-z_-]+)*"
    if len(bad) > len(good):
        return f"//(?:{'|'.join(sorted({re.escape(place.host + place.folders) for place in good}))})"
    refused = "|".join(sorted(rf"{re.escape(place.host + place.folders)}/(?![A-Za-z_-]+/)" for place in bad))
    return f"//(?!{refused})[^/]+{sections}" if refused else f"//[^/]+{sections}"
