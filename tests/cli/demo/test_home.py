from datetime import date, timedelta

import pytest

from redian.cli.demo.home import open_demo, yesterday
from redian.errors import RedianError
from redian.ingest.crawl.sources import rules_of, source_names

ANCHOR = date(2025, 6, 8)


def test_a_demo_home_reaches_only_the_demo_sites(home):
    demo = open_demo(home.path, port=1234)
    rules = rules_of(demo.home)
    assert {host.rpartition(".")[2] for name in source_names(demo.home) for host in rules[name].hosts} == {"example"}
    assert demo.home.settings.crawl.host_map == {"*": "127.0.0.1:1234"}


def test_a_demo_whose_settings_were_emptied_still_goes_only_to_loopback(home):
    open_demo(home.path)
    home.settings_file.write_text("")
    with open_demo(home.path).served() as served:
        assert served.settings.crawl.host_map["*"].startswith("127.0.0.1:")
    with pytest.raises(RedianError, match="host_map"):
        _ = open_demo(home.path).port


def test_a_real_home_is_refused_and_left_as_it_was(home):
    _ = home.lake
    before = sorted(home.path.rglob("*"))
    with pytest.raises(RedianError, match="not a demo home"):
        open_demo(home.path)
    assert sorted(home.path.rglob("*")) == before


def test_a_home_keeps_its_anchor(home):
    assert open_demo(home.path, ANCHOR).days[0] == date(2025, 6, 1)
    assert open_demo(home.path).anchor == ANCHOR
    with pytest.raises(RedianError, match="anchored on 2025-06-08"):
        open_demo(home.path, ANCHOR + timedelta(1))


def test_the_anchor_is_a_day_that_has_ended(home):
    with pytest.raises(RedianError, match="has ended"):
        open_demo(home.path, yesterday() + timedelta(2))
    assert not home.path.exists()
