"""Making many files of a table at once. A query costs as much for one thin week as for dozens."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

import numpy as np
import pyarrow as pa

from redian.lake.tables import ARTICLES
from redian.stages.publish.declaring import ByDay, Files, Published, Shard
from redian.stages.publish.edition import Edition

Run = list[Shard]
"""Files that are made in one step: some weeks of the tables that share their `files`."""

_ARTICLES_IN_A_RUN = 20_000
"""A run's rows are all in memory at once. A larger week is a run of its own."""
_LEAST_IN_A_WEEK = 200
"""A week counts as at least this many articles, because its lines and its boards' entries take room too."""


def runs_of(shards: Sequence[Shard], edition: Edition) -> list[Run]:
    """Divide the files that are due into runs."""
    starts = _starts({shard.monday for shard in shards if shard.monday}, edition)
    runs = defaultdict[tuple[Files, date | None], Run](list)
    for shard in shards:
        is_alone = isinstance(shard.table.files, ByDay)
        runs[shard.table.files, shard.first_day if is_alone else shard.monday and starts[shard.monday]].append(shard)
    return list(runs.values())


def _starts(mondays: Iterable[date], edition: Edition) -> dict[date, date]:
    """Return for each week the first week of its run."""
    starts, start, room = {}, date.min, 0
    for monday in sorted(mondays):
        size = max(_LEAST_IN_A_WEEK, sum(edition.build.rows(ARTICLES, day) for day in edition.days.get(monday, ())))
        if size > room:
            start, room = monday, _ARTICLES_IN_A_RUN
        starts[monday], room = start, room - size
    return starts


def first_days(run: Run) -> list[date]:
    return sorted({shard.first_day for shard in run if shard.first_day})


def by_table(run: Iterable[Shard]) -> dict[Published, Run]:
    tables = defaultdict[Published, Run](list)
    for shard in run:
        tables[shard.table].append(shard)
    return tables


def made(run: Run, edition: Edition) -> dict[Published, pa.Table]:
    """Return the rows of each of a run's tables."""
    files, days, tables = run[0].table.files, first_days(run), by_table(run)
    if files.day_column and not days:
        return {table: table.schema.empty_table() for table in tables}
    rows = files.rows(edition, days)
    return {table: table.conform(table.derived.make(rows) if table.derived else rows) for table in tables}


def split(rows: pa.Table, shards: Sequence[Shard]) -> list[pa.Table]:
    """Return each file's share of a table's rows, in the order that they have."""
    if not shards[0].span:
        return [rows]
    days, shares = rows[shards[0].table.day_column].to_numpy(), []
    for first, last in (np.array(shard.span, "datetime64[D]") for shard in shards):
        own = np.flatnonzero((first <= days) & (days <= last))
        is_unbroken = len(own) and own[-1] - own[0] < len(own)
        shares.append(rows.slice(own[0], len(own)) if is_unbroken else rows.take(own))
    return shares
