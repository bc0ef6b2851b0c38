"""Daily and weekly hot topics from Chinese news.

Read what a home has published with `redian.open`:

    news = redian.open("data")
    news.hot(day="2026-06-16")
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from redian.reads.news import News

__all__ = ["open"]


def open(home: str | os.PathLike[str] | None = None) -> News:
    """Open the latest edition of a home: a folder or `s3://BUCKET/PREFIX`, by default `$REDIAN_HOME` or `./data`."""
    # These are imported here, because every Airflow task and every command imports this package first.
    from redian.home import Home
    from redian.reads.news import News

    return News(Home(os.fspath(home or os.environ.get("REDIAN_HOME") or "data")))
