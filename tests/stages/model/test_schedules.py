"""A few of the schedules that bench/schedules.py runs by the thousand."""

import pytest

from tests.delivery.services import Clock, Services
from tests.ingest.crawl.sites import Sites
from tests.stages.model.schedules import Schedule


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_schedule_ends_with_the_tables_of_a_clean_build(any_home, tmp_path, seed):
    with Sites() as sites, Services(Clock()) as services:
        schedule = Schedule(seed, any_home.address, tmp_path, sites, services)
        assert schedule.run() == [], schedule.log
