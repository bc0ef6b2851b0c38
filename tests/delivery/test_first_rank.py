"""What breaks soon, what never does, and which entries earn a line its badge."""

from contextlib import closing
from datetime import datetime
from types import SimpleNamespace

import duckdb
import pytest

from redian.delivery.breaking import BreakingAlerts
from redian.home import Home
from redian.presentation.briefing.composing import Composer
from redian.reads.boards import best_entries
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.reader import connect
from tests.news import built, report, row

SLIDE, SHORTS = "云溪县发生山体滑坡 多人被埋", "望屿男士流行穿短裤上班"
STORIES = {
    "slide": [
        *[(3, "14:00", SLIDE), (3, "14:15", SLIDE), (4, "09:00", "云溪县山体滑坡已致12人遇难")],
        *[(7, f"09:0{n}", "云溪县山体滑坡已致15人遇难") for n in range(2)],
    ],
    "shorts": [(3, f"13:0{n}", SHORTS) for n in range(6)],
    "war": [
        *[(2, f"08:0{n}", "青岚军方宣布封锁白鹭海峡") for n in range(2)],
        *[(3, f"20:0{n}", "望屿与青岚同意停火") for n in range(2)],
    ],
    "echo": [(3, f"20:1{n + 1}", "苍梧斡旋下交战双方达成停火协议") for n in range(3)],
    "talk": [(2, f"10:0{n}", "苍梧举行漆器论坛") for n in range(6)],
}


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    """A home with a landslide, a fad, a war, its ceasefire told apart and a forum, and with three entries on the war."""
    rows = [
        row(f"{name}-{n}", title, report(name, f"paper{n}")[1], day, f"paper{n}", clock)
        for name, own in STORIES.items()
        for n, (day, clock, title) in enumerate(own)
    ]
    built(home := Home(tmp_path_factory.mktemp("first_rank")), rows, "workers: 1")
    with duckdb.connect(home.database) as db:
        db.execute("""
            insert into board_entries by name
            select 'weibo' as board, '微博' as board_name, '2026-06-03'::date as day, entry as title, best_rank,
                story_id, article_id
            from articles join (
                values ('war-2', '望屿青岚停火', 9), ('war-2', '青岚军方回应油价', 1), ('war-0', '青岚封锁白鹭海峡', 2)
            ) as entries(external_id, entry, best_rank) using (external_id)
        """)
    with closing(connect(home)) as opened:
        yield opened


def test_the_first_rank_breaks_at_its_second_source_and_only_a_new_turn_is_told_again(reader):
    receipts, composer = SimpleNamespace(marks={}), Composer(reader, reader.home.settings.timezone, "zh")

    def sent(time):
        now = datetime.fromisoformat(f"2026-06-{time}+08:00")
        if not (due := BreakingAlerts(composer, Filter(), receipts, now, 3).due(10)):
            return []
        receipts.marks |= {mark: now.date() for marks in due.story_marks.values() for mark in marks}
        return [topic.headline for topic in due.briefing.topics]

    assert len({one["story_id"] for one in reader.rows("from articles where external_id like 'war%'")}) == 1
    assert len({one["story_id"] for one in reader.rows("from articles where title like '%停火%'")}) == 2
    assert sent("02 10:10") == ["青岚军方宣布封锁白鹭海峡"]
    assert (sent("03 14:10"), sent("03 14:15")) == ([], [SLIDE])
    assert (sent("03 20:10"), sent("03 20:20"), sent("04 09:10")) == (["望屿与青岚同意停火"], [], [])
    assert len({one["story_id"] for one in reader.rows("from articles where external_id like 'slide%'")}) == 1
    assert sent("07 09:10") == []  # By now the first reports are too old to be compared with.


def test_a_badge_is_only_for_an_entry_on_the_line_s_own_news_in_its_period(reader):
    (article,) = reader.rows("from articles where external_id = 'war-2'")

    def rank(headline):
        line = {"story_id": article["story_id"], "headline": headline, "headline_id": None, "summary": None}
        return [entry["board_rank"] for entry in best_entries(reader, Period.day(article["day"]), [line]).values()]

    assert (rank("望屿与青岚同意停火"), rank("青岚军方宣布封锁白鹭海峡")) == ([9], [])
