"""What linking keeps from one day or round for the next must change nothing."""

import numpy as np
import pyarrow as pa
import pytest

from redian.algorithms.topics import linking as rounds
from redian.lake.tables import EVENTS
from redian.stages.analysis import linking
from redian.stages.engine.build import Build

pytestmark = pytest.mark.slow


def judged(inputs):
    found = linking.link_day(inputs)
    vectors = found.parts.vectors
    pairs = [
        [values.tolist() for values in (one.asking, one.other, one.odds, *one.features.values())]
        for one in found.rounds
    ]
    return found.story_ids, vectors.term_lists(), vectors.weight_lists(), pairs


def test_a_day_in_a_run_is_judged_as_it_is_alone_with_every_pair_anew(clean, monkeypatch):
    build = Build(clean)
    # Stories then lose their oldest events as well as gain new ones.
    settings = clean.settings.model_copy(
        update={"stories": clean.settings.stories.model_copy(update={"quiet_days": 3})}
    )
    monkeypatch.setattr(Build, "settings", settings)
    run = [step.work for step in linking.PLAN(build)]
    in_a_run = [judged(inputs) for inputs in run]

    without = rounds._Judged.without
    monkeypatch.setattr(rounds._Judged, "without", lambda pairs, changed: without(pairs, np.ones_like(changed)))
    assert in_a_run == [judged(linking.PLAN.inputs(build, day)) for day in build.days]
    assert any(len(pairs) > 1 for *_, pairs in in_a_run)


def test_a_trial_keeps_nothing_from_the_trial_before_it(clean):
    build = Build(clean)
    _, middle, *_, last = build.days

    def trial(inputs, day_apart):
        def linked(day):
            story = "apart" if day == day_apart else "whole"
            return pa.chunked_array([[story] * build.rows(EVENTS, day)])

        return linking.link_day(inputs, linked).parts.vectors.weight_lists()

    used = linking.PLAN.inputs(build, last)
    trial(used, day_apart=None)
    assert trial(used, middle) == trial(linking.PLAN.inputs(build, last), middle)
