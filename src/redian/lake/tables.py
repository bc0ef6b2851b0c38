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
_IDS = pa.list_(pa.int32())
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
    given_id=_TEXT,  # The id that the batch holds. `article_id` differs if an earlier, unrelated article has that id.
    published_at=INSTANT,
    clock=pa.time64("us"),  # The time of day in the configured zone; null if the record gave only a day.
    missed_fields=pa.list_(_TEXT),
)
"""Where every record of every batch is, and which is the current outcome of its article."""

CATALOG_BATCHES = _table("catalog_batches", batch=_TEXT, digest=_TEXT)
"""The batches that the catalog has read."""

CATALOG_PAIRS = _table("catalog_pairs", one=_TEXT, other=_TEXT, is_revision=pa.bool_())
"""The contents with one given id that the catalog has compared, so that their texts need not be read again."""

VERSIONS = _table(
    "versions",
    article_id=_TEXT,
    version_id=_TEXT,
    content_hash=_TEXT,
    title=_TEXT,
    published_at=INSTANT,
    text=_TEXT,
)
"""The versions of articles that a revision has replaced."""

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

CATALOG_DAYS = _table(
    "catalog_days",
    day=_DAY,
    digest=_TEXT,
    is_crawled=pa.bool_(),
    stock_times=pa.list_(pa.struct({"source": _TEXT, "clock": pa.time64("us")})),
)
"""A digest of each day's current articles, and the sources that give nearly every article one time of day."""

ARTICLES = Table(
    "articles",
    pa.schema(
        [
            *(column for column in ARTICLE if column.name != "text"),
            ("site", _TEXT),
            ("has_stock_title", pa.bool_()),
            # Its content hash, marked if its title is a stock one, which a later article can make it.
            ("document_key", _TEXT),
        ]
    ),
)

TEXTS = Table("texts", pa.schema(map(ARTICLE.field, ["article_id", "title", "text"])), rows_in_group=8)
"""The lake's one derived copy of the texts. Its row groups are small, because a search wants only a few rows.

The articles cannot be stored so themselves, because each group of each column lengthens a file's footer.
"""

FINGERPRINTS = _table("fingerprints", article_id=_TEXT, simhash=pa.uint64(), minhash=pa.list_(pa.uint32()))

READINGS = _table("readings", article_id=_TEXT, title=_TEXT, sentences=_TEXTS, opening=_TEXT, party=_TEXT, kind=_TEXT)
"""Each article's plain title, first sentences of news, main party, and the kind that it seems when read alone."""

SUBJECTS = _table(
    "subjects",
    article_id=_TEXT,
    category=_TEXT,
    scope=_TEXT,
    names=pa.list_(pa.struct({"name": _TEXT, "kind": _TEXT, "is_main": pa.bool_()})),
    places=pa.list_(pa.struct({"country": _TEXT, "province": _TEXT, "city": _TEXT})),
)
"""Each article's names and places, and the bundled classifier's category."""

_KEY = pa.field("document_key", _TEXT)
_OF_A_DOCUMENT = [
    column for table in (FINGERPRINTS, READINGS, SUBJECTS) for column in table.schema if column.name != "article_id"
]
DOCUMENTS = Table("documents", pa.schema([_KEY, *_OF_A_DOCUMENT]), is_in_batches=True)
"""What was found in each article alone. The three tables above have its columns again, by day and in order."""

TERMS = Table(
    "terms",
    pa.schema([_KEY, ("term_ids", _IDS), ("weights", _WEIGHTS), ("word_ids", _IDS), ("word_weights", _WEIGHTS)]),
    is_in_batches=True,
)
"""The terms by which articles are compared, and the whole words from which keywords are chosen.

It lines up with the batch of documents of the same name. Its ids are rows of that batch of spellings.
"""

SPELLINGS = Table("spellings", pa.schema({"spelling": _TEXT}), is_in_batches=True)
"""A batch's terms as they were written, in order. Those that differ only in case are one term of the vocabulary."""

VOCABULARY = _table("vocabulary", term=_TEXT, word_class=pa.int8(), document_frequency=_COUNT)
"""A day's terms in order. A term's id on that day is its row here."""

IDF = _table("idf", term=_TEXT, idf=pa.float32())
"""Lines up with the day's vocabulary."""

DUPLICATES = _table(
    "duplicates", article_id=_TEXT, duplicate_group_id=_TEXT, original_day=_DAY, overlap=pa.float32(), template=_TEXT
)
"""`template` is the folded text of another article that has this one's wording, but another subject."""

EVENTS = _table(
    "events",
    event_id=_TEXT,
    article_count=_COUNT,
    keys=pa.list_(pa.uint64()),
    weights=_WEIGHTS,
    original_id=_TEXT,
    original_day=_DAY,
    party=_TEXT,
    title=_TEXT,
    gist=_TEXT,
    source=_TEXT,
    minute=pa.int64(),
    series=pa.float32(),
    filings=pa.float32(),
    flashes=pa.float32(),
)
"""Earliest first, each with its gist and the mean of its articles' vectors, over the keys of their terms.

An event that only reprints an earlier day's article names that original.
"""

EVENT_ARTICLES = _table(
    "event_articles", article_id=_TEXT, event_id=_TEXT, fit=pa.float32(), keywords=_TEXTS, weights=_WEIGHTS
)
"""`fit` is how central the article is: its cosine with its event."""

STORY_LINKS = _table("story_links", event_id=_TEXT, story_id=_TEXT)
"""Lines up with the day's events: the story of each before any correction."""

KINDS = _table("kinds", article_id=_TEXT, kind=_TEXT)
"""Each article's final kind, with the series that only the days before it reveal."""

FURNITURE = _table("furniture", source=_TEXT, part=_TEXT, wording=_TEXT)
"""What each source had repeated across unrelated articles by the end of a day."""

_LINE = {
    "story_id": _TEXT,
    "headline": _TEXT,
    "headline_id": _TEXT,
    "sentences": _TEXTS,
    "sentence_ids": _TEXTS,
    "support": pa.float64(),
    "family_count": _COUNT,
    "has_speaker": pa.bool_(),
    "worded_from": _TEXT,
    "keywords": _TEXT,
    "article_count": _COUNT,
}
LINES = _table("lines", **_LINE)
"""Each story of a day, worded from that day's articles.

The ids name the articles that the words are from. `worded_from` is a digest of all that the wording depends on.
"""

STORIES = _table(
    "stories",
    story_id=_TEXT,
    first_day=_DAY,
    previous_day=_DAY,
    article_count=_COUNT,
    original_count=_COUNT,
    event_count=_COUNT,
    sources=_TEXTS,
    headline=_TEXT,
    summary=_TEXT,
    keywords=_TEXT,
    headline_day=_DAY,
    headline_count=_COUNT,
)
"""The stories that had an article that day, as they stood at its end.

Each is worded by the line of its weightiest day so far, `headline_day`, on which it had `headline_count` articles.
"""

SUCCESSORS = _table("successors", article_id=_TEXT, successor_id=_TEXT)
"""A file for each taken-down article, with others of its story. It cannot be made again, since that text is gone."""

COVERED = _table("covered", correction=_TEXT, article_ids=_TEXTS, received_until=INSTANT)
"""The articles that each hide, rename and edit has applied to, of those received by then. It cannot be made again."""

PLACEMENTS = _table("placements", article_id=_TEXT, source=_TEXT, is_reprint=pa.bool_(), event_id=_TEXT, story_id=_TEXT)
"""Each article's event and story, after an editor's merges and splits."""

PLACED_EVENTS = _table(
    "placed_events",
    event_id=_TEXT,
    story_id=_TEXT,
    headline=_TEXT,
    keywords=_TEXT,
    article_count=_COUNT,
)
"""The events of `placements`, earliest first. They differ from those of `events` only where a split has parted one."""

_RANKING = {
    **_LINE,
    "rank": _COUNT,  # Null for a story that is below the top, or is junk.
    "heat": pa.float64(),
    "original_count": _COUNT,
    "source_count": _COUNT,
    "trend": _TEXT,
    "is_routine": pa.bool_(),
    "is_minor": pa.bool_(),  # Not worth a general reader's time. It is never null.
    "repeats": _TEXT,  # The story of a higher line that tells the same news, if there is one.
}
HOT_DAILY = _table("hot_daily", **_RANKING)
HOT_WEEKLY = _table("hot_weekly", **_RANKING)
"""Kept under each week's Monday."""

_WRITTEN = {
    "view": _TEXT,
    "story_id": _TEXT,
    "headline": _TEXT,
    "headline_id": _TEXT,
    "sentences": _TEXTS,
    "citations": pa.list_(_TEXTS),
    "is_minor": pa.bool_(),
    "repeats": _TEXT,
    "model": _TEXT,  # The model that last answered or refused, if that still stands.
    "instructions": _TEXT,  # A digest of those that it followed. It is null if it refused.
    "compared": _TEXTS,  # The stories of which it has been asked whether they tell the same news.
}
WRITTEN_DAILY = _table("written_daily", **_WRITTEN)
WRITTEN_WEEKLY = _table("written_weekly", **_WRITTEN)
"""What the writer's answers, as far as they still stand, make of a period's lines. A null leaves the rules' own."""

CATEGORIES = _table("categories", article_id=_TEXT, category=_TEXT, scope=_TEXT)

FINDINGS = _table("findings", check=_TEXT, fails=pa.bool_(), message=_TEXT, source=_TEXT)
"""What the data checks found wrong with a day. `source` is null unless the fault is one source's."""
