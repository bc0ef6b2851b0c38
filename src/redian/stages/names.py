"""The tasks of a build, in order, for the DAGs and the command line, which need the names without the code.

A task runs one or more stages. Users see only the tasks, so the commands and the manual call them stages too.
"""

STAGE_NAMES = ("extract", "articles", "terms", "idf", "duplicates", "events", "stories", "hot", "publish")
SPREAD_STAGES = ("extract", "terms", "idf", "events")
"""The tasks whose days or batches do not depend on each other, so that Airflow can spread them over its workers."""
