"""`redian search`."""

import csv
import io
import json

import pytest
from typer.testing import CliRunner

from redian.cli.commands.search import app
from redian.errors import RedianError
from tests.presentation.news import FERRY, HOSTILE
from tests.support import redian


def search(home, *words):
    return CliRunner().invoke(app, [*words, "--home", str(home.path)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ("", "bridge copy night"),
        ("--from 2020-06-02", "night"),
        ("--to 2020-06-01", "bridge copy"),
        ("--source 晚报 --source 电台", "copy"),
        ("--from 2021-01-01", ""),
    ],
)
def test_options_narrow_the_rows(news, options, found):
    rows = json.loads(search(news, "主塔", "--json", *options.split()).stdout)
    assert [row["external_id"] for row in rows] == found.split()


def test_stories_come_with_their_articles_and_snippets(news):
    lines = search(news, "大橋 OR 能见度").stdout.splitlines()
    assert lines[0] == "6 articles in 2 stories"
    assert "│ and 2 more, which --all shows" in lines
    assert lines[-3:] == [
        f"│ 2020-06-01 晨报 {FERRY}",
        "│   云溪港清晨出现大雾，能见度不足百米，所有轮渡航线暂停。",
        "│   https://news.example/ferry",
    ]
    assert search(news, "大橋 OR 能见度", "--all").stdout.count("https://") == 6


def test_csv_is_safe_in_a_spreadsheet(news):
    (row,) = csv.DictReader(io.StringIO(search(news, "深夜", "--csv").stdout))
    assert (row["title"], row["in_title"]) == (f"'{HOSTILE}", "False")
    assert (row["day"], row["published_at"]) == ("2020-06-02", "2020-06-02 04:00:00Z")


def test_no_match_is_said(news):
    result = search(news, "火星")
    assert (result.stdout, result.stderr) == ("", "No article matches.\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--source 日报", "the largest are 晨报"),
        ("--from 2020-06-02 --to 2020-06-01", "is after"),
        ("--json --csv", "either"),
    ],
)
def test_bad_options_are_refused(news, options, message):
    with pytest.raises(RedianError, match=message):
        search(news, "大桥", *options.split())


def test_a_bad_query_is_one_line_that_points_at_the_fault(news):
    done = redian("search", "大桥 (通车", "--home", news.path, check=False)
    assert done.returncode == 1
    assert done.stderr == "error: this bracket is never closed, at character 4 of the query: 大桥 ▶(通车\n"
