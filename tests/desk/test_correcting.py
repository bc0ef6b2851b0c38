"""The desk's corrections, through the HTTP API."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pyarrow.parquet as pq
import pytest

from redian.desk import correcting, publishing
from redian.desk.publishing import start
from redian.home import Home
from redian.ingest.taken_down import TakenDown
from redian.lake.corrections import read_batches
from redian.reads.reader import reading
from redian.stages.planner import build
from tests.desk.conftest import LEAK, NEWS
from tests.news import built, write
from tests.reads.news import id_of, url
from tests.support import sql

pytestmark = pytest.mark.slow

DAY = "2026-06-01"
FOG, AGAIN, PLANT, SHOW, GONE = map(id_of, ("fog", "fog-again", "plant", "show", "gone"))


def line(story=FOG, **more):
    return [{"story": story, "day": DAY, **more}]


def post(desk, correction, status=201, **more):
    reply = desk.post("/corrections", json={"correction": correction, **more})
    assert reply.status_code == status, reply.text
    return reply.json()


def story_of(home, article_id):
    return sql(home, "select story_id from articles where article_id = ?", article_id)[0][0]


def test_a_correction_is_listed_published_and_undone(home, desk, desk_of):
    words = "select headline, summary from hot_daily where rank = 1 and day = '2026-06-01'"
    (before,) = sql(home, words)
    write(home.corrections_file, json.dumps({"edit": line(headline="文件里的标题", summary="文件里的摘要。")}))
    made = post(desk, {"edit": line(headline="编辑的标题")}, why="更准确")
    assert (made["correction_id"], made["made_by"], made["story_id"], made["is_published"]) == (1, "lin", FOG, False)
    expected = {"user": "lin", "can_edit": True, "publishing": True, "publish_error": None, "latest_correction": 1}
    assert desk.get("/desk").json() == expected
    build(home)
    assert sql(home, words) == [("编辑的标题", "文件里的摘要。")]
    assert desk.get("/corrections").json()["rows"] == [made | {"is_published": True}]
    assert not desk.get("/desk").json()["publishing"]

    undone = desk_of("wu").post("/corrections/1/undo", json={"why": "不必"}).json()
    assert (undone["undone_by"], undone["can_undo"], undone["is_published"]) == ("wu", False, False)
    assert [desk.post(f"/corrections/{n}/undo").status_code for n in (1, 2, 3)] == [409, 404, 404]
    home.corrections_file.unlink()
    build(home)
    assert sql(home, words) == [before]
    assert sql(home, "select made_by, why, undone_by, undone_why from corrections") == [("lin", "更准确", "wu", "不必")]


def test_a_bad_correction_is_refused_with_its_cause_and_is_not_stored(home, desk):
    for correction, status, cause in [
        ({}, 400, "just one of the keys"),
        ({"pin": line(), "hide": [FOG]}, 400, "just one of the keys"),
        ({"pin": []}, 400, "give its lines"),
        ({"rename": {FOG: []}}, 400, "give its lines"),
        ({"pin": line("0" * 16)}, 404, "no story"),
        ({"pin": line(day="2026-06-02")}, 404, "no line in 2026-06-02"),
        ({"drop": line(day="2026-02-31")}, 400, "2026-02-31"),
        ({"drop": line(week="2026-W23")}, 400, "either a day or a week"),
        ({"fold": line(into=AGAIN)}, 400, "into itself"),
        ({"edit": line(article=SHOW)}, 400, "not an article of story"),
        ({"edit": line(headline="长" * 121)}, 400, "may have 120"),
        ({"rename": {FOG: "两\n行"}}, 400, "line break"),
        ({"rename": {FOG: "两\u2028行"}}, 400, "line break"),
        ({"edit": line(headline="\u200b")}, 400, "no character that shows"),
        ({"edit": line(summary="\u3164 \ufe0f")}, 400, "no character that shows"),
        ({"hide": [FOG] * 101}, 400, "up to 100 lines"),
        ({"merge": [[FOG, AGAIN]]}, 400, "one story already"),
        ({"split": [{"articles": [SHOW]}]}, 400, "the whole of story"),
        ({"take_down": [url("typo")]}, 404, "no story, event or article"),
        ({"spare": [FOG]}, 404, "not a withheld copy"),
        ({"mentions": {"trains": {PLANT: "about"}}}, 404, "no watchlist"),
        ({"mentions": {"cars": {FOG: "about"}}}, 400, "does not match"),
    ]:
        assert cause in post(desk, correction, status)["detail"]
    assert "may have 500" in post(desk, {"pin": line()}, 400, why="长" * 501)["detail"]
    assert read_batches(home.storage) == []


def test_only_an_editor_on_this_site_may_write(desk, desk_of):
    def status(client=desk, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return client.post("/corrections/9/undo", headers=named).status_code

    viewer = desk_of("viewer", can_edit=False)
    post(viewer, {"pin": line()}, 403)
    assert status(viewer) == 403 and not viewer.get("/desk").json()["can_edit"]
    allowed = [status(), status(Origin="http://testserver"), status(X_Redian_Desk="", Authorization="Bearer a")]
    assert allowed == [404] * 3
    refused = [status(X_Redian_Desk=""), status(Origin="http://other.example"), status(Origin="null")]
    refused += [
        status(Sec_Fetch_Site="same-site"),
        status(Sec_Fetch_Site="cross-site", Authorization="Bearer a", Cookie="a=b"),
    ]
    assert refused == [403] * 5


def test_the_later_of_two_editors_is_told_and_may_overrule(desk, desk_of):
    other, seen = desk_of("wu"), {"correction": 0}
    assert "has changed" in post(desk, {"pin": line()}, 409, seen=seen | {"headline": "旧的"})["detail"]
    post(desk, {"edit": line(headline="林的标题")}, seen=seen)
    post(desk, {"pin": line()}, seen=seen | {"headline": "林的标题"})
    post(other, {"pin": line(PLANT)}, seen=seen)
    current = post(other, {"edit": line(AGAIN, headline="吴的标题")}, 409, seen=seen)["current"]
    assert (current["headline"], current["made_by"]) == ("林的标题", "lin")
    assert post(other, {"edit": line(headline="吴的标题")})["correction_id"] == 4


def test_an_editors_other_tab_is_told_but_their_own_page_is_not(home, desk):
    ((before,),) = sql(home, "select headline from story_days where story_id = ?", FOG)
    seen, edit = {"correction": 0}, {"edit": line(headline="第二个标题")}
    post(desk, {"edit": line(headline="第一个标题")}, seen=seen)
    post(desk, edit, 409, seen=seen | {"headline": before})
    post(desk, edit, 409, seen=seen | {"made_here": []})
    post(desk, edit, 409, seen={"correction": 1, "headline": "从未有过的标题"})
    post(desk, {"pin": line()}, seen={"correction": 1, "headline": before})
    post(desk, edit, seen=seen | {"made_here": [1, 2]})


@pytest.mark.parametrize("builds_between", [True, False])
def test_each_correction_stays_with_the_articles_that_its_editor_saw(home, desk, builds_between):
    post(desk, {"merge": [[PLANT, FOG]]})
    build(home)
    post(desk, {"edit": line(PLANT, headline="合并时的标题")})
    post(desk, {"pin": line(PLANT)})
    if builds_between:
        build(home)
    post(desk, {"split": [{"articles": [PLANT]}]})
    build(home)
    post(desk, {"edit": line(PLANT, headline="工厂的标题")})
    post(desk, {"drop": line(PLANT)})
    build(home)
    query = "select headline, is_pinned, is_minor from story_days where day = '2026-06-01' and story_id = ?"
    assert sql(home, query, story_of(home, FOG)) == [("合并时的标题", True, False)]
    assert sql(home, query, story_of(home, PLANT)) == [("工厂的标题", False, True)]


def test_a_rename_replaces_the_files_under_any_id(home, desk):
    write(home.corrections_file, f"rename: {{{AGAIN}: {{headline: 文件里的标题, from: {DAY}}}}}")
    post(desk, {"rename": {FOG: "编辑的标题"}})
    build(home)
    assert sql(home, "select headline from story_days where story_id = ?", FOG) == [("编辑的标题",)]


def test_a_damaged_batch_stops_no_other_takedown_and_its_successor_is_published(home, desk):
    post(desk, {"pin": line()})
    post(desk, {"pin": line(PLANT)})
    build(home)
    newest = max((home.path / "lake/corrections").glob("*.json"))
    newest.unlink()
    assert not post(desk, {"take_down": [GONE]})["is_published"] and desk.get("/desk").json()["publishing"]
    post(desk, {"pin": line()})
    max(newest.parent.glob("*.json")).write_text("{")
    write(home.corrections_file, f"take_down: [{SHOW}]")
    assert TakenDown.as_far_as_known(home).ids == {GONE, SHOW}


def correct_at_once(home):
    def pin(editor):
        with reading(Home(home.address)) as reader:
            return correcting.correct(reader, {"pin": line()}, editor)

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(pin, "abcd")) == [1, 2, 3, 4]
    build(home)
    assert sorted(sql(home, "select made_by from corrections")) == [(name,) for name in "abcd"]
    assert sql(home, "select story_id from hot_daily where is_pinned") == [(FOG,)]


def test_editors_at_once_lose_nothing(home):
    correct_at_once(home)


@pytest.mark.bucket
def test_editors_at_once_lose_nothing_in_a_bucket(bucket_home):
    built(bucket_home, NEWS[:3], "workers: 1")
    correct_at_once(bucket_home)


def test_splits_and_merges_apply_in_their_order_and_a_contradicting_file_stops_nothing(home, desk, caplog):
    post(desk, {"mentions": {"cars": {PLANT: "negative"}}})
    post(desk, {"split": [{"articles": [FOG]}]})
    post(desk, {"merge": [[FOG, SHOW], [PLANT, GONE]]})
    write(home.corrections_file, f"split: [{{articles: [{FOG}]}}]")
    write(home.watchlists_file, "all: {match: 青岚}")
    with caplog.at_level(logging.WARNING):
        build(home)
    assert "gives way to the desk's correction 2" in caplog.text and "corrections of cars are passed" in caplog.text
    assert story_of(home, FOG) == story_of(home, SHOW) != story_of(home, AGAIN)
    post(desk, {"split": [{"articles": [FOG]}, {"articles": [GONE]}]})
    build(home)
    assert len({story_of(home, one) for one in (FOG, SHOW, AGAIN, PLANT, GONE)}) == 5


def test_a_takedown_erases_the_articles_words_from_the_corrections_too(home, desk):
    title = "苍梧博物馆因漏水闭馆检修"
    post(desk, {"edit": line(GONE, headline=title, summary=LEAK)})
    kept = {"headline": "另一个标题", "from": "2026-06-02"}
    post(desk, {"rename": {GONE: [title, kept]}})
    made = post(desk, {"take_down": [url("gone")]}, why=f"撤下《{title}》")
    assert not made["can_undo"] and desk.post("/corrections/3/undo").status_code == 400
    write(home.corrections_file, "hide: [a mistake]")
    assert GONE in TakenDown.as_far_as_known(home).ids
    home.corrections_file.unlink()
    built(home, NEWS)
    assert sql(home, "select reason from rejects where article_id = ?", GONE) == [("taken down",)]
    listed = desk.get("/corrections")
    assert listed.json()["total"] == 3 and "苍梧" not in listed.text
    _, renamed, edited = listed.json()["rows"]
    assert (renamed["correction"], renamed["can_undo"]) == ({"rename": {GONE: [kept]}}, True)
    assert "a takedown has erased" in edited["why"] and not edited["can_undo"]
    assert desk.post("/corrections/1/undo").status_code == 400
    for path in filter(lambda path: path.is_file() and path.suffix != ".yaml", home.path.rglob("*")):
        content = (
            str(pq.ParquetFile(path).read().to_pylist()).encode() if path.suffix == ".parquet" else path.read_bytes()
        )
        assert title.encode() not in content, path


def finish_publishing():
    for thread in list(publishing._threads.values()):
        thread.join(120)


def test_a_correction_made_during_a_build_is_published_by_one_more(home, desk, monkeypatch):
    builds = []

    def run_build(home):
        builds.append(build(home))
        if len(builds) == 1:
            post(desk, {"pin": line(PLANT)})
            post(desk, {"pin": line(SHOW)})

    monkeypatch.setattr(publishing, "run_build", run_build)
    post(desk, {"pin": line()})
    monkeypatch.setattr(publishing, "start", start)
    assert desk.get("/desk").json()["publishing"]  # This takes up what a restart has left.
    finish_publishing()
    assert len(builds) == 2 and sql(home, "select count(*) from story_days where is_pinned") == [(3,)]


def test_the_server_publishes_by_itself_and_reports_a_failure(home, desk, monkeypatch):
    monkeypatch.setattr(publishing, "start", start)
    write(home.corrections_file, "hide: [a mistake]")
    with home.lake.lock("build"):  # Nothing here waits for the build that is running.
        post(desk, {"pin": line()})
        assert desk.get("/desk").json()["publishing"]
    finish_publishing()
    state = desk.get("/desk").json()
    assert not state["publishing"] and "'a mistake' is not an id" in state["publish_error"]
    home.corrections_file.unlink()
    post(desk, {"drop": line(PLANT)})
    finish_publishing()
    assert desk.get("/desk").json() == state | {"publish_error": None, "latest_correction": 2}
    assert sql(home, "select story_id from hot_daily where is_pinned") == [(FOG,)]


def test_a_home_without_texts_lists_no_summary(home, desk):
    write(home.settings_file, "publish: {texts: false}")
    made = post(desk, {"edit": line(GONE, headline="标题", summary=LEAK)})
    assert made["correction"] == {"edit": line(GONE, headline="标题", summary=None)}
