"""Which hosts are one site, and which addresses are one page."""

import re
from functools import cache, lru_cache
from urllib.parse import parse_qsl, urlsplit, urlunsplit

from publicsuffixlist import PublicSuffixList

from redian.core.ids import article_id
from redian.core.urls import canonical_url, host_of

_HOST = re.compile(r"(?:[a-z0-9_-]+\.)+[a-z]{2,}", re.IGNORECASE)
_SHARING = re.compile(
    r"(?:shar\w+|\w+_share\w*|\w+_from|wfr|wxshare\w*|spss|spsnuid|scene|subscene|srcid|mpshare|chksm|exportkey"
    r"|pass_ticket|clicktime|enterid|sessionid|ivk_sa|refer|referer|referrer)=.*"
    r"|(?:from|fr|for|ref|source|src)=[a-z][a-z_.-]*",  # With digits, one of these may be the article's number.
    re.IGNORECASE,
)
_TARGETS = ("url", "u", "q", "target", "to", "link", "goto", "redirect", "redirect_url")


@lru_cache(maxsize=2**14)
def site_of(source: str) -> str:
    """Return the domain that a host's owner registered, as sohu.com for m.sohu.com. Any other name stays as it is."""
    if not _HOST.fullmatch(source):
        return source
    return _suffixes().privatesuffix(source, accept_unknown=source.islower()) or source


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList()  # The copy inside the package; nothing is downloaded.


def page_key(url: str) -> str:
    """Return the id of the plainest address of a canonical URL's page: https, not shared, and not behind a
    redirector.
    """
    if "?" in url:
        targets = (value for name, value in parse_qsl(urlsplit(url).query) if name in _TARGETS and host_of(value))
        parts = urlsplit(canonical_url(next(targets, url)))
        query = "&".join(pair for pair in parts.query.split("&") if not _SHARING.fullmatch(pair))
        url = urlunsplit(parts._replace(query=query))
    return article_id(f"https{url[4:]}" if url.startswith("http:") else url)
