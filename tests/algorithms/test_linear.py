"""The linear model, and the one way to fit it."""

import numpy as np
import pytest

from bench.fit.linear import fit_choice, fit_odds, folds
from redian.algorithms import linear
from redian.algorithms.linear import Linear


def test_names_values_and_columns_score_alike_and_a_strange_feature_weighs_nothing():
    model = Linear({"intercept": -1, "long": 2, "asks": -0.5})
    assert model.score(["long", "strange"]) == 1
    assert model.score({"long": 0.5, "asks": 1, "strange": 9}) == -0.5
    columns = {"long": np.array([1, 0.5]), "asks": np.array([False, True]), "strange": np.array([1, 9])}
    assert model.scores(columns).tolist() == [1, -0.5]


def test_a_saved_model_is_the_one_that_is_read_next(tmp_path, monkeypatch):
    monkeypatch.setattr(linear, "path_of", lambda name: tmp_path / name)
    for weight in (1.5, -2):
        Linear({"快讯": weight}).save(tmp_path / "invented")
        assert Linear.bundled("invented").score(["快讯"]) == weight


def test_fitted_odds_are_those_of_the_examples():
    model = fit_odds([{"cue": 1}] * 4 + [{}] * 4, [1, 1, 1, 0, 1, 0, 0, 0], penalty=1e-6)
    assert [model.score(["cue"]), model.score([])] == pytest.approx([np.log(3), -np.log(3)], abs=0.02)


@pytest.mark.parametrize("weights", [[3, 1, 9], [3, 3, 1, 1, 9, 9]])
def test_a_fitted_choice_follows_the_weightier_groups_and_passes_over_one_with_no_answer(weights):
    model = fit_choice([{"cue": 1}, {}] * 3, list("aabbcc"), [1, 0, 0, 1, 0, 0], 1e-6, weights)
    assert model.score(["cue"]) == pytest.approx(np.log(3), abs=0.02)


def test_each_row_is_held_out_once_and_never_beside_its_group():
    groups = np.array(list("abacbc"))
    splits = list(folds(groups))
    assert sorted(np.concatenate([held for _, held in splits])) == list(range(6))
    assert all(len(held) and set(groups[fitted]).isdisjoint(groups[held]) for fitted, held in splits)
