"""Cues are data, and a cue that several algorithms need is written once."""

import pytest

from redian.algorithms import cues
from redian.algorithms.lines.kinds import GRAM_LENGTHS, traits_of
from redian.algorithms.milestones.title_cues import news_value
from redian.algorithms.subjects.mentions import Mention
from redian.stages.engine import daily
from redian.stages.engine.build import Build


@pytest.mark.parametrize("items", ["早报", "[]", "['']", "[[早晚]]"])
def test_a_cue_that_is_no_list_of_patterns_is_refused(items, tmp_path, monkeypatch):
    monkeypatch.setattr(cues, "FOLDER", tmp_path)
    (tmp_path / f"{tmp_path.name}.yaml").write_text(f"digest: {items}", "utf-8")
    with pytest.raises(ValueError, match="digest must be a list of patterns"):
        cues.cues(tmp_path.name)


@pytest.mark.parametrize(
    ("title", "is_digest"),
    [
        ("【听潮早报】岚峰电子发布新品", True),
        ("岚峰电子等公司公告汇总", True),
        ("霁川8点见:岚峰电子发布新品", True),
        ("岚峰电子及早报告了故障", False),
    ],
)
def test_kinds_milestones_and_mentions_agree_on_a_digest(title, is_digest):
    assert traits_of([title], [""])["names a digest"][0] == is_digest
    assert (news_value(title) == 0) == is_digest
    assert f"title round-up {is_digest}" in Mention(title, "", [(0, 1)], []).about_features()


def test_no_cue_of_kinds_can_be_taken_for_a_run_of_characters():
    assert min(map(len, traits_of([], []))) > max(GRAM_LENGTHS)


def test_a_changed_cue_makes_a_stage_stale(home, tmp_path, monkeypatch):
    path, digests = tmp_path / "titles.yaml", set()
    monkeypatch.setattr(daily, "cue_files", lambda: [path])
    for words in ("早报", "早报", "晚报"):
        path.write_text(f"digest: [{words}]", "utf-8")
        digests.add(daily.Daily(lambda build, day: {}).fixed(Build(home)))
    assert len(digests) == 2


def test_the_cues_of_reads_and_delivery_make_no_stage_stale():
    assert cues.cues("reading/steps")
    assert {path.parent for path in cues.cue_files()} == {cues.FOLDER}
