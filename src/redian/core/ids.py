"""Article ids. Groups, events and stories take the id of their earliest article."""

import hashlib
from datetime import datetime


def article_id(url: str | None, source: str | None = None, given: str | None = None, content: str = "") -> str:
    """Return an article's id.

    It is a hash of the canonical URL, else of the source and the given id, else of the content.
    """
    if url:
        return short_hash("url", url)
    if given:
        return short_hash("id", source or "", given)
    return short_hash("content", source or "", content)


def dated_id(given_id: str, published_at: datetime) -> str:
    """Return the id of an article whose given id or URL already belongs to an earlier, unrelated one."""
    return short_hash("again", given_id, str(int(published_at.timestamp())))


def short_hash(*parts: str) -> str:
    """Hash some strings to sixteen hex digits."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
