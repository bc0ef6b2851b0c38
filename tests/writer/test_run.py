"""`redian run` with a writer."""

import pytest

from redian.cli.demo.home import open_demo, yesterday
from redian.cli.demo.server import DemoServer
from tests.support import redian, sql
from tests.writer.stand_in import MODERATION, NO_CREDIT


@pytest.mark.slow
def test_a_run_asks_unless_it_is_a_backfill_and_ranks_whatever_the_writer_does(home, stand_in):
    day, sites = yesterday(), DemoServer(yesterday())
    with sites.in_background():
        home = open_demo(home.path, day, sites.server_port).home
        stand_in.set_as_writer(home, top=1, requests_at_once=1)
        run = ("run", "--source", "linxi", "--home", home.path)

        assert "does not ask the writer" in redian(*run, "--from", day, "--to", day).stderr
        assert not stand_in.requests

        stand_in.answer = lambda _: NO_CREDIT
        failed = redian(*run, "--day", day, check=False)
        assert "has no credit" in failed.stderr
        assert str(day) in failed.stdout

        stand_in.answer = lambda _: MODERATION
        redian(*run, "--day", day)
    assert sql(home, "select distinct outcome from writer_requests order by all") == [("moderated",), ("no credit",)]
