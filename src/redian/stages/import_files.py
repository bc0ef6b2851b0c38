"""Import: a file's rows become one immutable batch of records."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from redian.crawl.urls import canonical_url, host_of
from redian.home import Home
from redian.ids import article_id
from redian.lake.records import IMPORTS, record_table


def import_file(home: Home, path: Path) -> int:
    import pandas as pd

    readers = {".parquet": pd.read_parquet, ".csv": pd.read_csv, ".jsonl": lambda p: pd.read_json(p, lines=True)}
    frame = readers[path.suffix](path).astype(object)
    now = datetime.now(UTC)
    rows = frame.where(frame.notna(), None).to_dict("records")
    records = [_record(row, home.settings.timezone) | {"received_at": now} for row in rows]
    home.lake.write(IMPORTS, hashlib.sha256(path.read_bytes()).hexdigest()[:32], record_table(records))
    return len(records)


def _record(row: dict[str, Any], zone: ZoneInfo) -> dict[str, Any]:
    url = row.get("url") and canonical_url(row["url"])
    source = row.get("source") or host_of(url or "") or "import"
    given = row.get("id") and str(row["id"])
    instant = datetime.fromisoformat(str(row["published_at"]))
    return {
        "article_id": article_id(url, source, given, f"{row['title']}\n{row['text']}\n{instant}"),
        "external_id": given,
        "url": url,
        "source": source,
        "channel": row.get("channel"),
        "title": row["title"].strip(),
        "text": row["text"].strip(),
        "published_at": instant if instant.tzinfo else instant.replace(tzinfo=zone),
        "date_origin": "import",
        "extractor": "import",
    }
