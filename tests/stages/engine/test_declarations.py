"""A stage's declaration decides both what it may read and when it is stale."""

import re
import shutil
from datetime import date

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from redian.core import bundled
from redian.errors import DamagedFileError
from redian.home import Home
from redian.lake.store import Table
from redian.lake.tables import ARTICLES, DUPLICATES, TERMS, TEXTS
from redian.stages import pipeline
from redian.stages.engine import daily, stage
from redian.stages.engine.build import Build
from redian.stages.planner import build
from redian.stages.publish import declaring, published
from redian.stages.tasks import TASKS
from tests.news import FOG, RAIL, add, built, row, write
from tests.support import ROOT, sql
from tests.unpublished import in_lake

DAY = date(2026, 6, 1)
ROWS = [row("a", "青岚港封航", FOG), row("b", "云溪高铁开通", RAIL)]


def test_an_edit_of_a_query_redoes_its_stage(home, tmp_path, monkeypatch):
    built(home, ROWS)
    monkeypatch.setattr(bundled, "SQL", shutil.copytree(bundled.SQL, tmp_path / "sql"))
    write(bundled.SQL / "heat.sql", bundled.query("heat").replace("(5 * ", "(10 * "))
    assert set(+build(home).built) == {"hot", "publish"}
    assert sql(home, "select distinct heat from hot_daily") == [(2,)]


def test_the_end_of_a_long_pattern_counts(home):
    settings = "hot: {routine_titles: ['" + "彩票|" * 80 + "%s']}"
    built(home, ROWS, settings % "天气", until="hot")
    write(home.settings_file, settings % "封航")
    build(Home(home.path), "hot")
    assert in_lake(home, "select headline from hot_daily where is_routine") == [("青岚港封航",)]


def test_what_is_not_declared_cannot_be_read(clean):
    inputs = daily.Daily(lambda build, day: daily.on(day, ARTICLES)).inputs(Build(clean), DAY)
    for read in (
        lambda: inputs.read(TERMS),
        lambda: inputs.read(ARTICLES, day=date(2026, 6, 2)),
        lambda: inputs.query("heat"),
        lambda: inputs.settings.hot,
    ):
        with pytest.raises((LookupError, AttributeError), match=r"declared|hot"):
            read()


def test_the_tasks_that_airflow_knows_are_those_of_the_pipeline():
    assert (*dict.fromkeys(one.task for one in pipeline.PIPELINE), "publish") == TASKS
    assert [one.task for one in pipeline.PIPELINE] == sorted((one.task for one in pipeline.PIPELINE), key=TASKS.index)


def test_a_join_by_position_checks_its_ids(copy):
    rows = copy.lake.read(DUPLICATES, DAY)
    copy.lake.write(DUPLICATES, DAY, rows.take(list(reversed(range(len(rows))))))
    inputs = daily.Inputs(Build(copy), DAY, daily.on(DAY, ARTICLES, DUPLICATES))
    with pytest.raises(DamagedFileError, match="do not line up with those of articles"):
        inputs.lined_up({ARTICLES: ["title"], DUPLICATES: ["overlap"]})


def test_the_examples_of_the_architecture_page_work(home, monkeypatch):
    names = {**vars(declaring), **vars(daily), "pa": pa, "pc": pc, "Table": Table, **vars(stage), "TEXTS": TEXTS}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.S):
        exec(code, names)
    monkeypatch.setattr(pipeline, "PIPELINE", (*pipeline.PIPELINE, names["STAGE"]))
    tables = (*published.TABLES, names["ARTICLE_LENGTHS"])
    monkeypatch.setattr(published, "TABLES", tables)
    add(home, ROWS)
    build(home)
    assert sql(home, "select day, length from article_lengths order by 2") == [(DAY, len(FOG)), (DAY, len(RAIL))]
