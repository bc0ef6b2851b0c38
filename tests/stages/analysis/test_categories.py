from datetime import date

import pytest

from redian.algorithms.subjects.category import CATEGORIES
from redian.errors import RedianError
from redian.stages.analysis.categories import train
from redian.stages.planner import build
from tests.news import built, report, row
from tests.support import redian, sql


@pytest.mark.slow
def test_channels_then_classifiers_give_categories_and_change_no_story(home):
    known = [
        row(f"{channel}{n}", *report(channel, n), channel=channel) for channel in ("体育", "money") for n in range(20)
    ]
    built(
        home,
        [*known, row("x", *report("体育", "x"), day=2), row("y", *report("money", "y"), day=2)],
        "categories: {channels: {体育: sport}}",
    )
    guessed = "select category from articles where channel is null order by external_id"
    assert {category for (category,) in sql(home, guessed)} <= set(CATEGORIES)

    redian("train", "categories", "--home", home.path)
    assert set(+build(home).built) == {"subjects", "publish"}
    assert sql(home, guessed) == [("sport",), ("money",)]
    for table in ("stories", "hot_daily", "hot_weekly"):
        assert sql(home, f"select distinct category from {table} order by 1") == [("money",), ("sport",)]

    other = (home.classifiers / "money.json").stat().st_mtime_ns
    assert train(home, date.min, date.max, ["sport"]) == {"sport": 20}
    assert (home.classifiers / "money.json").stat().st_mtime_ns == other


@pytest.mark.slow
def test_training_without_categories_says_how_to_get_them(copy):
    with pytest.raises(RedianError, match=r"categories\.channels"):
        train(copy, date.min, date.max)
