"""Leaving the articles' texts out of an edition, for a home with `publish.texts: false`.

It goes by the names of the columns, so a new table is covered as long as it calls a text `text`, and a passage of one
`summary` or `snippet`. A post of one sentence has all of it as its `title` or `headline`, so half of that is left out.
"""

import pyarrow as pa
import pyarrow.compute as pc

from redian.lake.store import Table
from redian.stages.analysis.short_posts import first_half

_WHOLE_TEXT = "text"
_PASSAGES = {"summary": None, "snippet": "", "evidence": None, "sentence": None}
"""What each kind of passage is replaced by. They go too, because the summary of a short article is the whole of it."""
_TITLES = ("title", "headline")


def has_any(table: Table) -> bool:
    """Say whether a table holds texts or passages of them."""
    return not {_WHOLE_TEXT, *_PASSAGES, *_TITLES}.isdisjoint(table.schema.names)


def left_out(rows: pa.Table, titles_to_cut: pa.Array) -> pa.Table:
    """Empty a table of whole texts, and blank the passages of any other table."""
    if _WHOLE_TEXT in rows.column_names:
        return rows.schema.empty_table()
    for place, field in enumerate(rows.schema):
        if field.name in _PASSAGES:
            rows = rows.set_column(place, field, pa.repeat(pa.scalar(_PASSAGES[field.name], field.type), len(rows)))
        elif field.name in _TITLES:
            rows = rows.set_column(place, field, _cut(rows[field.name].combine_chunks(), titles_to_cut))
    return rows


def _cut(titles: pa.Array, titles_to_cut: pa.Array) -> pa.Array:
    is_cut = pc.is_in(titles, titles_to_cut)
    halves = list(map(first_half, titles.filter(is_cut).to_pylist()))
    return pc.replace_with_mask(titles, is_cut, pa.array(halves, titles.type))
