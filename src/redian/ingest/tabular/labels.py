"""A user's own labels, for `redian evaluate`, `redian tune` and `redian train stories`. Nothing else reads them."""

from pathlib import Path

from redian.core.urls import canonical_url
from redian.errors import RedianError
from redian.ingest.tabular.cells import cell_text, id_text, one_line
from redian.ingest.tabular.columns import NAMES, Columns
from redian.ingest.tabular.readers import Row, read_rows

_COLUMNS = Columns(
    {"label": ("label 标签 標籤",), "id": ("id", "article_id", NAMES["id"][1]), "url": NAMES["url"]}, ["label"]
)


def read_labels(path: Path) -> dict[str, str]:
    """Return a file's labels by canonical URL, else by id. A row with an empty label is an unlabelled article."""
    labels: dict[str, str] = {}
    try:
        for row in read_rows(path, _COLUMNS):
            name, label = _name_and_label(row)
            if label and labels.setdefault(name, label) != label:
                raise RedianError(f"{row.place} labels {name} as {label!r}, and an earlier row as {labels[name]!r}")
    except RedianError as error:
        raise RedianError(f"{path}: {error}") from None
    if not labels:
        raise RedianError(f"{path}: no row has a label")
    return labels


def _name_and_label(row: Row) -> tuple[str, str]:
    url, given, label = (one_line(cell_text(row.cells.get(field)) or "") for field in ("url", "id", "label"))
    if row.fault or (label and not (url or given)):
        raise RedianError(f"{row.place}: {row.fault or 'a label needs an id or a url'}")
    return canonical_url(url) or id_text(given), label
