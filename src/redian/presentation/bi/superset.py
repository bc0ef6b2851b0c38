"""The dashboard of `superset.yaml`, as the archive that Superset imports."""

import io
import uuid
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import yaml

from redian.presentation.client.document import TONE_COLOURS
from redian.stages.publish.declaring import Published
from redian.stages.publish.published import TABLES

_TABLES = {table.name: table for table in TABLES}
_GRID_COLUMNS, _CHART_HEIGHT = 12, 52

Part = dict[str, Any]


def dashboard_archive(database: str) -> bytes:
    """Return the dashboard as a zip archive. `database` is the path at which Superset finds redian.duckdb."""
    plan = yaml.safe_load(Path(__file__).with_name("superset.yaml").read_bytes())
    charts = [chart for row in plan["rows"] for chart in row]
    parts = {
        "metadata": {"type": "Dashboard"},
        "databases/redian": _database(database),
        "dashboards/redian": _dashboard(plan),
    }
    for name in {chart["table"] for chart in charts}:
        parts[f"datasets/redian/{name}"] = _dataset(
            _TABLES[name], plan["metrics"].get(name, {}), plan["views"].get(name, {})
        )
    for number, chart in enumerate(charts):
        parts[f"charts/{number}"] = _chart(chart)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in sorted(parts.items()):
            archive.writestr(f"redian/{name}.yaml", yaml.safe_dump(part | {"version": "1.0.0"}))
    return content.getvalue()


def _uuid(name: str) -> str:
    """Return an object's UUID. It is always the same, so that a second import finds the first and makes no copy."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"redian:{name}"))


def _database(path: str) -> Part:
    # SQL that a user of Superset writes could otherwise read any file on its machine.
    connecting = {"read_only": True, "config": {"enable_external_access": False}}
    return {
        "database_name": "redian",
        "uuid": _uuid("database"),
        "sqlalchemy_uri": f"duckdb:///{path}",
        "expose_in_sqllab": True,
        "allow_csv_upload": False,
        "cache_timeout": -1,  # No cache, so that a new publish shows at once.
        "extra": {"engine_params": {"connect_args": connecting}},
    }


def _dataset(table: Published, metrics: dict[str, str], view: Part) -> Part:
    columns = [
        {
            "column_name": field.name,
            "type": str(sql_type),
            "is_dttm": str(sql_type).startswith(("DATE", "TIMESTAMP")),
            "description": field.metadata[b"comment"].decode(),
        }
        for field, sql_type in zip(table.schema, duckdb.from_arrow(table.schema.empty_table()).types, strict=True)
    ]
    return {
        "table_name": table.name,
        "uuid": _uuid(table.name),
        "database_uuid": _uuid("database"),
        "description": table.comment,
        "main_dttm_col": _day_column(table.name),
        "sql": view.get("sql"),
        "columns": columns + [{"column_name": name, "type": "VARCHAR"} for name in view.get("added", ())],
        "metrics": [{"metric_name": name, "expression": sql} for name, sql in metrics.items()],
    }


def _day_column(table: str) -> str:
    return _TABLES[table].day_column or "day"


def _chart(chart: Part) -> Part:
    # The dashboard's range of days applies to a chart through this filter.
    days = {"clause": "WHERE", "expressionType": "SIMPLE", "operator": "TEMPORAL_RANGE", "comparator": "No filter"}
    filters = [days | {"subject": _day_column(chart["table"])}]
    if condition := chart.get("where"):
        filters.append({"clause": "WHERE", "expressionType": "SQL", "sqlExpression": condition})
    return {
        "slice_name": chart["name"],
        "uuid": _uuid(chart["name"]),
        "dataset_uuid": _uuid(chart["table"]),
        "viz_type": chart["params"]["viz_type"],
        "params": chart["params"] | {"adhoc_filters": filters},
    }


def _dashboard(plan: Part) -> Part:
    return {
        "dashboard_title": "热点 redian",
        "slug": "redian",
        "uuid": _uuid("dashboard"),
        "published": True,
        "position": {"DASHBOARD_VERSION_KEY": "v2", **{box["id"]: box for box in _boxes(plan["rows"])}},
        "metadata": {
            "native_filter_configuration": list(map(_filter, plan["filters"])),
            "cross_filters_enabled": False,
            "label_colors": TONE_COLOURS,
        },
    }


def _boxes(rows: list[list[Part]]) -> Iterator[Part]:
    yield {"id": "ROOT_ID", "type": "ROOT", "children": ["GRID_ID"]}
    yield {"id": "GRID_ID", "type": "GRID", "children": [f"ROW-{n}" for n in range(len(rows))], "parents": ["ROOT_ID"]}
    number = 0
    for n, row in enumerate(rows):
        parents, children = ["ROOT_ID", "GRID_ID"], []
        for chart in row:
            number += 1
            size = {"width": _GRID_COLUMNS // len(row), "height": _CHART_HEIGHT}
            meta = {"uuid": _uuid(chart["name"]), "chartId": number, "sliceName": chart["name"], **size}
            children.append(f"CHART-{number}")
            yield {"id": children[-1], "type": "CHART", "children": [], "parents": [*parents, f"ROW-{n}"], "meta": meta}
        meta = {"background": "BACKGROUND_TRANSPARENT"}
        yield {"id": f"ROW-{n}", "type": "ROW", "children": children, "parents": parents, "meta": meta}


def _filter(plan: Part) -> Part:
    """Describe a dashboard's filter: a choice among a column's values, or without a column a range of days."""
    target = {"datasetUuid": _uuid(plan["table"]), "column": {"name": plan["column"]}} if "column" in plan else {}
    return {
        "id": f"NATIVE_FILTER-{plan['name']}",
        "name": plan["name"],
        "type": "NATIVE_FILTER",
        "filterType": "filter_select" if target else "filter_time",
        "targets": [target],
        "controlValues": {"multiSelect": True, "searchAllOptions": True} if target else {},
        "defaultDataMask": {"extraFormData": {}, "filterState": {}},
        "cascadeParentIds": [],
        "scope": {"rootPath": ["ROOT_ID"], "excluded": []},
    }
