"""Canonical URLs, which give articles their ids, and the hosts that URLs are on."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit, urlunsplit

_TRACKING = re.compile(r"(utm_\w+|spm|spm_id_from|scm|fbclid|gclid|isappinstalled|share_token|clickfrom)=", re.I)
_LEFTOVER_ENTITY = re.compile(r"(?<=[?&])(?:amp(?:;|%3B)|#0?38;)+", re.I)
_PARAMETER = r"[\w.-]+=[\w.-]*"
_PAGE = r"https?://(?:[a-z0-9-]{1,63}\.)+[a-z]{2,63}(?=/)(?:/[\w-][\w.-]*)*/?"
_PLAIN = re.compile(rf"({_PAGE})(?:\?({_PARAMETER}(?:&{_PARAMETER})*))?", re.ASCII)
"""Most addresses have nothing to escape, lower or resolve. They skip the full parser, which takes ten times as long."""
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def canonical_url(url: str) -> str:
    """Return the one spelling of an address, without tracking parameters.

    Text that is no web address is only trimmed.
    """
    url = without_entities(url.strip())
    if plain := _PLAIN.fullmatch(url):
        pairs = sorted(plain[2].split("&"), key=lambda pair: pair.split("=")) if plain[2] else []
        return f"{plain[1]}?{query}" if (query := _without_tracking(pairs)) else plain[1]
    if not host_of(url):
        return url
    from w3lib.url import canonicalize_url  # It loads urllib's HTTP client, which most commands do not need.

    try:
        scheme, place, path, query, fragment = urlsplit(canonicalize_url(url, keep_fragments=True))
    except ValueError:
        return url
    query = _without_tracking(query.split("&"))
    route = fragment if fragment.startswith(("/", "!")) else ""  # A single-page site names its articles there.
    return urlunsplit((scheme, place.removesuffix(_DEFAULT_PORTS[scheme]), path, query, route))


def _without_tracking(pairs: Iterable[str]) -> str:
    return "&".join(pair for pair in pairs if not _TRACKING.match(pair))


def without_entities(url: str) -> str:
    """Undo the `&amp;` that feeds and exports leave between an address's parameters."""
    return _LEFTOVER_ENTITY.sub("", url)


def host_of(url: str) -> str:
    """Return the host of an http or https URL, or "" for anything else."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    # Browsers and URL parsers disagree on where such a host ends.
    is_ambiguous = "\\" in parts.netloc or "@" in parts.netloc
    return (parts.hostname or "") if parts.scheme in _DEFAULT_PORTS and not is_ambiguous else ""


def match_host(host: str, patterns: Iterable[str]) -> str | None:
    """Return the pattern that names a host most closely. `*.example.com` stands for every host under example.com."""
    matching = (p for p in patterns if host and (p == host or (p.startswith("*") and host.endswith(p[1:]))))
    return max(matching, key=lambda pattern: len(pattern.lstrip("*")), default=None)
