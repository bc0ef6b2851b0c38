"""What linking keeps from one day or round for the next must change nothing."""

import numpy as np
import pytest

from redian.algorithms.topics import linking as rounds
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
