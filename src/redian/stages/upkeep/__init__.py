"""The only code that rewrites ingested batches: takedowns, and the expiry of old pages."""
