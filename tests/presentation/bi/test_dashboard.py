"""The Superset dashboard's own SQL, which is checked here without Superset."""

import io
import zipfile

import yaml

from redian.presentation.bi.superset import dashboard_archive
from tests.support import sql


def test_every_chart_asks_only_for_what_its_table_has(news):
    with zipfile.ZipFile(io.BytesIO(dashboard_archive("redian.duckdb"))) as archive:
        parts = [yaml.safe_load(archive.read(name)) for name in archive.namelist()]
    datasets = {part["uuid"]: part for part in parts if "table_name" in part}
    charts = [part for part in parts if "slice_name" in part]
    assert {"mentions", "article_places"} <= {datasets[chart["dataset_uuid"]]["table_name"] for chart in charts}
    for chart in charts:
        dataset, params = datasets[chart["dataset_uuid"]], chart["params"]
        metrics = {metric["metric_name"]: metric["expression"] for metric in dataset["metrics"]}
        columns = params.get("all_columns") or [params["x_axis"], *map(metrics.__getitem__, params.get("metrics", ()))]
        condition = params["adhoc_filters"][-1].get("sqlExpression", "true")
        source = dataset["sql"] or f"from {dataset['table_name']}"
        sql(news, f"select {', '.join(columns)} from ({source}) where {condition} group by all")
