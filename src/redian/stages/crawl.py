"""What released DAGs import from here."""

from redian.crawl.sources import rule_named, rules_of, source_names
from redian.ingest.crawl import crawl_source

__all__ = ["crawl_source", "rule_named", "rules_of", "source_names"]
