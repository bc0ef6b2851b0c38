"""Spreading a stage over workers."""

import pytest

from redian.home import Home
from redian.stages import chunks
from redian.stages.planner import build
from redian.stages.tasks import SPREAD_TASKS, TASKS
from tests.news import RAIL, add, row, stream, two_days, write
from tests.support import published

pytestmark = pytest.mark.slow


def test_chunks_in_any_order_do_all_of_a_stage_and_give_the_same_tables(home, clean_tables):
    write(home.settings_file, "chunk_articles: 30")
    add(home, stream())
    for stage in SPREAD_TASKS[1:]:
        build(home, TASKS[TASKS.index(stage) - 1])
        planned = chunks.plan(home, stage)
        assert sorted(chunks.build(Home(home.path), chunk).built[stage] for chunk in reversed(planned)) == [3, 3, 4]
        assert chunks.plan(home, stage) == []
        made = home.storage.list("lake")
        build(home, stage)
        assert made.items() <= home.storage.list("lake").items()
    build(home)
    assert published(home) == clean_tables


def test_a_little_work_makes_no_chunks(copy):
    write(copy.settings_file, "chunk_articles: 2")
    add(copy, [row(str(day), "云溪高铁开通", RAIL, day) for day in (11, 12, 13)])
    build(copy, "articles")
    assert chunks.plan(copy, "terms") == []


def test_a_chunk_whose_inputs_have_gone_leaves_the_work_to_the_build(home, small_tables):
    add(home, two_days())
    build(home, "articles")
    assert not chunks.build(home, chunks.Chunk("idf", "2026-06-07", "2026-06-08")).built
    build(home)
    assert published(home) == small_tables
