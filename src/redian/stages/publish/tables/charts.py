"""Published tables that only rearrange others, so that the usual charts need no joins."""

from redian.lake import queries
from redian.stages.publish.declaring import COUNT, DAY, STORY_ID, TEXT, Derived, published_table
from redian.stages.publish.tables import stories

_QUERY = "publish/story_keywords"

STORY_KEYWORDS = published_table(
    "story_keywords",
    "One row per story and keyword, up to six a story.",
    Derived(stories.STORIES.files, lambda rows: queries.run(_QUERY, stories=rows), [_QUERY]),
    story_id=STORY_ID,
    keyword=(TEXT, "A word, in simplified characters."),
    position=(COUNT, "From 1, for the most telling."),
    headline=(TEXT, "The story's, as in stories."),
    first_day=(DAY, "The story's, as in stories."),
    last_day=(DAY, "The story's, as in stories."),
    article_count=(COUNT, "The story's, as in stories."),
)
