"""The derived tables. Those kept by day hold no `day` column: it is in the folder's name.

Tables with a row per article keep the order of `articles`, earliest first, so their rows line up.
"""

import pyarrow as pa

from redian.lake.records import ARTICLE, INSTANT
from redian.lake.store import Table

WHOLE = "all"
"""The name of a table's only partition."""

_TEXT = pa.string()
_TEXTS = pa.list_(pa.string())
_WEIGHTS = pa.list_(pa.float32())
_COUNT = pa.int32()
_DAY = pa.date32()


def _table(name: str, /, **columns: pa.DataType) -> Table:
    return Table(name, pa.schema(columns))


CATALOG = _table(
    "catalog",
    batch=_TEXT,
    row=_COUNT,
    article_id=_TEXT,
    content_hash=_TEXT,
    received_at=INSTANT,
    day=_DAY,
    crawl_day=_DAY,
    source=_TEXT,
    extractor=_TEXT,
    reject_stage=_TEXT,
    reject_reason=_TEXT,
    reject_url=_TEXT,
    reject_location=_TEXT,
    page_key=_TEXT,
    is_current=pa.bool_(),
    same_page_as=_TEXT,
)
"""Where every record of every batch is, and which is the current outcome of its article."""

CATALOG_BATCHES = _table("catalog_batches", batch=_TEXT, digest=_TEXT)
"""The batches that the catalog has read."""

REJECTS = _table(
    "rejects",
    article_id=_TEXT,
    url=_TEXT,
    location=_TEXT,
    source=_TEXT,
    crawl_day=_DAY,
    stage=_TEXT,
    reason=_TEXT,
    same_page_as=_TEXT,
)
"""The catalog's current outcomes that are not articles."""

CATALOG_DAYS = _table("catalog_days", day=_DAY, digest=_TEXT, is_crawled=pa.bool_())
"""A digest of each day's current articles."""

ARTICLES = Table("articles", ARTICLE.append(pa.field("site", _TEXT)))

VOCABULARY = _table("vocabulary", term=_TEXT, document_frequency=_COUNT)
"""A day's terms in order. A term's id on that day is its row here."""

TERMS = _table("terms", article_id=_TEXT, term_ids=pa.list_(pa.int32()), weights=_WEIGHTS)

FINGERPRINTS = _table("fingerprints", article_id=_TEXT, simhash=pa.uint64(), minhash=pa.list_(pa.uint32()))

IDF = _table("idf", term=_TEXT, idf=pa.float32())
"""Lines up with the day's vocabulary."""

DUPLICATES = _table("duplicates", article_id=_TEXT, duplicate_group_id=_TEXT, original_day=_DAY, overlap=pa.float32())

EVENTS = _table(
    "events", event_id=_TEXT, headline=_TEXT, keywords=_TEXT, article_count=_COUNT, terms=_TEXTS, weights=_WEIGHTS
)
"""Earliest first, each with the mean of its articles' vectors."""

EVENT_ARTICLES = _table("event_articles", article_id=_TEXT, event_id=_TEXT, keywords=_TEXTS, weights=_WEIGHTS)

STORIES = _table(
    "stories",
    story_id=_TEXT,
    first_day=_DAY,
    first_published_at=INSTANT,
    day_headline=_TEXT,
    day_article_count=_COUNT,
    headline=_TEXT,
    peak_article_count=_COUNT,
    keywords=_TEXT,
    article_count=_COUNT,
    original_count=_COUNT,
    event_count=_COUNT,
    sources=_TEXTS,
    terms=_TEXTS,
    weights=_WEIGHTS,
)
"""The stories that had an article that day, as they stood at its end. A lone article's vector stays in `events`."""

STORY_LINKS = _table("story_links", earlier_id=_TEXT, first_day=_DAY, last_day=_DAY, story_id=_TEXT)
"""The earlier stories that went on that day, under their own id or merged into an older one's."""

PLACEMENTS = _table("placements", article_id=_TEXT, source=_TEXT, is_reprint=pa.bool_(), event_id=_TEXT, story_id=_TEXT)
"""Each article's event, and its story as of that day."""

_RANKING = {
    "rank": _COUNT,
    "story_id": _TEXT,
    "headline": _TEXT,
    "keywords": _TEXT,
    "heat": pa.float64(),
    "article_count": _COUNT,
    "original_count": _COUNT,
    "source_count": _COUNT,
    "trend": _TEXT,
    "is_routine": pa.bool_(),
    "event_ids": _TEXTS,
}
HOT_DAILY = _table("hot_daily", **_RANKING)
HOT_WEEKLY = _table("hot_weekly", **_RANKING)
"""Kept under each week's Monday."""

CATEGORIES = _table("categories", article_id=_TEXT, category=_TEXT)

FINDINGS = _table("findings", check=_TEXT, fails=pa.bool_(), message=_TEXT)
"""What the data checks found wrong with a day."""

PUBLICATION = _table("publication", file=_TEXT, digest=_TEXT)
"""What the published database was loaded from."""
