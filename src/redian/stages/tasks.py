"""The tasks of a build, in order, for the DAGs and the command line, which need the names without the code.

A task runs one or more stages of `pipeline.py`.
"""

TASKS = (
    *("extract", "articles", "index", "terms", "idf", "duplicates", "events"),
    *("stories", "hot", "subjects", "boards", "checks", "publish"),
)
SPREAD_TASKS = ("extract", "index", "terms", "idf", "events")
"""The tasks that begin with a stage whose steps Airflow can spread over its workers."""
