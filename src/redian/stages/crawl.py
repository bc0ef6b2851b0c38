"""What released DAGs import from here; the code is in `redian.ingest.crawl`."""

from redian.ingest.crawl import crawl_source, rule_named, rules_of, source_names

__all__ = ["crawl_source", "rule_named", "rules_of", "source_names"]
