"""The stages in order, for those who need the names without the code."""

STAGE_NAMES = ("extract", "articles", "terms", "idf", "duplicates", "events", "stories", "hot", "publish")
SPREAD_STAGES = ("extract", "terms", "idf", "events")
"""Those whose days or batches do not depend on each other, so that Airflow can spread them over its workers."""
