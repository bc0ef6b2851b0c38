"""Mentions: each day's articles that match each watchlist. A home with no watchlists has no steps here."""

import pyarrow as pa

from redian.algorithms.search.matching import MATCHES, Matcher
from redian.home import Home
from redian.lake.store import Table
from redian.lake.tables import ARTICLES
from redian.stages.editing.watchlists import load_watchlists
from redian.stages.engine.daily import Daily, Inputs, on
from redian.stages.engine.stage import Stage

MENTIONS = Table("mentions", pa.schema([("watchlist", pa.string()), *MATCHES]))


def _matchers(home: Home) -> dict[str, Matcher]:
    return {name: Matcher(query) for name, query in load_watchlists(home).items()}


def _make(inputs: Inputs) -> list[pa.Table]:
    articles = inputs.read(ARTICLES, "article_id", "title", "text")
    found = {name: matcher.matches(articles) for name, matcher in inputs.once(_matchers).items()}
    return [
        pa.concat_tables(rows.add_column(0, "watchlist", pa.repeat(name, len(rows))) for name, rows in found.items())
    ]


PLAN = Daily(
    _make,
    reads=lambda build, day: on(day, ARTICLES),
    more=lambda build, day: build.once(load_watchlists),
    days=lambda build: build.days if build.once(load_watchlists) else [],
)
STAGE = Stage("mentions", 2, (MENTIONS,), PLAN, task="publish")
