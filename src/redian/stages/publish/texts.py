"""Leaving the articles' texts out of an edition, for a home with `publish.texts: false`.

It goes by the names of the columns, so a new table is covered as long as it calls a text `text`, and a passage of one
`summary` or `snippet`.
"""

import pyarrow as pa

from redian.lake.store import Table

_WHOLE_TEXT = "text"
_PASSAGES = {"summary": None, "snippet": "", "evidence": None, "sentence": None}
"""What each kind of passage is replaced by. They go too, because the summary of a short article is the whole of it."""


def has_any(table: Table) -> bool:
    """Say whether a table holds texts or passages of them."""
    return not {_WHOLE_TEXT, *_PASSAGES}.isdisjoint(table.schema.names)


def left_out(rows: pa.Table) -> pa.Table:
    """Empty a table of whole texts, and blank the passages of any other table."""
    if _WHOLE_TEXT in rows.column_names:
        return rows.schema.empty_table()
    for place, field in enumerate(rows.schema):
        if field.name in _PASSAGES:
            rows = rows.set_column(place, field, pa.repeat(pa.scalar(_PASSAGES[field.name], field.type), len(rows)))
    return rows
