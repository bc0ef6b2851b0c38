"""`redian hot` and `redian story`."""

import csv
import io
import json
import os
from datetime import date

import pytest
from rich.cells import cell_len
from rich.console import Console
from typer.testing import CliRunner

from redian.cli.commands.hot import app
from redian.errors import RedianError
from redian.presentation.exports import as_csv
from redian.presentation.terminal.rankings import print_ranking
from redian.reads.filters import Filter
from redian.reads.periods import period_of
from redian.reads.rankings import ranking
from redian.reads.reader import reading
from tests.presentation.news import BRIDGE, FERRY, HOSTILE, altered
from tests.support import redian_process, sql


def run(home, *words):
    return CliRunner().invoke(app, [*words, "--home", str(home.path)], catch_exceptions=False)


def id_of(home, external_id):
    return sql(home, "select article_id from articles where external_id = ?", external_id)[0][0]


def test_the_default_is_the_latest_day(news):
    title, _, topic, _ = run(news, "hot").stdout.splitlines()
    assert title == "热点 2020-06-08 Monday  top 1 of 1, from 1 article"
    assert topic.split() == ["1", "1.0", "1", "1", "continuing", id_of(news, "bridge"), "青岚大桥通车一周点亮夜景"]


def test_json_holds_the_rows_of_the_table(news):
    rows = json.loads(run(news, "hot", "--day", "2020-06-01", "--json").stdout)
    assert [(row["day"], row["rank"], row["article_count"], row["original_count"]) for row in rows] == [
        ("2020-06-01", 1, 3, 2),
        ("2020-06-01", 2, 1, 1),
    ]
    assert list(rows[0]) == [column for column, *_ in sql(news, "describe hot_daily")]


@pytest.mark.parametrize(
    ("words", "ranks"),
    [
        ("--week 2020-W23", [1, 2, 3]),
        ("--week 2020-06-04 --top 2", [1, 2]),
        ("--week latest", [1]),
        ("--day 2020-06-01 --category 气象", [1]),
        ("--day 2020-06-08 --category 气象", []),
    ],
)
def test_options_choose_the_rows(news, words, ranks):
    assert [row["rank"] for row in json.loads(run(news, "hot", "--json", *words.split()).stdout)] == ranks


def test_csv_opens_in_excel_whatever_the_locale(news):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    output = redian_process(
        "hot", "--day=2020-06-02", "--csv", "--home", news.path, env=ascii_only, encoding="utf-8"
    ).stdout
    assert output.startswith("\ufeffday,rank,")
    assert f"'{HOSTILE}" in [row["headline"] for row in csv.DictReader(io.StringIO(output))]


@pytest.mark.parametrize("cell", ["=A1", "+1", "-1", "@SUM(A1)", " =A1", "\t=A1", "\r=A1", "＝A1"])
def test_no_cell_becomes_a_formula(cell):
    [_, (text, number)] = csv.reader(io.StringIO(as_csv(["a", "b"], [{"a": cell, "b": -1}]).decode()))
    assert (text[0], text[1:].strip(), number) == ("'", cell.strip(), "-1")


def test_control_characters_never_reach_the_terminal(news, tmp_path):
    title = "a\x1b]0;x\x07\x9b2J\u202e\nb"
    changes = "update hot_daily set headline = {0}, keywords = {0}; update articles set title = {0}, source = {0}"
    home = altered(news, tmp_path, changes.format(f"'{title}'"))
    outputs = [run(home, *words).stdout for words in (["hot"], ["hot", "--csv"], ["hot", "--json"])]
    outputs += [run(home, "story", id_of(news, "bridge")).stdout, on_a_terminal(home, None)]
    for output in outputs:
        assert "2J" in output
        assert not set(output) & set("\x1b\x07\x9b\u202e")
    assert json.loads(outputs[2])[0]["headline"] == title


def on_a_terminal(home, day):
    console = Console(file=io.StringIO(), force_terminal=True, color_system=None, width=80)
    with reading(home) as reader:
        print_ranking(console, ranking(reader, period_of(reader, day), Filter()), 20)
    return console.file.getvalue()


def test_the_table_fits_80_columns_and_cuts_nothing(news):
    output = on_a_terminal(news, date(2020, 6, 2))
    assert max(map(cell_len, output.splitlines())) <= 80
    assert "…" not in output
    assert "[red]" in output
    assert id_of(news, "library") in output


def test_partial_and_bad_periods_say_so(news, tmp_path):
    home = altered(
        news,
        tmp_path,
        "update days set status = 'check failed', findings = 'garbled' where day = '2020-06-02';"
        "insert into days values ('2020-06-09', 'sources failed', true, 0, 1, 4, null, null)",
    )
    assert "partial" in run(news, "hot", "--week", "latest").stdout
    assert "partial" not in run(news, "hot", "--week", "2020-W23").stdout
    assert "2020-06-02 has the status 'check failed' (garbled)" in run(home, "hot", "--week", "2020-W23").stdout
    assert "'sources failed' (4 of 5)" in run(home, "hot").stdout
    exported = run(home, "hot", "--json")
    assert json.loads(exported.stdout) == []
    assert "sources failed" in exported.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hot --day 2020-06-03", "nothing is published for 2020-06-03.*from 2020-06-01 to 2020-06-08"),
        ("hot --week 9999-W52", "nothing is published for 9999-W52"),
        ("hot --day yesterday", "not a day"),
        ("hot --category 钓鱼", "there are .*气象, 社会"),
        ("hot --day 2020-06-01 --week 2020-W23", "either a day or a week"),
        ("hot --json --csv", "either --json or --csv"),
        ("story 0123", "no story, event or article has the id '0123'"),
    ],
)
def test_errors_name_the_cause(news, words, message):
    with pytest.raises(RedianError, match=message):
        run(news, *words.split())


def test_a_missing_or_damaged_database_is_explained(home):
    with pytest.raises(RedianError, match="nothing is published in"):
        run(home, "hot")
    assert not home.path.exists()
    home.path.mkdir()
    home.database.write_bytes(b"junk" * 9999)
    with pytest.raises(RedianError, match="`redian build` publishes it anew"):
        run(home, "hot")


def test_a_timeline_folds_reprints_and_keeps_local_time(news):
    output = run(news, "story", id_of(news, "bridge")).stdout
    assert output.split("\n\n")[1].splitlines()[:2] == ["Milestones", f"◆ 2020-06-01 08:00 晨报 {BRIDGE}"]
    first, reprint = f"{id_of(news, 'bridge')} https://news.example/bridge", f"晚报 {id_of(news, 'copy')}"
    assert f"│ 08:00 晨报 {BRIDGE}\n│       {first}\n│       + 1 reprint: {reprint}\n" in output
    assert [line.split()[1] for line in output.splitlines() if line.startswith("●")] == [
        "2020-06-01",
        "2020-06-02",
        "2020-06-08",
    ]
    assert FERRY not in output


def test_any_id_that_was_published_leads_to_its_story(news, tmp_path):
    story = id_of(news, "bridge")
    home = altered(news, tmp_path, f"insert into story_aliases values ('abc', '{story}', '2020-06-02')")
    notes = {"ABC": "merged into this one on 2020-06-02", id_of(news, "bus"): "Event", id_of(news, "copy"): "Article"}
    for any_id, note in notes.items():
        lines = run(home, "story", any_id).stdout.splitlines()
        assert lines[1].startswith(story)
        assert note in lines[3]
    with pytest.raises(RedianError, match=r"news.json, row 8\) is a reject, so it is in no story: no text"):
        run(home, "story", sql(home, "select article_id from rejects")[0][0])


def test_a_large_event_is_abridged_but_shows_the_article_asked_for(news, tmp_path):
    copies = "select articles.* replace ('x' || n as article_id, 'x' || n as duplicate_group_id, '第' || n as title)"
    home = altered(
        news,
        tmp_path,
        f"insert into articles {copies} from articles, range(8) t(n) where external_id = 'ferry';"
        f"update events set article_count = 9 where headline = '{FERRY}'",
    )
    assert "and 4 more" in run(home, "story", "x0").stdout
    assert "第7\n" in run(home, "story", "x7").stdout
    assert run(home, "story", "x0", "--all").stdout.count("07:00") == 9


def test_a_ranking_prints_under_an_ascii_locale(news):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "青岚大桥" in redian_process("hot", "--home", news.path, env=ascii_only).stdout
