"""Published tables that only rearrange others, so that the usual charts need no joins."""

from redian.stages.publish.declaring import COUNT, COUNTS, DAY, NUMBER, STORY_ID, TEXT, Derived, published_table
from redian.stages.publish.tables import articles, rankings, stories

STORY_DAYS = published_table(
    "story_days",
    "One row per story and day on which it has articles.",
    Derived("day", "publish/story_days", [articles.ARTICLES, rankings.HOT_DAILY]),
    story_id=STORY_ID,
    day=(DAY, "The day."),
    headline=(TEXT, "As in that day's ranking, else the title of its first original that day."),
    **COUNTS,
    heat=(NUMBER, "As in hot_daily; null if the story is not in that day's ranking."),
    rank=(COUNT, "As in hot_daily; null if the story is not in that day's ranking."),
)

STORY_KEYWORDS = published_table(
    "story_keywords",
    "One row per story and keyword, up to six a story.",
    Derived("last_day", "publish/story_keywords", [stories.STORIES]),
    story_id=STORY_ID,
    keyword=(TEXT, "A word, in simplified characters."),
    position=(COUNT, "From 1, for the most telling."),
    headline=(TEXT, "The story's, as in stories."),
    first_day=(DAY, "The story's, as in stories."),
    last_day=(DAY, "The story's, as in stories."),
    article_count=(COUNT, "The story's, as in stories."),
)
