"""The files of the published tables.

The large tables have a file per week. A new day touches its own week, and the weeks in which the stories that it
continued had their last articles, so the cost of publishing does not grow with history.
"""

from collections.abc import Iterator

from redian.publish.declaring import Shard
from redian.publish.edition import Edition
from redian.publish.published import TABLES

__all__ = ["Edition", "Shard", "shards"]


def shards(edition: Edition) -> Iterator[Shard]:
    for table in TABLES:
        yield from table.files.shards(table, edition)
