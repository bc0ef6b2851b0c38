"""An imported source that stays away is named by the days, the briefing and the client's report."""

from collections import Counter
from datetime import date, timedelta

import pytest

from redian.algorithms.absence import absent_sources
from tests.news import built, report, row, write
from tests.reads.news import command
from tests.support import sql

MONDAY = date(2026, 6, 1)
COUNTS = {"#": 30, ".": 0, ",": 1, "s": 2}


def flagged(pattern, sources=1):
    """Judge days on which the others have 60 articles. The pattern says what the rest have between them."""
    days = [MONDAY + timedelta(n) for n in range(len(pattern))]
    counts = {
        day: Counter({"others": 60} | {f"source {n}": COUNTS[mark] // sources for n in range(sources)})
        for day, mark in zip(days, pattern, strict=True)
    }
    found = absent_sources(counts, days, lambda day: [other for other in days if other < day])
    return "".join("!" if day in found else "-" for day in days)


@pytest.mark.parametrize(
    ("pattern", "wanted"),
    [
        ("########...........", "--------!!!!!!!!!!!"),
        ("####...........####", "----!!!!!!!!!!!----"),
        ("##.#..#.#..#..#.#..", "--!-!!-!-!!-!!-!-!!"),
        ("########,,,,,,,,,,,", "--------!!!!!!!!!!!"),
        ("#####..#####..#####..", "-----!!--------------"),
        ("#......#......#......#......", "-!------!!!!----------------"),
        ("#..#...#..#...#..#...#.......", "-!--!!!-!!-!------------!!!!!"),
        ("....####", "--------"),
        ("..#.....", "--------"),
        ("ssssss.s", "--------"),
    ],
    ids=[
        "ends",
        "gap",
        "scattered",
        "trickle",
        "rests at weekends",
        "weekly",
        "twice a week",
        "begins",
        "once",
        "small",
    ],
)
def test_a_day_is_judged_by_the_days_before_it(pattern, wanted):
    assert flagged(pattern) == wanted


def test_small_sources_that_leave_together_are_missed():
    assert flagged("#######..", sources=10) == "-------!!"


def test_the_days_the_briefing_and_the_report_name_the_source(home, tmp_path):
    days_of = {"alpha": (1, 2, 3, 4), "beta": (1, 2), "late": (3, 4)}
    rows = [
        row(f"{source} {day} {n}", *report(n, f"{source} {day}"), day, source)
        for source, days in days_of.items()
        for day in days
        for n in range(5)
    ]
    write(home.watchlists_file, "mars: {match: 火星}")
    assert not built(home, rows, "workers: 1").failures
    wanted = [("ok", None)] * 2 + [("sources absent", "beta")] * 2
    assert sql(home, "select status, absent_sources from days order by day") == wanted
    assert "缺少来源 beta 的文章" in command(home, "brief", "--day=2026-06-03").stdout
    assert "7 天中有 2 天缺少来源 beta" in command(home, "brief", "--week=2026-W23").stdout
    command(home, "report", tmp_path / "a.html", "--client", "--watchlist=mars", "--from=2026-06-03", "--to=2026-06-04")
    text = (tmp_path / "a.html").read_text("utf-8")
    assert "本期 2 天中有 2 天缺少来源 beta" in text
    assert "上期 2 天中有 2 天缺少来源 late" in text
