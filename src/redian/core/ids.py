"""Article ids. Groups, events and stories take the id of their earliest article."""

import hashlib


def article_id(url: str | None, source: str | None = None, given: str | None = None, content: str = "") -> str:
    """A hash of the canonical URL, else of the source and the given id, else of the content."""
    if url:
        return short_hash("url", url)
    if given:
        return short_hash("id", source or "", given)
    return short_hash("content", source or "", content)


def short_hash(*parts: str) -> str:
    """Sixteen hex digits."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
