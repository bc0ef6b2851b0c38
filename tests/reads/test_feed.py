"""A feed's ids and times, as its stories change."""

import shutil
import time

import feedparser
import pytest

from redian.home import Home
from redian.stages.planner import build
from tests.news import FOG, FOG_AGAIN, RAIL, built, row, write
from tests.presentation.news import altered
from tests.reads.news import command, printed


def feed_of(home, *words):
    return feedparser.parse(command(home, "feed", *words).stdout_bytes)


@pytest.mark.slow
@pytest.mark.parametrize("is_recorded", [True, False], ids=["known from the record", "below the overall top"])
def test_an_entry_keeps_its_id_and_its_time_moves_with_its_wording(home, is_recorded):
    def entry():
        if is_recorded:  # A home that can only be read remembers nothing.
            shutil.rmtree(home.path / "state/feeds", ignore_errors=True)
        (found,) = feed_of(home, "--watchlist=port").entries
        return found.id, found.updated

    write(home.watchlists_file, "port: {match: 青岚港}")
    rail = [row(f"rail{n}", "云溪至白鹭高铁开通", RAIL, source=f"site{n}") for n in range(5)]
    built(home, [row("fog", "青岚港因大雾封航", FOG), *rail], f"workers: 1\nhot: {{top: {1 + is_recorded}}}")
    (first_id, _), (before,) = entry(), printed(home, "hot", "--watchlist=port")
    built(home, [row("earlier", "大雾致青岚港封航", FOG_AGAIN, source="beta", time="07:30")])
    (second_id, second_time), (after,) = entry(), printed(home, "hot", "--watchlist=port")
    assert before["story_id"] != after["story_id"] and first_id == second_id
    assert entry() == (first_id, second_time)

    time.sleep(is_recorded)  # A feed gives whole seconds.
    write(home.corrections_file, f"rename: {{{after['story_id']}: 青岚港全天停航}}")
    build(home)
    third_id, third_time = entry()
    assert third_id == first_id and third_time > second_time


def test_a_feeds_id_is_its_homes_own_and_moves_with_it(early, tmp_path):
    (tmp_path / "one").mkdir()
    home = altered(early, tmp_path / "one", "select 1")
    own = feed_of(home).feed.id
    assert own != feed_of(early).feed.id
    assert own == feed_of(Home(home.path.rename(tmp_path / "moved"))).feed.id
