"""From the question to the published line, with a stand-in for the model."""

import re
import shutil

import pytest

from redian.algorithms.lines.overruling import overruled
from redian.lake.answers import ANSWERS
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, built, row, write
from tests.support import published, redian, sql
from tests.writer.stand_in import MODERATION, WRONG_KEY

pytestmark = pytest.mark.slow

FIRE = "白石县一家纸箱厂6月1日上午发生火灾，已造成{}人死亡，起火原因正在调查。县政府已成立调查组。"
NEWS = [
    row("fire", "白石县纸箱厂火灾致2人死亡", FIRE.format(2), time="08:00"),
    row("fire2", "白石县纸箱厂火灾已致7人死亡", f"记者在现场看到厂房已经坍塌。{FIRE.format(7)}", source="beta"),
    row("fog", "大雾致青岚港封航", FOG),
    row("fog2", "青岚港因大雾停航", FOG_AGAIN, source="beta"),
    row("rail", "云溪至白鹭高铁开通", RAIL),
]
HEADLINES = {
    "纸箱厂": "白石县一纸箱厂发生火灾 7人死亡",
    "青岚港": "青岚港因大雾全面封航",
    "高铁": "云溪至白鹭高速铁路正式开通运营",
}


def claim(text, material):
    return {"text": text, "cites": [int(number) for number in re.findall(r"^\[(\d+)\]", material, re.MULTILINE)]}


def honest(messages):
    material = messages[1]["content"]
    if "headline" not in messages[0]["content"] and not material.startswith("甲"):
        return {"about": True, "tone": "negative"}
    if material.startswith("甲"):
        return {"same": False}
    headline = next((text for word, text in HEADLINES.items() if word in material), "苍梧博物馆新馆落成开放")
    sentences = [claim("起火原因正在调查，县政府已成立调查组。", material)] if "纸箱厂" in material else []
    return {"headline": claim(headline, material), "sentences": sentences, "minor": False}


@pytest.fixture
def news(home, stand_in, made_once):
    shutil.copytree(made_once("written", lambda fresh: built(fresh, NEWS)).path, home.path, dirs_exist_ok=True)
    stand_in.answer = honest
    stand_in.set_as_writer(home)
    return home


def write_day(home, *words, **options):
    return redian("write", "--day", "2026-06-01", *words, "--home", home.path, **options)


def lines(home, table="hot_daily"):
    return dict(sql(home, f"select headline, worded_by from {table}"))


def fire_line(home):
    return sql(home, "select headline, summary, worded_by from hot_daily where headline like '%纸箱厂%'")[0]


def test_lines_are_written_cited_and_the_same_after_a_rebuild_that_asks_nothing(news, stand_in):
    redian("write", "--home", news.path)
    assert lines(news) == lines(news, "story_weeks") == dict.fromkeys(HEADLINES.values(), "model")
    cited = "select count(*) from summary_sentences where period = 'day' and sentence like '起火原因%'"
    assert sql(news, cited) == [(2,)]
    assert any(f"简报（不可引用）：{HEADLINES['高铁']}" in one["messages"][1]["content"] for one in stand_in.requests)

    before, asked = published(news, ["hot_daily", "hot_weekly", "summary_sentences"]), len(stand_in.requests)
    for table in ("written_daily", "written_weekly", "lines"):
        shutil.rmtree(news.lake.root / table)
    news.database.unlink()
    redian("build", "--home", news.path)
    assert "nothing to do" in redian("write", "--home", news.path).stderr
    assert (published(news, list(before)), len(stand_in.requests)) == (before, asked)


def test_no_lie_is_published_and_none_is_paid_for_twice(news, stand_in):
    lies = iter(
        [
            lambda material: claim("白石县纸箱厂火灾致70人死亡", material),
            lambda material: {"text": "白石县纸箱厂火灾致2人死亡", "cites": [1]},
            lambda material: claim("青岚港因大雾封航 云溪高铁停运", material),
            lambda material: {"text": "青岚港因大雾全面封航", "cites": [9]},
            lambda material: claim("云溪至白鹭高铁开通 详见 evil.example/x", material),
            lambda material: claim("云溪至白鹭高铁6月9日开通", material),
        ]
    )
    stand_in.set_as_writer(news, requests_at_once=1)
    stand_in.answer = lambda messages: {"headline": next(lies)(messages[1]["content"]), "sentences": [], "minor": False}
    before = lines(news)
    assert "3 failed check" in write_day(news).stderr
    assert lines(news) == before and set(before.values()) == {"rules"}
    write_day(news)
    assert len(stand_in.requests) == 6


def test_a_retelling_changes_nothing_and_a_new_toll_takes_the_line_down_until_it_is_asked_again(news, stand_in):
    write_day(news)
    asked = len(stand_in.requests)
    built(news, [row("copy", "白石县纸箱厂火灾致7人死亡", FIRE.format(7), source="gamma", time="10:00")])
    write_day(news)
    assert (len(stand_in.requests), fire_line(news)[2]) == (asked, "model")

    built(
        news,
        [row("later", "白石县纸箱厂火灾已致9人死亡", f"搜救已经结束。{FIRE.format(9)}", source="delta", time="20:00")],
    )
    assert fire_line(news)[::2] == ("白石县纸箱厂火灾已致9人死亡", "rules")
    stand_in.answer = lambda messages: (
        honest(messages) | {"headline": claim("白石县一纸箱厂发生火灾 9人死亡", messages[1]["content"])}
    )
    write_day(news)
    assert (len(stand_in.requests), fire_line(news)[::2]) == (asked + 1, ("白石县一纸箱厂发生火灾 9人死亡", "model"))


def test_a_story_is_in_no_other_lines_question_so_a_refusal_costs_only_its_own(news, stand_in):
    stand_in.answer = lambda messages: MODERATION if "纸箱厂" in messages[1]["content"] else honest(messages)
    write_day(news)
    assert sorted(lines(news).values()) == ["model", "model", "rules"]


def test_an_editor_wins_and_the_house_has_its_say(news, stand_in):
    write_day(news)
    ((story_id,),) = sql(news, "select story_id from hot_daily where headline like '%纸箱厂%'")
    write(news.corrections_file, f"edit: [{{story: '{story_id}', day: 2026-06-01, headline: 纸箱厂大火}}]")
    write(news.templates / "writer.md", "不用感叹号。")
    write(news.settings_file, news.settings_file.read_text("utf-8") + "lines: {script: traditional}")
    write_day(news)
    assert stand_in.requests[-1]["messages"][0]["content"].endswith("不用感叹号。")
    edited = sql(news, "select headline, summary, has_model_words from hot_daily where worded_by = 'editor'")
    assert edited == [("纸箱厂大火", "起火原因正在調查，縣政府已成立調查組。", True)]


def test_without_texts_there_is_no_summary_and_no_headline_that_retells_a_short_post(news):
    post = row("post", "苍梧博物馆新馆落成开放了", "苍梧博物馆新馆落成开放了。")
    write(news.settings_file, news.settings_file.read_text("utf-8") + "publish: {texts: false}")
    built(news, [post])
    assert "4 answered" in write_day(news).stderr
    assert fire_line(news)[1:] == (None, "model")
    assert sql(news, "select worded_by from hot_daily where headline like '苍梧%'") == [("rules",)]


def test_a_subscribed_watchlist_gets_lines_of_its_own(news, stand_in):
    write(news.watchlists_file, "port: {match: 青岚港}")
    channel = "channels: {c: {type: webhook, address_env: HOOK}}"
    write(news.subscriptions_file, channel + "\nsubscriptions: {s: {channel: c, send: daily, watchlist: port}}")
    redian("build", "--home", news.path)
    write_day(news)
    assert sql(news, "select view, headline from written_lines") == [("watchlist: port", HEADLINES["青岚港"])]


def test_a_dry_run_and_a_trial_store_no_answer_and_a_wrong_key_fails(news, stand_in):
    assert re.search(r"3 questions, of [\d,]+ characters", write_day(news, "--dry-run").stdout)
    assert not stand_in.requests
    stand_in.answer = lambda _: {
        "headline": {"text": "汐江大桥遭货轮撞击封闭", "cites": [1]},
        "sentences": [],
        "minor": False,
    }
    assert "汐江大桥遭货轮撞击封闭" in redian("write", "--test", "--home", news.path).stdout
    stand_in.answer = lambda _: WRONG_KEY
    failed = write_day(news, check=False)
    assert failed.returncode == 1 and "does not accept the key" in failed.stderr
    assert not news.lake.names(ANSWERS)


def test_a_period_that_has_had_its_share_is_put_off(news, stand_in, monkeypatch):
    monkeypatch.setattr("redian.writer.writing._CHARACTERS_FOR_A_LINE", 22)
    assert "2 put off" in write_day(news).stderr
    assert "2 put off" in write_day(news).stderr and len(stand_in.requests) == 1


def test_with_no_writer_the_command_says_so(home):
    built(home, [row("museum", "苍梧博物馆新馆落成", MUSEUM)], until="articles")
    assert "no writer is set" in write_day(home, check=False).stderr


def ranked(count, minor=()):
    line = {"repeats": None, "is_routine": False, "has_speaker": True}
    return [line | {"story_id": str(row), "is_minor": row in minor} for row in range(count)]


def kept(*arguments):
    return [row for row, verdict in enumerate(overruled(*arguments)) if verdict == (False, None)]


def test_the_writer_drops_restores_and_folds_but_cannot_empty_a_briefing():
    same = {frozenset("23"): True}
    assert kept(ranked(4, minor={1}), {"0": True, "1": False, "2": False, "3": False}, same, 10) == [1, 2]
    assert kept(ranked(4, minor={1}), dict.fromkeys("0123", True), {}, 10) == [0, 2, 3]
    half = {str(row): row % 2 == 1 for row in range(30)}
    assert kept(ranked(40, minor=range(30, 40)), half, {}, 400) == [*range(0, 30, 2), *range(30, 35)]
