"""Verdicts: what briefings leave out, and what holds of that in narrower views and in the record."""

import shutil
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import redian
from redian.home import Home
from redian.lake.tables import HOT_DAILY
from redian.presentation.assistant import _Tools
from redian.stages.engine.daily import Inputs
from tests.browser import find, patiently, serving, texts
from tests.news import built, row, write
from tests.presentation.news import altered
from tests.reads.news import EARLY, command, id_of, printed, url
from tests.support import sql

FOG, PLANT, SHOW, RAIL, MUSEUM = map(id_of, ("fog", "plant", "show", "hidden", "museum"))
NEWS = [
    *EARLY[:-1],
    row("museum", "苍梧博物馆闭馆检修", "苍梧博物馆因屋顶漏水，即日起闭馆检修两周。", url=url("museum")),
]
MINOR, REPEATS = {PLANT}, {SHOW: FOG, MUSEUM: RAIL}


def publish_judged(home, corrections=""):
    """Whatever the rules say, the plant is minor, the show repeats the fog, and the museum the hidden railway."""
    read_days = Inputs.read_days

    def judging(inputs, table, *columns, **options):
        rows = read_days(inputs, table, *columns, **options)
        if table is not HOT_DAILY or columns:
            return rows
        ids = rows["story_id"].to_pylist()
        rows = rows.drop_columns(["is_minor", "repeats"]).append_column("is_minor", [[one in MINOR for one in ids]])
        return rows.append_column("repeats", pa.array(map(REPEATS.get, ids), pa.string()))

    write(home.watchlists_file, "cars: {match: 青岚汽车}\nboth: {match: 漆器展览 OR 封航}")
    write(home.corrections_file, f"hide: [{RAIL}]\n{corrections}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Inputs, "read_days", judging)
        built(home, NEWS, "workers: 1")
    return home


@pytest.fixture(scope="session")
def judged(made_once):
    return made_once("judged", publish_judged)


def told(home, *words):
    return [topic["story_id"] for topic in printed(home, "brief", *words)["topics"]]


def test_a_ranking_keeps_every_line_and_a_repeat_of_a_hidden_story_is_none(judged):
    verdicts = {line["story_id"]: (line["is_minor"], line["repeats"]) for line in printed(judged, "hot")}
    assert verdicts == {FOG: (False, None), PLANT: (True, None), SHOW: (False, FOG), MUSEUM: (False, None)}
    text = command(judged, "hot").stdout
    assert "电池工厂 · minor" in text and "漆器展览 · repeats #1" in text


def test_a_repeat_of_a_dropped_line_is_told_again_and_a_pinned_line_is_never_minor(home):
    publish_judged(home, f"drop: [{{story: {FOG}, day: 2026-06-01}}]\npin: [{{story: {PLANT}, day: 2026-06-01}}]")
    assert told(home)[0] == PLANT and set(told(home)) == {PLANT, SHOW, MUSEUM}
    assert told(home, "--watchlist=both") == [SHOW]


def test_a_briefing_numbers_what_is_left_and_keeps_the_ranks(judged):
    ((rank,),) = sql(judged, "select rank from hot_daily where story_id = ?", MUSEUM)
    expected = [(1, 1, FOG), (2, rank, MUSEUM)]
    assert rank > 2
    topics = printed(judged, "brief", "--top=2")["topics"]
    assert [(one["number"], one["rank"], one["story_id"]) for one in topics] == expected
    assert "### 2. [苍梧博物馆" in command(judged, "brief").stdout
    feed = command(judged, "feed").stdout
    assert "苍梧博物馆" in feed and "电池工厂" not in feed and "法国巴黎" not in feed
    with redian.open(judged.path) as news:
        lines = news.hot(briefing=True, limit=2)
    assert list(zip(lines["number"], lines["rank"], lines["story_id"], strict=True)) == expected


@pytest.mark.parametrize(
    ("option", "stories"),
    [
        ("--watchlist=cars", [PLANT]),
        ("--place=成都", [PLANT]),
        ("--category=finance", [PLANT]),
        ("--place=法国", [SHOW]),
        ("--watchlist=both", [FOG]),
    ],
)
def test_a_narrower_view_loses_none_of_its_own_news(judged, option, stories):
    assert told(judged, option) == stories


def test_a_category_with_other_news_leaves_out_what_is_minor(judged, tmp_path):
    home = altered(judged, tmp_path, "update story_days set category = 'finance'")
    assert told(home, "--category=finance") == [FOG, MUSEUM]


def test_of_two_lines_on_one_news_the_higher_in_the_view_is_told(judged, tmp_path):
    change = f"update story_days set category = 'finance', heat = if(story_id = '{SHOW}', 99, heat)"
    assert told(altered(judged, tmp_path, change), "--category=finance") == [SHOW, MUSEUM]


def test_what_is_minor_never_breaks_but_for_its_subject(judged, tmp_path):
    def breaking(home, *words):
        lines = printed(home, "hot", "--hours=12", "--now=2026-06-01 12:00", *words)
        return {line["story_id"] for line in lines if line["is_breaking"]}

    minor = altered(judged, tmp_path, "update story_days set is_minor = true")
    assert (breaking(judged), breaking(minor), breaking(minor, "--watchlist=both")) == ({FOG}, set(), {FOG})


def test_the_record_gives_the_briefing_of_then(judged):
    assert told(judged, f"--as-of={datetime.now(UTC).isoformat()}") == [FOG, MUSEUM]


def test_a_record_without_verdicts_has_every_line_in_its_briefings(judged, tmp_path):
    home = Home(shutil.copytree(judged.path, tmp_path / "home", symlinks=True))
    then = datetime.now(UTC).isoformat()
    for file in home.path.glob("state/record/line_versions/*.parquet"):
        pq.write_table(pq.read_table(file).drop_columns(["is_minor", "repeats"]), file)
    for file in home.path.glob("editions/*/line_versions/*.parquet"):
        file.unlink()
    command(home, "build")
    assert len(told(home, f"--as-of={then}")) == 4
    assert told(home) == [FOG, MUSEUM]


def test_an_assistant_gets_the_briefing_unless_it_asks_for_every_line(judged):
    tools = _Tools(judged.address)
    found = tools.hot_topics()
    assert ([(one["number"], one["story_id"]) for one in found["stories"]], found["left_out"]) == (
        [(1, FOG), (2, MUSEUM)],
        2,
    )
    assert [one["story_id"] for one in tools.hot_topics(every_line=True)["stories"] if one.get("is_minor")] == [PLANT]


@pytest.mark.browser
@pytest.mark.slow
def test_the_page_folds_the_rest_away(judged, page):
    with serving(judged) as address:
        page.get(f"{address}#/day/2026-06-01")
        control = find(page, ".folded summary")
        assert list(filter(None, texts(page, ".topic .rank"))) == ["1", "2"]
        control.click()
        assert {"minor", "repeats no. 1"} <= set(texts(page, ".folded .tag"))
        page.get(f"{address}#/day/2026-06-01/place=成都")
        patiently(page, lambda: texts(page, ".topic .rank") == ["1"])


def test_alerts_do_not_tell_one_news_twice(judged, tmp_path):
    def sent(change, subscription, now):
        (folder := tmp_path / now[-2:]).mkdir()
        home = altered(judged, folder, change)
        channel = "channels: {hook: {type: webhook, address_env: HOOK}}"
        write(home.subscriptions_file, f"{channel}\nsubscriptions: {{one: {{channel: hook, {subscription}}}}}")
        return command(home, "deliver", "--dry-run", f"--now={now}").stdout

    text = sent("select 1", "send: alerts, watchlist: both", "2026-06-01 12:00")
    assert "青岚港" in text and "漆器" not in text
    # Both stories reach a second source in the same hour.
    at_once = "update articles set published_at = '2026-06-01 13:00+08';"
    at_once += f"update articles set title = '电池工厂起火致5人死亡' where story_id = '{PLANT}';"
    at_once += "update story_days set is_minor = false"
    text = sent(at_once, "send: breaking", "2026-06-01 13:10")
    assert "青岚港" in text and "电池工厂" in text
    text = sent(f"{at_once}, repeats = if(story_id = '{PLANT}', '{FOG}', null)", "send: breaking", "2026-06-01 13:20")
    assert "青岚港" in text and "电池工厂" not in text
