"""The published tables about single articles."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from redian.lake import tables as lake
from redian.lake.records import INSTANT
from redian.stages.analysis import idf
from redian.stages.analysis.home_files import load_outlets
from redian.stages.engine.daily import Inputs, on
from redian.stages.engine.libraries import versions_of
from redian.stages.publish.declaring import (
    ARTICLE_DAY,
    ARTICLE_ID,
    COUNT,
    FLAG,
    NUMBER,
    STORY_ID,
    TEXT,
    ByDay,
    Weekly,
    Whole,
    published_table,
)
from redian.stages.publish.edition import Edition, Weeks
from redian.stages.publish.tables.outlets import OUTLET_CLASS


def _articles(weeks: Weeks, inputs: Inputs) -> pa.Table:
    stored = [name for name in lake.ARTICLES.schema.names if name in ARTICLES.schema.names]
    columns = {
        lake.ARTICLES: stored,
        lake.FINGERPRINTS: ["simhash"],
        lake.DUPLICATES: ["duplicate_group_id", "overlap"],
        lake.PLACEMENTS: ["is_reprint", "event_id", "story_id"],
        lake.CATEGORIES: ["category", "scope"],
        lake.KINDS: ["kind"],
    }
    rows = inputs.lined_up(columns, weeks.days).rename_columns({"kind": "genre"})
    outlets, sources = inputs.once(load_outlets), rows["source"].unique()
    classes = pa.array([outlets.of(source).outlet_class for source in sources.to_pylist()], TEXT)
    speakers = pa.array(weeks.edition.build.settings.lines.speakers, TEXT)
    rows = rows.append_column("outlet_class", classes.take(pc.index_in(rows["source"], sources)))
    rows = rows.append_column("may_speak", pc.is_in(rows["outlet_class"], speakers))
    return rows.drop_columns("overlap").append_column("overlap", pc.round(rows["overlap"].cast(pa.float64()), 3))


ARTICLES = published_table(
    "articles",
    "One row per article, reprints included. The text is in article_texts.",
    Weekly(
        "day",
        _articles,
        reads=lambda weeks: on(
            weeks.days, lake.ARTICLES, lake.FINGERPRINTS, lake.DUPLICATES, lake.PLACEMENTS, lake.CATEGORIES, lake.KINDS
        ),
        more=lambda weeks: weeks.edition.house,
    ),
    article_id=(TEXT, "A hash of the canonical URL, else of the source and the given id, else of the content."),
    external_id=(TEXT, "The id that an imported row had."),
    day=ARTICLE_DAY,
    url=(TEXT, "The canonical URL, if there is one."),
    source=(TEXT, "The site that carried it."),
    channel=(TEXT, "The site's own section."),
    category=(TEXT, "The kind of news: from the channel, else from your trained classifiers, else the bundled one."),
    title=(TEXT, "As written, without the site's name."),
    published_at=(INSTANT, "The time of publication."),
    date_origin=(TEXT, "Where that time was found, such as rule, meta, list, crawl day or import."),
    credited_source=(TEXT, "Whom the page credits (来源)."),
    author=(TEXT, "The author that the page names."),
    trail=(TEXT, "The page's navigation trail, joined by ' > '."),
    image_url=(TEXT, "The page's main image."),
    extractor=(TEXT, "What gave the text: rule, generic or import."),
    simhash=(pa.uint64(), "A 64-bit SimHash of the text's weighted keywords."),
    duplicate_group_id=(TEXT, "The article_id of the original, which is the earliest copy of this text."),
    is_reprint=(FLAG, "An earlier article has the same text."),
    overlap=(NUMBER, "For a reprint, the share of the shorter text that it and its original have in common."),
    event_id=(TEXT, "The article's event; joins to events."),
    story_id=STORY_ID,
    time_is_known=(FLAG, "False if only the day was given. Such an article counts as the latest of its day."),
    site=(TEXT, "What heat and source_count count: the source or, if that is a host, its registered domain."),
    genre=(TEXT, "Its kind, as in article_kinds. A column called kind would clash with that of article_names."),
    scope=(TEXT, "world if its channel says so or a place of its news is abroad; domestic; or null with no place."),
    outlet_class=OUTLET_CLASS,
    may_speak=(FLAG, "Its class is in the setting lines.speakers, so it may give a line its words and its link."),
)

ARTICLE_KINDS = published_table(
    "article_kinds",
    "One row per article, with what kind of piece it is.",
    Weekly("day", lambda weeks, inputs: inputs.read_days(lake.KINDS), lambda weeks: on(weeks.days, lake.KINDS)),
    article_id=ARTICLE_ID,
    day=ARTICLE_DAY,
    kind=(TEXT, "news; series, such as market ticks; roundup, of several stories; or junk, which is never ranked."),
)

ARTICLE_TEXTS = replace(
    published_table(
        "article_texts",
        "One row per article. It is only Parquet, unless the setting publish.texts_in_database is on.",
        ByDay(lake.TEXTS, ["article_id", "text"]),
        article_id=ARTICLE_ID,
        day=ARTICLE_DAY,
        text=(TEXT, "As written, a paragraph a line."),
    ),
    in_database=lambda settings: settings.publish.texts_in_database,
)


def _keywords(weeks: Weeks, inputs: Inputs) -> pa.Table:
    return inputs.query("publish/article_keywords", articles=inputs.read_days(lake.EVENT_ARTICLES))


ARTICLE_KEYWORDS = published_table(
    "article_keywords",
    "One row per article and keyword, up to ten an article.",
    Weekly("day", _keywords, lambda weeks: on(weeks.days, lake.EVENT_ARTICLES), ["publish/article_keywords"]),
    article_id=ARTICLE_ID,
    day=ARTICLE_DAY,
    keyword=(TEXT, "A whole word, in simplified characters."),
    weight=(pa.float32(), "The word's weight among the article's keywords, from 0 to 1."),
)


def _replies(weeks: Weeks, inputs: Inputs) -> pa.Table:
    return inputs.query("publish/replies", articles=inputs.read_days(lake.ARTICLES, "article_id", "replies"))


REPLIES = published_table(
    "replies",
    "One row per reader's reply on an article's page.",
    Weekly("day", _replies, lambda weeks: on(weeks.days, lake.ARTICLES), ["publish/replies"]),
    article_id=ARTICLE_ID,
    day=ARTICLE_DAY,
    position=(COUNT, "The reply's place on the page, from 1."),
    author=(TEXT, "The name shown with it."),
    text=(TEXT, "What it says."),
)


def _idf_inputs(edition: Edition) -> Inputs:
    build = edition.build
    return idf.inputs_over(build, build.window(build.days[-1], build.settings.idf.window_days) if build.days else [])


IDF = published_table(
    "idf",
    "One row per word of the IDF window, as of the latest day.",
    Whole(
        lambda edition: idf.word_idf(_idf_inputs(edition)),
        lambda edition: [
            _idf_inputs(edition).digests(),
            idf.PLAN.fixed(edition.build),
            versions_of(idf.STAGE.libraries),
        ],
    ),
    term=(TEXT, "A word, in simplified characters."),
    document_frequency=(pa.int64(), "Articles in the window that hold it."),
    idf=(pa.float32(), "log(N / (df + 1)), blended with the prior."),
)
