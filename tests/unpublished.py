"""What a build has made in the lake. A test that reads only this need not publish, which is most of a small build."""

import pyarrow.compute as pc

from redian.lake import tables
from tests.support import engine


def in_lake(home, query):
    """Run a query on `articles`, with their events and stories, on `events` and on the ranked lines of `hot_daily`."""

    def read(table):
        return home.lake.read_days(table, home.lake.days(table))

    articles = read(tables.ARTICLES).select(["article_id", "external_id", "title"])
    with engine().cursor() as db:
        db.register("articles", articles.join(read(tables.PLACEMENTS), "article_id"))
        db.register("events", read(tables.PLACED_EVENTS))
        db.register("hot_daily", read(tables.HOT_DAILY).filter(pc.field("rank").is_valid()))
        return db.execute(query).fetchall()


def grouped_by(home, column):
    """The imported ids, grouped by `event_id` or `story_id`."""
    return sorted(
        keys for (keys,) in in_lake(home, f"select list_sort(list(external_id)) from articles group by {column}")
    )
