"""All the published tables, gathered from the modules of `tables/`."""

from redian.publish.declaring import Published
from redian.publish.tables import articles, charts, operations, rankings, stories, watchlists
from redian.publish.tables.operations import DAYS, SOURCE_HEALTH

__all__ = ["DAYS", "SOURCE_HEALTH", "TABLES", "Published"]

_MODULES = (rankings, stories, charts, articles, watchlists, operations)

TABLES = tuple(value for module in _MODULES for value in vars(module).values() if isinstance(value, Published))
