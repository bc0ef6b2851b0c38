"""Digests of inputs and outputs, by which a build knows what is stale."""

import hashlib
import json

import pyarrow as pa


def digest(*values: object) -> str:
    """Of plain values. Anything that JSON lacks, such as a date or a settings section, counts by its `str`."""
    return hashlib.sha256(json.dumps(values, default=str, sort_keys=True).encode()).hexdigest()[:32]


def table_digest(rows: pa.Table) -> str:
    """Of a table's content, however it is chunked."""
    hashed = hashlib.sha256()
    for batch in rows.combine_chunks().to_batches():
        hashed.update(batch.serialize())
    return hashed.hexdigest()[:32]
