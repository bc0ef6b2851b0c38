"""`redian.duckdb` and `published/` each always show one whole edition, and only what the settings allow."""

import os
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from redian.cli.diagnose.status import status, verify
from redian.home import Home
from redian.presentation.page.html import render_page
from redian.stages.engine import libraries
from redian.stages.planner import build
from tests.ingest.kills import Killed
from tests.news import FOG, RAIL, add, built, row, write
from tests.support import published, sql

FIRST, SECOND = [row("fog", "大雾致青岚港封航", FOG)], [row("rail", "云溪高铁开通", RAIL, day=9)]


@pytest.fixture
def first(made_once):
    """A home that has published `FIRST`."""
    return made_once("first", lambda home: built(home, FIRST, "workers: 1"))


def counts(home):
    """The number of articles, as each documented path gives it."""
    return {sql(home, "select count(*) from articles")[0][0], *parquet_counts(home)}


def parquet_counts(home):
    tables = ("articles", "article_texts") if home.published.exists() else ()
    return {len(pq.read_table(home.published / table)) for table in tables}


@pytest.mark.parametrize("was_a_link", [False, True])
def test_the_database_is_a_plain_file_that_can_be_moved(first, tmp_path, was_a_link):
    home = first
    if was_a_link:
        home.database.symlink_to(home.database.rename(home.path / ".published/current/redian.duckdb"))
        (home.path / ".cache/built").unlink()
        build(home)
    (other := Home(tmp_path / "other")).path.mkdir()
    home.database.rename(other.database)
    shutil.rmtree(home.path)
    assert counts(other) == {1}


@pytest.mark.slow
@pytest.mark.parametrize("keeps_links", [True, False], ids=["as built", "copied without its links"])
def test_no_moment_of_a_publish_shows_two_editions(first, tmp_path, monkeypatch, keeps_links):
    home = Home(shutil.copytree(first.path, tmp_path / "copy", symlinks=keeps_links))
    write(home.published / "notes.txt", "mine")
    add(home, SECOND)
    build(home, "hot")
    seen, replace = [], Path.replace

    def replace_and_look(path, target):
        replace(path, target)
        if not {"lake", "editions"} & set(Path(target).parts) and home.published.exists():
            seen.append(parquet_counts(home))

    monkeypatch.setattr(Path, "replace", replace_and_look)
    build(home)
    assert seen == [{1}] * seen.count({1}) + [{2}] * seen.count({2})
    assert (seen[0], seen[-1], (home.published / "notes.txt").read_text()) == ({1}, {2}, "mine")


@pytest.mark.slow
def test_a_build_that_is_killed_before_the_switch_is_found_out_and_finished(first, monkeypatch):
    def kill(*_, **__):
        raise Killed

    home = first
    with monkeypatch.context() as dying, pytest.raises(Killed):
        dying.setattr(os, "symlink", kill)
        built(home, SECOND)
    assert (parquet_counts(home), bool(verify(home))) == ({1}, True)
    build(home)
    assert (counts(home), verify(home)) == ({2}, [])


@pytest.mark.slow
@pytest.mark.bucket
def test_a_bucket_has_no_published_folder_and_loses_that_of_an_earlier_release(bucket_home):
    bucket_home.storage.put("published/articles/2026-W23.parquet", b"old")
    built(bucket_home, FIRST)
    assert (bucket_home.storage.list("published"), counts(bucket_home), verify(bucket_home)) == ({}, {1}, [])


@pytest.mark.slow
def test_without_texts_no_published_file_has_a_passage_of_one(home):
    def holders():
        files = [path for top in ("editions", ".published") for path in (home.path / top).rglob("*.parquet")]
        contents = {path.parent.name: str(pq.read_table(path).to_pylist()) for path in sorted(files, reverse=True)}
        contents |= {
            name: str(sql(home, f"from {name}")) for (name,) in sql(home, "show tables") if name not in contents
        }
        contents |= {"database": str(sql(home, "from stories")), "page": render_page(home)}
        return {name for name, text in contents.items() if any(FOG[n : n + 10] in text for n in range(len(FOG) - 9))}

    write(home.watchlists_file, "port: {match: 海事局}")
    built(home, FIRST)
    assert {"article_texts", "mentions", "database", "page"} <= holders()
    write(home.settings_file, "publish: {texts: false}")
    build(home)
    assert (holders(), sql(home, "select headline from hot_daily")) == (set(), [("大雾致青岚港封航",)])


@pytest.mark.slow
def test_without_texts_a_post_of_one_sentence_is_not_published_as_its_title(home):
    posts = [
        "青岚港今天上午因大雾全面封航。",
        "#云溪# 云溪东站的首趟高铁已经发车[赞]",
        "苍梧博物馆新馆明天免费开放！ https://t.test/a1",
        f"岚峰药厂排污被罚！ https://t.test/{'a' * 90}",
        "#汐江暴雨##汐江天气##汐江身边事#市区多条道路积水严重#汐江交通##暴雨预警#",
        "栖霞县昨晚发生四级地震 @栖霞发布 @栖霞地震台网速报 @栖霞应急管理",
    ]
    rows = [row(f"post {n}", "", post) for n, post in enumerate(posts)]
    under_one_title = ["白鹭水库开闸放水", "林溪大桥封闭检修三个月", "苍梧剧院首演门票售罄"]
    rows += [row(f"own {n}", "微博正文", post, source="posts") for n, post in enumerate(under_one_title)]
    built(home, [*rows, row("flash", "汐江银行下调存款利率", "汐江银行下调存款利率。"), *FIRST])
    write(home.settings_file, "publish: {texts: false}")
    build(home)
    everything = str(published(home, [name for (name,) in sql(home, "show tables")])) + render_page(home)
    ends = ("因大雾全面封航", "已经发车", "免费开放", "下调存款利率", "排污被罚", "道路积水严重", "发生四级地震")
    assert [end for end in (*ends, *under_one_title) if end in everything] == []
    assert all(start in everything for start in ("青岚港今天", "汐江银行", "大雾致青岚港封航"))


def test_an_upgraded_library_makes_the_stages_that_use_it_stale(first, monkeypatch):
    home = first
    version = libraries._version
    monkeypatch.setattr(libraries, "_version", lambda name: "99" if name == "rjieba" else version(name))
    (causes,) = status(home).days.values()
    assert (causes.get("articles"), causes["terms"]) == (None, "another version of a library made it")
    assert build(home, "terms").built["terms"] == 1
