"""The `crawl` section of the settings."""

from typing import Annotated

from pydantic import Field

from redian.yaml_files import Section


class CrawlSettings(Section):
    sources: tuple[str, ...] | None = None
    """The sources to crawl; by default every rule that has a list, except the bundled ones that are in a group."""
    groups: tuple[str, ...] = ()
    """Groups of bundled sources to crawl as well, such as `[finance, tech]`. `redian sources list` shows them."""
    user_agent: str = Field("redian/0.1 (news crawler; obeys robots.txt)", pattern=r"^[!-~][ -~]*$")
    """Sent with every request, and looked up in robots.txt. Add a way to reach you."""
    requests_per_second: float = Field(2, gt=0)
    """The most that one host gets from all crawls of this home together. A rule or a Crawl-delay may lower it."""
    connections_per_host: int = Field(2, ge=1, le=16)
    """How many requests a crawl has open to one host at once."""
    timeout_seconds: float = Field(30, gt=0)
    """The longest wait for a connection, and then for the whole response."""
    retries: int = Field(2, ge=0, le=10)
    """How often a request is repeated at once after a passing fault, such as a 503 or a reset."""
    backoff_seconds: float = Field(1, ge=0)
    """The pause before the first repeat. It doubles each time, and a longer Retry-After replaces it."""
    max_wait_seconds: float = Field(150, ge=0)
    """How long a crawl of today or yesterday waits on a slow host, before it leaves the rest to the next crawl."""
    max_attempts: int = Field(3, ge=1)
    """How many crawls try a link that keeps failing."""
    max_response_mb: float = Field(8, gt=0)
    """A response larger than this, after decompression, is refused."""
    max_age_days: int = Field(1, ge=0)
    """An article published more days than this before the crawl's day is rejected as too old."""
    keep_pages_days: int | None = Field(None, ge=1)
    """How long raw pages are kept, for extracting them again; by default for ever."""
    proxy: str | None = Field(None, pattern=r"^https?://\S+$")
    """An HTTP proxy for every request, such as `http://proxy.example:3128`."""
    host_map: dict[str, Annotated[str, Field(pattern=r"^[\w.-]+:\d+$")]] = Field({})
    """For the demo and tests: host (or `*`) to the `ADDRESS:PORT` that serves it. If set, no other is reached."""
