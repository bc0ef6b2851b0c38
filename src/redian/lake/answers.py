"""The writer's answers, in a folder for each period's first day. They cost money, and nothing can make them again."""

import pyarrow as pa

from redian.lake.records import INSTANT
from redian.lake.store import Table

LINE, REPEAT, MENTION = "line", "repeat", "mention"
"""What the writer can be asked for."""

ANSWERS = Table(
    "answers",
    pa.schema(
        {
            "answered_at": INSTANT,
            "question": pa.string(),  # A digest of all that was asked.
            "asked_for": pa.string(),
            "first_day": pa.date32(),
            "days": pa.int32(),  # The period's length.
            "view": pa.string(),  # The filter or the watchlist. It is empty for the overall ranking.
            # The articles that the question was made from, as they then were. The first is the one that it is about.
            "article_ids": pa.list_(pa.string()),
            "content_hashes": pa.list_(pa.string()),
            "model": pa.string(),
            "answer": pa.string(),  # JSON that has passed the check. It is null after a refusal that would come again.
        }
    ),
    is_in_batches=True,
)
