"""The published tables about the people, organisations and places of the news."""

import pyarrow as pa

from redian.lake import tables as lake
from redian.lake.tables import SUBJECTS
from redian.stages.engine.daily import Inputs, on
from redian.stages.publish.declaring import (
    ARTICLE_DAY,
    ARTICLE_ID,
    COUNT,
    DAY,
    FLAG,
    STORY_ID,
    TEXT,
    Weekly,
    published_table,
)
from redian.stages.publish.edition import Weeks

_NAME = (TEXT, "One spelling for all of a name's aliases.")
_NAME_TYPE = (TEXT, "person or organisation.")


def _unnested(column: str) -> Weekly:
    """Declare a table with a row for each entry of one of the articles' lists."""

    def make(weeks: Weeks, inputs: Inputs) -> pa.Table:
        articles = inputs.read_days(SUBJECTS, "article_id", column)
        lists = articles[column].combine_chunks()
        entries = pa.Table.from_struct_array(lists.flatten())
        owners = articles.select(["article_id", "day"]).take(lists.value_parent_indices())
        return pa.table([*owners.columns, *entries.columns], [*owners.column_names, *entries.column_names])

    return Weekly("day", make, lambda weeks: on(weeks.days, SUBJECTS))


def _counted(query: str) -> Weekly:
    """Declare a table that a query makes from the weeks' articles, each with its names and its story."""

    def make(weeks: Weeks, inputs: Inputs) -> pa.Table:
        articles = inputs.lined_up({SUBJECTS: ["names"], lake.PLACEMENTS: ["story_id"]}, weeks.days)
        return inputs.query(query, articles=articles)

    return Weekly("day", make, lambda weeks: on(weeks.days, SUBJECTS, lake.PLACEMENTS), [query])


ARTICLE_NAMES = published_table(
    "article_names",
    "One row per article and person or organisation in its title or opening.",
    _unnested("names"),
    article_id=ARTICLE_ID,
    day=ARTICLE_DAY,
    name=_NAME,
    kind=_NAME_TYPE,
    is_main=(FLAG, "The article is about them. It has at most three main names."),
)

ARTICLE_PLACES = published_table(
    "article_places",
    "One row per article and place where its news is. News with no place, such as a product's launch, has no row.",
    _unnested("places"),
    article_id=ARTICLE_ID,
    day=ARTICLE_DAY,
    country=(TEXT, "The ISO 3166 alpha-2 code. 香港, 澳门 and 台湾 are given as CN, each with its province."),
    province=(TEXT, "The short name of a province of CN, such as 四川; null elsewhere, and for national news."),
    city=(TEXT, "The city or prefecture, such as 成都市 or 纽约, if one is named. A county counts as its city."),
)

STORY_NAMES = published_table(
    "story_names",
    "One row per story, day and main name: one that is main in at least a third of the story's articles that day.",
    _counted("publish/story_names"),
    story_id=STORY_ID,
    day=(DAY, "The day."),
    name=_NAME,
    kind=_NAME_TYPE,
    position=(COUNT, "From 1, for the name that is main in most of them. There are at most five."),
    article_count=(COUNT, "The story's articles of that day in which the name is main, reprints included."),
)

NAME_DAYS = published_table(
    "name_days",
    "One row per name and day on which an article has it.",
    _counted("publish/name_days"),
    name=_NAME,
    kind=_NAME_TYPE,
    day=(DAY, "The day."),
    article_count=(COUNT, "Articles that have the name in their title or opening, reprints included."),
    main_count=(COUNT, "Those of them in which it is main."),
    story_count=(COUNT, "The stories of the articles in which it is main."),
)
