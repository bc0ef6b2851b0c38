"""A takedown erases what was published of an article that has already left the lake."""

import json
import shutil

import pytest

from redian.home import Home
from redian.ingest.import_files import import_files
from redian.ingest.imports import undo_imports
from redian.ingest.traces import UNDONE
from redian.lake.messages import MESSAGES
from redian.presentation.page.html import render_page
from redian.stages.planner import build
from tests.news import FOG, RAIL, add, built, row, write
from tests.stages.upkeep.test_takedown import TEXT, WORD, holders
from tests.support import sql

pytestmark = pytest.mark.slow

ACCUSED = row("accused", f"{WORD}产量被指虚报", TEXT, url="https://a.test/1")
OTHER = row("fog", "大雾致青岚港封航", FOG)


@pytest.fixture(scope="module")
def published_once(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("late") / "home")
    write(file := home.path.parent / "news.json", json.dumps([ACCUSED, OTHER]))
    import_files(home, [file])
    built(home, [row("rail", "云溪高铁开通", RAIL)])
    home.export(home.path / "report.html", render_page(home).encode())
    sent = [{"text": f"1. {ACCUSED['title']}"}, {"text": "1. 云溪高铁开通"}]
    for message in sent:
        home.lake.append(MESSAGES, MESSAGES.from_rows([message]), "2026-06-01")
    return home


def undo(home, file):
    undo_imports(home, [file.name])


def replace(home, file):
    write(file, json.dumps([OTHER]))
    import_files(home, [file], replace=True)


def undo_as_earlier_releases_did(home, file):
    undo(home, file)
    shutil.rmtree(home.lake.root / UNDONE.name)


@pytest.mark.parametrize("remove", [undo, replace, undo_as_earlier_releases_did])
def test_nothing_quotes_an_article_that_is_taken_down_after_its_import_went(
    published_once, home, tmp_path, remove, caplog
):
    shutil.copytree(published_once.path, home.path, symlinks=True)
    remove(home, tmp_path / "news.json")
    build(home)
    assert holders(home)
    write(home.corrections_file, "take_down: [https://a.test/1]")
    build(home)
    assert holders(home) == []
    assert "matches no article" not in caplog.text
    assert home.lake.read_many(MESSAGES, home.lake.names(MESSAGES))["text"].to_pylist() == [None, "1. 云溪高铁开通"]
    assert sql(home, "select count(*) > 0 from line_versions where headline = '云溪高铁开通'") == [(True,)]


def test_the_copies_of_an_undone_article_are_withheld_once_it_is_taken_down(published_once, home, tmp_path):
    shutil.copytree(published_once.path, home.path, symlinks=True)
    undo(home, tmp_path / "news.json")
    add(home, [row("copy", "种植户提出异议", TEXT, source="beta")])
    write(home.corrections_file, "take_down: [https://a.test/1]")
    build(home)
    assert sql(home, "select external_id from articles") == [("rail",)]
