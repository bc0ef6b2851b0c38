"""The published tables and what their columns mean. Users' queries rely on them: columns are only ever added."""

from dataclasses import dataclass

import pyarrow as pa

from redian.lake.records import INSTANT
from redian.lake.store import Table

Column = tuple[pa.DataType, str]

_TEXT, _COUNT, _DAY, _FLAG, _NUMBER = pa.string(), pa.int32(), pa.date32(), pa.bool_(), pa.float64()


@dataclass(frozen=True)
class Published(Table):
    """Each field's metadata holds its `comment`."""

    comment: str
    day_column: str | None = None
    """The table is written a week at a time, by this column. Without one it is written whole."""


def published_table(name: str, comment: str, day_column: str | None = None, /, **columns: Column) -> Published:
    fields = [pa.field(column, kind, metadata={"comment": text}) for column, (kind, text) in columns.items()]
    return Published(name, pa.schema(fields), comment, day_column)


_ARTICLE_ID = (_TEXT, "The article; joins to articles.")
_ARTICLE_DAY = (_DAY, "The day of publication, in the configured zone.")
_STORY_ID = (_TEXT, "The story's current id; joins to stories.")
_KEYWORDS = (_TEXT, "Up to six words, most telling first, separated by a comma and a space.")
_COUNTS = {
    "article_count": (_COUNT, "Articles, reprints included."),
    "original_count": (_COUNT, "Articles that are not reprints."),
    "source_count": (_COUNT, "Distinct sources."),
}

ARTICLES = published_table(
    "articles",
    "One row per article, reprints included. The text stays in the lake.",
    "day",
    article_id=(_TEXT, "A hash of the canonical URL, else of the source and the given id, else of the content."),
    external_id=(_TEXT, "The id that an imported row had."),
    day=_ARTICLE_DAY,
    url=(_TEXT, "The canonical URL, if there is one."),
    source=(_TEXT, "The site that carried it."),
    channel=(_TEXT, "The site's own section."),
    category=(_TEXT, "The subject: from the channel, else from the trained classifiers, else null."),
    title=(_TEXT, "As written, without the site's name."),
    published_at=(INSTANT, "The time of publication."),
    date_origin=(_TEXT, "Where that time was found, such as rule, meta, list, crawl day or import."),
    credited_source=(_TEXT, "Whom the page credits (来源)."),
    author=(_TEXT, "The author that the page names."),
    trail=(_TEXT, "The page's navigation trail, joined by ' > '."),
    image_url=(_TEXT, "The page's main image."),
    extractor=(_TEXT, "What gave the text: rule, generic or import."),
    simhash=(pa.uint64(), "A 64-bit SimHash of the text's weighted keywords."),
    duplicate_group_id=(_TEXT, "The article_id of the original, which is the earliest copy of this text."),
    is_reprint=(_FLAG, "An earlier article has the same text."),
    overlap=(_NUMBER, "For a reprint, the share of the shorter text that it and its original have in common."),
    event_id=(_TEXT, "The article's event; joins to events."),
    story_id=_STORY_ID,
)

ARTICLE_KEYWORDS = published_table(
    "article_keywords",
    "One row per article and keyword, up to ten an article.",
    "day",
    article_id=_ARTICLE_ID,
    day=_ARTICLE_DAY,
    keyword=(_TEXT, "A word, in simplified characters."),
    weight=(pa.float32(), "The word's weight in the article's vector, from 0 to 1."),
)

REPLIES = published_table(
    "replies",
    "One row per reader's reply on an article's page.",
    "day",
    article_id=_ARTICLE_ID,
    day=_ARTICLE_DAY,
    position=(_COUNT, "The reply's place on the page, from 1."),
    author=(_TEXT, "The name shown with it."),
    text=(_TEXT, "What it says."),
)

EVENTS = published_table(
    "events",
    "One row per event: one day's articles on one happening.",
    "day",
    event_id=(_TEXT, "The id of its earliest article."),
    story_id=_STORY_ID,
    day=(_DAY, "The event's day."),
    first_day=(_DAY, "The same as day, for queries that serve stories too."),
    last_day=(_DAY, "The same as day, for queries that serve stories too."),
    headline=(_TEXT, "The title of a central article."),
    keywords=_KEYWORDS,
    **_COUNTS,
)

STORIES = published_table(
    "stories",
    "One row per story: events joined across days.",
    "last_day",
    story_id=(_TEXT, "The id of its earliest article."),
    headline=(_TEXT, "A central title from its busiest day, unless a correction renames it."),
    keywords=_KEYWORDS,
    category=(_TEXT, "The commonest category among its articles in the week of its last day."),
    first_day=(_DAY, "The day of its earliest article."),
    last_day=(_DAY, "The day of its latest article."),
    event_count=(_COUNT, "Events."),
    **_COUNTS,
    is_hidden=(_FLAG, "A correction keeps it out of the rankings."),
)

_RANKING = {
    "rank": (_COUNT, "From 1, by heat."),
    "story_id": (_TEXT, "The story's current id. After a merge, two past ranks may have the same one."),
    "headline": (_TEXT, "A central title from the period, unless a correction renames the story."),
    "keywords": _KEYWORDS,
    "category": (_TEXT, "The commonest category among the story's articles in the period."),
    "heat": (_NUMBER, "Up to 5 points from each source; a reprint counts half, and a routine story keeps a fifth."),
    **_COUNTS,
    "trend": (_TEXT, "new; or rising, continuing or fading, by its share of all articles against the period before."),
    "is_routine": (_FLAG, "A series such as market closes, weather or lottery results."),
    "is_partial": (_FLAG, "The period is not complete, so the ranking may still change."),
    "status": (_TEXT, "As in days; for a week, the worst of its days. Unless ok or partial, distrust the ranking."),
}
HOT_DAILY = published_table(
    "hot_daily", "One row per day and rank, as stories stood on that day.", "day", day=(_DAY, "The day."), **_RANKING
)
HOT_WEEKLY = published_table(
    "hot_weekly",
    "One row per ISO week and rank, as stories stood at the week's end.",
    "week_start",
    week_start=(_DAY, "The week's Monday."),
    **_RANKING,
)

STORY_ALIASES = published_table(
    "story_aliases",
    "One row per story id that merged into an older story.",
    alias_id=(_TEXT, "The id that merged away."),
    story_id=_STORY_ID,
    merged_on=(_DAY, "The day whose news joined the two."),
)

DAYS = published_table(
    "days",
    "One row per day that has articles or was crawled for.",
    day=(_DAY, "The day."),
    status=(_TEXT, "ok, partial, sources failed (most of them did) or check failed."),
    is_partial=(_FLAG, "No crawl for the day has finished after its end. A day that was only imported is complete."),
    article_count=_COUNTS["article_count"],
    sources_ok=(_COUNT, "Sources that were crawled for the day and answered."),
    sources_failed=(_COUNT, "Sources that were crawled for the day and failed."),
    findings=(_TEXT, "What the data checks found wrong, if anything."),
)

IDF = published_table(
    "idf",
    "One row per word of the IDF window, as of the latest day.",
    term=(_TEXT, "A word, in simplified characters."),
    document_frequency=(pa.int64(), "Articles in the window that hold it."),
    idf=(pa.float32(), "log(N / (df + 1)), blended with the prior."),
)

REJECTS = published_table(
    "rejects",
    "One row per discovered URL or imported row that did not become an article.",
    article_id=(_TEXT, "The id that it would have had."),
    url=(_TEXT, "The canonical URL, if there is one."),
    location=(_TEXT, "For an imported row, its file and row number."),
    source=(_TEXT, "The site, if known."),
    crawl_day=(_DAY, "The day that the crawl was for; null for an import."),
    stage=(_TEXT, "Where it was rejected: crawl, extract or import."),
    reason=(_TEXT, "Why."),
)

SOURCE_HEALTH = published_table(
    "source_health",
    "One row per source and day that it was crawled for.",
    source=(_TEXT, "The source's name, which is that of its rule file."),
    day=(_DAY, "The day that the crawls were for."),
    status=(
        _TEXT,
        "ok; no history; a failure: no links, unavailable, failed; or drift: many rejects, many fallbacks, low volume.",
    ),
    links_found=(_COUNT, "Article links in the lists, in the day's crawl that found most."),
    fetched=(_COUNT, "Links whose page was stored. Each link counts on the earliest day it was crawled for."),
    extracted_by_rule=(_COUNT, "Articles that one of the rule's layouts matched."),
    extracted_by_fallback=(_COUNT, "Articles that needed the generic extractor."),
    rejected=(_COUNT, "Links that ended as a reject, at the crawl or at extraction."),
    usual_articles=(_NUMBER, "The median number of articles on the source's working days of the 14 before."),
    message=(_TEXT, "What went wrong in the crawl, if anything."),
)

TABLES = (
    HOT_DAILY,
    HOT_WEEKLY,
    STORIES,
    EVENTS,
    ARTICLES,
    ARTICLE_KEYWORDS,
    REPLIES,
    STORY_ALIASES,
    IDF,
    DAYS,
    SOURCE_HEALTH,
    REJECTS,
)
