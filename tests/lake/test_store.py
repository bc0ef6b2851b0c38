from datetime import date

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from redian.errors import DamagedFileError, RedianError
from redian.lake.digests import table_digest
from redian.lake.storage.ranges import Ranges
from redian.lake.store import Lake, Table

NOTES = Table("notes", pa.schema({"name": pa.string(), "size": pa.int32()}))
MONDAY, TUESDAY = date(2026, 6, 1), date(2026, 6, 2)


def test_a_rewritten_day_has_only_its_new_rows_and_other_days_are_untouched(home):
    lake = home.lake
    lake.write(NOTES, TUESDAY, NOTES.from_rows([{"name": "kept"}]))
    untouched = lake.path(NOTES, TUESDAY).stat()
    lake.write(NOTES, MONDAY, pa.concat_tables([NOTES.from_rows([{"name": name}]) for name in ("old", "older")]))
    lake.write(NOTES, MONDAY, NOTES.from_rows([{"name": "new"}]))
    assert pq.read_table(lake.root / "notes")["name"].to_pylist() == ["new", "kept"]
    assert lake.path(NOTES, TUESDAY).stat().st_mtime_ns == untouched.st_mtime_ns


def test_all_readers_see_one_schema_and_the_same_rows_when_a_column_is_null_for_a_day(home):
    home.lake.write(NOTES, MONDAY, pa.table({"name": ["a"], "size": [None]}))
    home.lake.write(NOTES, TUESDAY, pa.table({"name": ["b"], "size": [2]}))
    folder = home.lake.root / "notes"
    expected = [{"name": "a", "size": None, "day": "2026-06-01"}, {"name": "b", "size": 2, "day": "2026-06-02"}]
    by_duckdb = duckdb.sql(f"select name, size, day::varchar as day from '{folder}/*/*.parquet' order by 1")
    assert by_duckdb.to_arrow_table().to_pylist() == expected
    assert pq.read_table(folder).to_pylist() == expected
    assert pa.Table.from_pandas(pd.read_parquet(folder)).to_pylist() == expected


def test_a_column_that_a_table_gained_later_is_null_in_its_older_files(home):
    wider = Table("notes", NOTES.schema.insert(1, pa.field("tags", pa.list_(pa.string()))))
    home.lake.write(NOTES, "old", NOTES.from_rows([{"name": "a"}, {"name": "b"}]))
    home.lake.write(wider, "new", wider.from_rows([{"name": "c", "tags": ["x"]}]))
    assert home.lake.read(wider, "old").schema == wider.schema
    assert home.lake.read_many(wider, ["old", "new"], ["tags"])["tags"].to_pylist() == [None, None, ["x"]]
    (scanned,) = home.lake.scan(wider, "old", [np.array([1])], ["tags", "name"])
    assert scanned.to_pylist() == [{"tags": None, "name": "b"}]


def test_a_long_partition_is_read_whole_or_by_chunks_that_cross_its_row_groups(home):
    texts = Table("texts", pa.schema({"text": pa.string()}))
    wider = Table("texts", texts.schema.append(pa.field("tag", pa.string())))
    rows = texts.from_columns(text=list(map(str, range(30_000))))
    home.lake.write(texts, MONDAY, rows)
    assert home.lake.read(texts, MONDAY).equals(rows)
    assert home.lake.read(wider, MONDAY, ["tag"])["tag"].null_count == 30_000
    chunks = [np.array([0, 249, 250]), np.arange(251, 1100), np.array([29_999])]
    assert list(home.lake.scan(texts, MONDAY, chunks, ["text"])) == [rows.take(chunk) for chunk in chunks]


def test_rows_that_lie_together_in_many_row_groups_come_in_a_few_small_requests(home, monkeypatch):
    texts, chance = Table("texts", pa.schema({"text": pa.string()}), rows_in_group=8), np.random.default_rng(0)
    rows = texts.from_columns(text=[chance.bytes(1000).hex() for _ in range(4000)])
    home.lake.write(texts, MONDAY, rows)
    content, requests = memoryview(home.lake.path(texts, MONDAY).read_bytes()), []

    def fetch(start, end):
        requests.append(end - start)
        return content[start:end]

    monkeypatch.setattr(home.storage, "open_in_parts", lambda *_: pa.PythonFile(Ranges(len(content), fetch), "r"))
    assert home.lake.pick(texts, MONDAY, np.arange(1000, 1500), ["text"], len(rows)) == rows[1000:1500]
    assert 0 < len(requests) < 8
    assert sum(requests) < len(content) / 2


def test_a_digest_does_not_depend_on_the_chunks():
    rows = pa.table({"text": [f"{n}号" for n in range(45_001)], "flag": [n % 3 == 0 for n in range(45_001)]})
    rechunked = pa.concat_tables(
        pa.Table.from_pylist(part.to_pylist()) for part in (rows[:7], rows[7:30_003], rows[30_003:])
    )
    assert table_digest(rows) == table_digest(rechunked)
    assert table_digest(rows[:7]) == table_digest(rechunked[:7])


def test_a_failed_write_names_the_file_and_leaves_the_old_one(home):
    home.lake.write(NOTES, MONDAY, NOTES.from_rows([{"name": "old"}]))
    path = home.lake.path(NOTES, MONDAY)
    with (
        pytest.raises(RedianError, match=f"cannot write {path}: No space left"),
        home.lake.replacing(NOTES, MONDAY) as aside,
    ):
        aside.write_text("half")
        raise OSError(28, "whatever the library says")
    assert home.lake.read(NOTES, MONDAY)["name"].to_pylist() == ["old"]
    assert not list(home.lake.scratch.iterdir())


def test_one_changed_byte_is_noticed(home):
    home.lake.write(NOTES, MONDAY, NOTES.from_rows({"name": f"{n**9:x}"} for n in range(5000)))
    path = home.lake.path(NOTES, MONDAY)
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)
    with pytest.raises(DamagedFileError, match=str(path)):
        home.lake.read(NOTES, MONDAY)


def test_a_digest_follows_the_content_and_not_the_chunks():
    rows = NOTES.from_rows({"name": name} for name in "abc")
    assert table_digest(pa.concat_tables([rows[:1], rows[1:]])) == table_digest(rows) != table_digest(rows[:2])


def test_a_lake_of_a_later_format_is_refused(home):
    (home.lake.root / "FORMAT").write_text("99\n")
    with pytest.raises(RedianError, match="format '99'"):
        Lake.open(home.storage)
