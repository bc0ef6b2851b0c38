"""Following a story's id through the merges that it has been part of."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.arrays import looked_up, positions


def merges(links: pa.Table) -> pa.Table:
    """The links by which an id merged away, each with the id that it has after the last of them."""
    merged = links.filter(pc.field("earlier_id") != pc.field("story_id"))
    following = positions(merged["story_id"], merged["earlier_id"])
    last = np.where(following < 0, np.arange(len(merged)), following)
    while not np.array_equal(last, further := last[last]):
        last = further
    return merged.drop_columns("story_id").append_column("story_id", merged["story_id"].take(last))


def current_ids(ids: pa.ChunkedArray, merged: pa.Table) -> pa.ChunkedArray:
    return pc.coalesce(looked_up(ids, merged["earlier_id"], merged["story_id"]), ids)


def with_current_ids(rows: pa.Table, merged: pa.Table) -> pa.Table:
    position = rows.schema.get_field_index("story_id")
    return rows.set_column(position, "story_id", current_ids(rows["story_id"], merged))
