"""Imports can be listed, replaced and undone, and a kill never leaves half of one."""

import itertools
import shutil

import pytest

from redian.home import Home
from redian.ingest import import_files as importing
from redian.ingest.import_files import import_files
from redian.ingest.imports import list_imports, undo_imports
from redian.lake.import_names import latest_complete_batches
from redian.lake.records import IMPORTS
from redian.stages.planner import build
from tests.ingest.crawl.sites import command
from tests.ingest.kills import killed_at
from tests.news import FOG, MUSEUM, RAIL
from tests.support import published, sql


def table(path, *texts, date="02/06/2020 08:00"):
    path.write_text("".join(["title,text,date\n", *(f"{text[:9]},{text},{date}\n" for text in texts)]))
    return path


def run(home, *words):
    done = command(*words, "--home", home.address)
    return str(done.exception or done.stdout + done.stderr)


def stored(home):
    rows = home.lake.read_many(IMPORTS, latest_complete_batches(home.lake.names(IMPORTS))).to_pylist()
    return sorted((row["text"] or "", f"{row['published_at']}"[:10]) for row in rows)


@pytest.mark.slow
def test_an_undone_import_leaves_the_tables_of_a_home_that_never_had_it(any_home, tmp_path):
    kept, mistake = table(tmp_path / "kept.csv", FOG, RAIL), table(tmp_path / "mistake.csv", RAIL, MUSEUM, "")
    run(any_home, "import", kept, "--date-order=dmy")
    build(any_home)
    before = published(any_home)
    run(any_home, "import", mistake, "--date-order=dmy")
    build(any_home)
    listed = [line.split()[3:5] for line in run(any_home, "imports").splitlines() if ".csv" in line]
    assert listed == [["2", "kept.csv"], ["3", "mistake.csv"]]
    assert "mistake.csv: removed the import of" in run(any_home, "import", "--undo", mistake)
    build(any_home)
    assert published(any_home) == before
    kept.unlink()
    run(any_home, "import", "--undo", kept)
    build(any_home)
    assert sql(any_home, "select count(*) from articles") == [(0,)]
    assert run(any_home, "imports") == "Nothing has been imported.\n"


def test_the_same_file_read_another_way_replaces_its_first_import(home, tmp_path):
    file = table(tmp_path / "a.csv", FOG, RAIL)
    run(home, "import", file, "--date-order=mdy", "--column=published_at=title")
    run(home, "import", file, "--date-order=mdy")
    home.settings_file.write_text("timezone: Europe/London")
    assert "It replaces the import of a.csv" in run(home, "import", file, "--date-order=dmy")
    assert stored(home) == sorted([(FOG, "2020-06-02"), (RAIL, "2020-06-02")])
    assert len(home.lake.names(IMPORTS)) == 1


def test_a_mended_file_replaces_only_its_last_version_and_only_when_asked(home, tmp_path):
    def imported(text, *options):
        return run(home, "import", table(tmp_path / "today.csv", text, date="2020-06-01 12:00"), *options)

    assert "no earlier import of that name" in imported(FOG, "--replace")
    imported(RAIL)
    assert "add --replace" in imported(MUSEUM)
    assert len(stored(home)) == 3
    for options in (["--replace"], ["--replace"], [], ["--replace"]):
        imported(MUSEUM, *options)
        assert [text for text, _ in stored(home)] == sorted([FOG, MUSEUM])
    (tmp_path / "today.csv").unlink()
    assert "imported in 2 versions; give the id" in run(home, "import", "--undo", "today.csv")
    run(home, "import", "--undo", list_imports(home)[0].id)
    assert [text for text, _ in stored(home)] == [MUSEUM]
    assert "is not among the imports" in run(home, "import", "--undo", "other.csv")


def test_an_import_of_the_first_release_is_listed_and_undone_by_its_id(home, tmp_path):
    import_files(home, [table(tmp_path / "a.csv", FOG)], order="dmy")
    (batch,) = home.lake.names(IMPORTS)
    home.lake.write(IMPORTS, "0123456789abcdef", home.lake.read(IMPORTS, batch))
    home.lake.remove(IMPORTS, batch)
    assert "(not recorded)" in run(home, "imports")
    undo_imports(home, [list_imports(home)[0].id])
    assert stored(home) == []


@pytest.mark.parametrize("is_undo", [False, True], ids=["import", "undo"])
def test_a_kill_at_any_step_leaves_the_old_rows_or_the_new(home, tmp_path, monkeypatch, is_undo):
    monkeypatch.setattr(importing, "BATCH_ROWS", 1)
    file = table(tmp_path / "a.csv", FOG, RAIL, MUSEUM)
    import_files(home, [file], order="mdy")
    old, new = stored(home), [] if is_undo else sorted((text, "2020-06-02") for text in (FOG, RAIL, MUSEUM))
    for step in itertools.count():
        copy = Home(shutil.copytree(home.path, tmp_path / str(step)))
        with killed_at(copy.storage, step) as was_killed:
            undo_imports(copy, [file]) if is_undo else import_files(copy, [file], order="dmy")
        assert stored(copy) in (old, new)
        if not was_killed:
            break
    assert (stored(copy), step >= 3) == (new, True)
