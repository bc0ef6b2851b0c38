"""A stage or a published table whose rows change must raise its version, or built homes would keep the old rows."""

import shutil
from dataclasses import replace

import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from redian.home import Home
from redian.lake.tables import IDF, KINDS
from redian.stages.publish import publishing
from scripts import record_stages
from scripts.record_stages import ANCHOR, has_same_rows, outputs, record, recorded, stages_read, unraised

pytestmark = [pytest.mark.slow, pytest.mark.browser, pytest.mark.xdist_group("demo")]


def test_each_stage_writes_the_rows_that_are_recorded_for_its_version(whole_demo):
    home, _ = whole_demo
    before, now = recorded(), outputs(home)
    assert not unraised(before, now, stages_read(home)), "raise these stages' versions; see docs/architecture.md"

    advice = "run `python scripts/record_stages.py`"
    assert {name: now[name]["version"] for name in now} == {name: before[name]["version"] for name in before}, advice
    assert not [name for name in now if not has_same_rows(before[name], now[name])], advice


@pytest.fixture
def copy(whole_demo, tmp_path, monkeypatch):
    """A copy of the demo's lake and published files, with a record of its own."""
    home = Home(tmp_path / "home")
    shutil.copytree(whole_demo[0].lake.root, home.path / "lake")
    shutil.copytree(whole_demo[0].published, home.published)
    monkeypatch.setattr(record_stages, "RECORD", tmp_path / "stages.json")
    record(home, inputs_changed=True)
    return home


def change(home, table, column, function):
    rows = home.lake.read(table, ANCHOR)
    home.lake.write(table, ANCHOR, rows.drop_columns(column).append_column(column, function(rows[column])))


def test_new_rows_are_recorded_only_under_a_new_version(copy, monkeypatch):
    before = recorded()
    change(copy, KINDS, "kind", pc.utf8_upper)
    with pytest.raises(SystemExit, match="the rows of habits changed under the same version"):
        record(copy, inputs_changed=False)
    assert recorded() == before

    raised = [replace(one, version=one.version + (one.name == "habits")) for one in record_stages.STAGES]
    monkeypatch.setattr(record_stages, "STAGES", raised)
    record(copy, inputs_changed=False)
    assert [name for name, output in recorded().items() if output != before[name]] == ["habits"]


def test_new_rows_of_a_published_table_need_a_new_version_unless_a_stage_that_it_reads_has_some(copy, monkeypatch):
    path = max(copy.published.glob("article_kinds/*.parquet"))
    pq.write_table(pq.read_table(path)[1:], path)
    with pytest.raises(SystemExit, match="the rows of published/article_kinds changed under the same version"):
        record(copy, inputs_changed=False)

    before, now, read = recorded(), outputs(copy), stages_read(copy)
    for stage, expected in (("habits", []), ("idf", ["published/article_kinds"])):
        assert unraised(before, now | {stage: now[stage] | {"rows": "other", "version": 99}}, read) == expected

    monkeypatch.setattr(publishing, "VERSION", publishing.VERSION + 1)
    record(copy, inputs_changed=False)
    assert recorded()["published/article_kinds"]["rows"] != before["published/article_kinds"]["rows"]


def test_a_change_of_floats_counts_unless_it_is_in_their_last_bits(copy):
    change(copy, IDF, "idf", lambda values: pc.multiply(values, 1 + 3e-7))
    assert unraised(recorded(), outputs(copy), stages_read(copy)) == []
    change(copy, IDF, "idf", lambda values: pc.multiply(values, 1.01))
    assert unraised(recorded(), outputs(copy), stages_read(copy)) == ["idf"]


def test_a_stage_is_excused_only_by_a_change_in_one_that_it_reads(whole_demo):
    before = recorded()
    now = before | {name: before[name] | {"rows": "other"} for name in ("events", "linking", "search_index")}
    now["events"]["version"] += 1
    assert unraised(before, now, stages_read(whole_demo[0])) == ["search_index"]
