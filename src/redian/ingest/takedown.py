"""Taking articles down: the one time that an ingested batch is rewritten."""

import pyarrow as pa
import pyarrow.compute as pc

from redian.corrections import load_corrections
from redian.engine.stage import Build
from redian.ingest.retention import purge_pages
from redian.lake.crawls import TAKEN_DOWN
from redian.lake.records import IMPORTS
from redian.lake.tables import CATALOG, WHOLE
from redian.stages.catalog import locate

_KEPT = ("article_id", "external_id", "url", "source", "received_at", "content_hash")


def purge(build: Build) -> bool:
    """Turn every version of the articles that the corrections name into a reject. False if none was left to turn."""
    ids = load_corrections(build.home.corrections_file).take_down
    if not ids:
        return False
    catalog = build.lake.read(CATALOG, WHOLE, ["batch", "article_id", "reject_reason"])
    named = pc.field("article_id").isin(ids)
    left = catalog.filter(named & ~pc.field("reject_reason").isin([TAKEN_DOWN]))
    batches = {locate(batch) for batch in left["batch"].to_pylist()}
    if any(table != IMPORTS for table, _ in batches):
        purge_pages(build.lake, ids)
    for name in (name for table, name in batches if table == IMPORTS):
        records = build.lake.read(IMPORTS, name)
        marks = {"reject_stage": "import", "reject_reason": TAKEN_DOWN}
        rejects = IMPORTS.from_rows(row | marks for row in records.filter(named).select(_KEPT).to_pylist())
        build.lake.write(IMPORTS, name, pa.concat_tables([IMPORTS.conform(records.filter(~named)), rejects]))
    return bool(batches)
