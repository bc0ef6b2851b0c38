"""All the published tables, gathered from the modules of `tables/`.

The large tables have a file per week. A new day touches its own week, and the weeks in which the stories that it
continued had their last articles, so the cost of publishing does not grow with history.
"""

from redian.stages.publish.declaring import Published
from redian.stages.publish.tables import (
    articles,
    boards,
    charts,
    operations,
    outlets,
    rankings,
    record,
    stories,
    subjects,
    watchlists,
)

_MODULES = (rankings, stories, charts, articles, outlets, subjects, watchlists, boards, operations, record)
TABLES = tuple(value for module in _MODULES for value in vars(module).values() if isinstance(value, Published))
