"""The published tables about the pipeline itself: how complete each day is, and what did not become an article."""

import json

import pyarrow as pa

from redian.lake import corrections, writer_requests
from redian.lake import tables as lake
from redian.lake.index import read_index
from redian.lake.records import INSTANT
from redian.stages.publish.declaring import COUNT, COUNTS, DAY, FLAG, NUMBER, TEXT, Published, Whole, published_table
from redian.stages.publish.edition import Edition

DAYS: Published = published_table(
    "days",
    "One row per day that has articles or was crawled for.",
    Whole(lambda edition: DAYS.from_rows(edition.coverage.days.values())),
    day=(DAY, "The day."),
    status=(TEXT, "ok, partial, sources absent, sources failed (most of them did) or check failed."),
    is_partial=(FLAG, "A usual source has not been crawled since the day's end, or its imports all came before."),
    article_count=COUNTS["article_count"],
    sources_ok=(COUNT, "Sources that were crawled for the day and answered."),
    sources_failed=(COUNT, "Sources that were crawled for the day and failed."),
    findings=(TEXT, "What the data checks found wrong, if anything."),
    absent_sources=(TEXT, "The usual imported sites that it lacks, separated by a comma and a space."),
)


SOURCE_HEALTH: Published = published_table(
    "source_health",
    "One row per source and day that it was crawled for.",
    Whole(lambda edition: SOURCE_HEALTH.conform(SOURCE_HEALTH.widen(edition.coverage.source_health))),
    source=(TEXT, "The source's name, which is that of its rule file."),
    day=(DAY, "The day that the crawls were for."),
    status=(
        TEXT,
        "ok; no history, forbidden or slow; a failure: no links, unavailable, failed; "
        "or drift: many rejects, many fallbacks, bad fields, low volume.",
    ),
    links_found=(COUNT, "Article links in the lists, in the day's crawl that found most."),
    fetched=(COUNT, "Links whose page was stored. Each link counts on the earliest day it was crawled for."),
    extracted_by_rule=(COUNT, "Articles that one of the rule's layouts matched."),
    extracted_by_fallback=(COUNT, "Articles that needed the generic extractor."),
    rejected=(COUNT, "Links that ended as a reject, at the crawl or at extraction."),
    usual_articles=(NUMBER, "The median number of articles on the source's working days of the 14 before."),
    message=(TEXT, "What went wrong in the crawl or with the rule, if anything."),
)


REJECTS = published_table(
    "rejects",
    "One row per discovered URL or imported row that did not become an article.",
    Whole(
        lambda edition: edition.build.lake.read(lake.REJECTS, lake.WHOLE),
        lambda edition: edition.build.output(lake.REJECTS, lake.WHOLE),
    ),
    article_id=(TEXT, "The id that it would have had."),
    url=(TEXT, "The canonical URL, if there is one."),
    location=(TEXT, "For an imported row, its file and row number."),
    source=(TEXT, "The site, if known."),
    crawl_day=(DAY, "The day that the crawl was for; null for an import."),
    stage=(TEXT, "Where it was rejected: crawl, extract, import or catalog."),
    reason=(TEXT, "Why."),
    same_page_as=(TEXT, "For another address of an article's page, that article's id."),
)


ARTICLE_VERSIONS = published_table(
    "article_versions",
    "One row per version of an article that a revision has replaced.",
    Whole(
        lambda edition: edition.build.lake.read(lake.VERSIONS, lake.WHOLE),
        lambda edition: edition.build.output(lake.VERSIONS, lake.WHOLE),
    ),
    article_id=(TEXT, "The article as it now stands; joins to articles."),
    version_id=(TEXT, "An id for the article at that time of publication. Commands and corrections accept it."),
    title=(TEXT, "The title that this version had."),
    published_at=(INSTANT, "The time of publication that this version gave."),
    text=(TEXT, "The text that this version had, a paragraph a line."),
)


WRITER_REQUESTS = published_table(
    "writer_requests",
    "One row per request to the writer.",
    Whole(
        lambda edition: read_index(edition.build.lake, writer_requests.WRITER_REQUESTS).drop_columns("batch"),
        lambda edition: edition.build.lake.versions(writer_requests.WRITER_REQUESTS),
    ),
    asked_at=(INSTANT, "When it was sent."),
    asked_for=(TEXT, "line, repeat or mention."),
    first_day=(DAY, "The first day of the period that it was about."),
    days=(COUNT, "That period's length."),
    view=(TEXT, "The filter or the watchlist; empty for the overall ranking."),
    subject_id=(TEXT, "The story as it then was, or for a mention the article."),
    model=(TEXT, "The model that was asked."),
    outcome=(
        TEXT,
        "answered; a wrong answer: failed check, bad JSON, cut off; none: moderated, empty, timed out, rate limited, "
        "server error, rejected, no JSON mode; or a failure: wrong key, no credit, wrong model, wrong address.",
    ),
    http_status=(COUNT, "The reply's status; null if there was no whole reply."),
    characters=(COUNT, "The length of what was sent."),
    tokens=(COUNT, "As the service counted them, or one for each character if it may have charged without saying."),
    seconds=(NUMBER, "How long the reply took."),
)


def _corrections(edition: Edition) -> pa.Table:
    rows = corrections.listed(edition.corrections.batches, edition.build.settings.publish.texts)
    return CORRECTIONS.from_rows(
        row | {"correction": json.dumps(row["correction"], ensure_ascii=False)} for row in rows
    )


CORRECTIONS: Published = published_table(
    "corrections",
    "One row per correction that was made at the desk, undone or not. Those of corrections.yaml are not in it.",
    Whole(_corrections),
    correction_id=(COUNT, "It rises with each correction and each undo."),
    made_at=(INSTANT, "When it was made."),
    made_by=(TEXT, "The editor's name in Airflow."),
    why=(TEXT, "The reason that the editor gave; it may be empty."),
    action=(TEXT, "Its key in corrections.yaml, such as edit, pin or merge."),
    correction=(TEXT, "That key with its lines, as JSON."),
    story_id=(TEXT, "The first story that it touched, by its id at that time. Commands still accept it."),
    undone_at=(INSTANT, "When it was undone; null if it stands."),
    undone_by=(TEXT, "Who undid it."),
    undone_why=(TEXT, "The reason for that."),
)
