import shutil

import pyarrow.parquet as pq
import pytest

from redian.errors import RedianError
from redian.stages.planner import build
from tests.news import FOG, RAIL, built, row, write
from tests.support import sql


@pytest.mark.slow
def test_a_rename_and_a_hide_survive_a_rebuild_and_can_be_undone(copy):
    ranking = "select rank, story_id, headline from hot_weekly where week_start = '2026-06-01' order by rank"
    before = sql(copy, ranking)
    hidden, renamed = before[0][1], before[1][1]
    ((member,),) = sql(
        copy, "select max(article_id) from articles where story_id = ? and article_id <> story_id", renamed
    )
    write(copy.corrections_file, f"hide: [{hidden}]\nrename:\n  {member}: 编辑写的标题\n")
    shutil.rmtree(copy.lake.root / "stories")
    build(copy)
    assert sql(copy, ranking)[0] == (1, renamed, "编辑写的标题")
    assert sql(copy, "select headline from stories where story_id = ?", renamed) == [("编辑写的标题",)]
    assert sql(copy, "select story_id from stories where is_hidden") == [(hidden,)]
    assert sql(copy, "from hot_daily where story_id = ?", hidden) == []
    copy.corrections_file.unlink()
    build(copy)
    assert sql(copy, ranking) == before


@pytest.mark.parametrize("digits", ["1234567890123456", "0123456701234567", "12345678901234e5"])
def test_an_id_that_looks_like_a_number_stays_an_id(home, digits):
    from redian.user_files.corrections import load_corrections

    write(home.corrections_file, f"hide: [{digits}]\nrename: {{{digits}: 2026}}")
    found = load_corrections(home.corrections_file)
    assert (found.hide, found.rename[digits][0].headline) == ((digits,), "2026")


@pytest.mark.slow
def test_a_takedown_purges_every_file_and_a_new_import_does_not_undo_it(home):
    rows = [row("a", "青岚港封航", FOG, url="https://news.example/a"), row("b", "云溪高铁开通", RAIL)]
    built(home, rows)
    write(home.corrections_file, "take_down: ['https://news.example/a?utm_source=x']")
    for again in (build, lambda home: built(home, rows)):
        again(home)
        assert sql(home, "select external_id from articles") == [("b",)]
        assert sql(home, "select url, reason from rejects") == [("https://news.example/a", "taken down")]
        for path in home.path.rglob("*.parquet"):
            assert "封航" not in str(pq.ParquetFile(path).read().to_pylist()), path
        assert "封航".encode() not in home.database.read_bytes()
    assert not build(home).built.total()


def test_a_bad_id_is_named(home):
    write(home.corrections_file, "hide: [青岚港]")
    with pytest.raises(RedianError, match=r"corrections\.yaml: hide\.0: '青岚港' is not an id"):
        build(home)
