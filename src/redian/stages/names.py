"""The stages in order, for those who need the names without the code."""

STAGE_NAMES = ("extract", "articles", "terms", "idf", "duplicates", "events", "stories", "hot", "publish")
