"""A day whose news is not all in yet says so, and its trends compare like with like."""

from datetime import timedelta

import pytest

from tests.ingest.crawl.sites import day
from tests.news import FOG, MUSEUM, RAIL, built, row
from tests.support import sql


@pytest.mark.slow
@pytest.mark.parametrize(("source", "time"), [("alpha", "20:00"), ("beta", "00:00")], ids=["evening", "other source"])
def test_a_story_does_not_fade_for_want_of_what_is_not_in_yet(home, source, time):
    """The same pair of days is there twice: once it ends today, and once three days ago."""

    def on(one, key, title, text, source="alpha", time="00:00"):
        return row(f"{one} {key}", title, text, source=source) | {"published_at": f"{one} {time}"}

    today = day()
    past, rows = today - timedelta(3), []
    news = {"青岚港封航": FOG, "云溪高铁开通": RAIL, "苍梧博物馆新馆落成": MUSEUM}
    for last in (past, today):
        before = last - timedelta(1)
        rows += [on(one, title, title, text) for one in (before, last) for title, text in news.items()]
        rows += [on(before, n, "青岚港封航", FOG, source, time) for n in range(6)]
    built(home, rows)
    query = "select status, trend from hot_daily where day = ? and headline = '青岚港封航'"
    assert sql(home, query, today) == [("partial", "continuing")]
    assert sql(home, query, past) == [("ok", "fading")]
