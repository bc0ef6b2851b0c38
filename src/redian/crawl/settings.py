"""The `crawl` section of the settings."""

from redian.yaml_files import Section


class CrawlSettings(Section):
    sources: tuple[str, ...] | None = None
    """The sources to crawl; by default every rule."""
