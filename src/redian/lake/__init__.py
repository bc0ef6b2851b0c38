"""The Parquet lake: schemas, partitions, digests and locks."""
