"""Linking: each of a day's events is linked to an open story, or begins one."""

from dataclasses import dataclass, field
from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.text.kept_vectors import KeptVectors
from redian.algorithms.topics.features import Parts
from redian.algorithms.topics.link_model import BUNDLED_TREES, plain_similarity
from redian.algorithms.topics.linking import Judge, Round, link
from redian.algorithms.topics.thresholds import story_threshold
from redian.core.arrays import Ints, positions
from redian.lake.tables import EVENT_ARTICLES, EVENTS, STORY_LINKS
from redian.stages.analysis.home_files import link_model_file, load_link_model
from redian.stages.analysis.open_stories import Linked, read_open_stories, reprinted_stories
from redian.stages.engine.build import Build
from redian.stages.engine.daily import Daily, Inputs, Reads, on
from redian.stages.engine.libraries import FOLDING
from redian.stages.engine.stage import Stage, one_by_one
from redian.user_files.settings import STORY_THRESHOLD, Settings


@dataclass(frozen=True)
class Linking:
    """How a day was linked. Its parts are the open stories, and from `first_event` on its events."""

    parts: Parts
    ids: pa.Array
    """Each part's own id, which is that of a story or of an event."""
    first_event: int
    sets: Ints
    story_ids: pa.Array
    """The story that each part ends in."""
    rounds: list[Round]


@dataclass(frozen=True)
class _Kept:
    """What one day hands to the next, which has mostly the same open stories."""

    parts: KeptVectors = field(default_factory=KeptVectors)
    texts: KeptVectors = field(default_factory=KeptVectors)


def reach(settings: Settings) -> int:
    """Return the most days that can lie between two articles of a story, but for a correction."""
    return max(settings.stories.quiet_days, settings.duplicates.window_days)


def link_day(
    inputs: Inputs, linked: Linked | None = None, judge: Judge | None = None, keeps_rounds: bool = True
) -> Linking:
    """Link one day's events. By default earlier links are the stored ones, and the settings give the judge."""
    # What is kept holds only while the earlier links stay as they are, which those of a trial do not.
    kept = _Kept() if linked else inputs.carried(_Kept)
    linked = linked or partial(_stored, inputs)
    stories, events = read_open_stories(inputs, linked, kept.parts), inputs.read(EVENTS, "event_id", "article_count")
    given = reprinted_stories(inputs, linked)
    known = pa.concat_arrays([stories.ids, given])
    is_placed = known.is_valid().to_numpy(zero_copy_only=False)
    parts = Parts(
        stories.vectors,
        sizes=np.append(stories.sizes, events["article_count"].to_numpy()),
        quiet_days=np.append(stories.quiet_days, np.zeros(len(events))),
        tied=np.where(is_placed, positions(known, known), np.arange(len(known))),
        is_placed=is_placed,
        gists=stories.gists,
    )
    sets, rounds = link(parts, judge or judge_of(inputs, parts), inputs.settings.workers, keeps_rounds, kept.texts)

    # A new story has the id of its earliest event.
    ids = pa.concat_arrays([stories.ids, events["event_id"].combine_chunks()])
    earliest = np.full(len(sets), len(sets))
    np.minimum.at(earliest, sets, np.arange(len(sets)))
    return Linking(parts, ids, len(stories.ids), sets, pc.coalesce(known.take(sets), ids.take(earliest[sets])), rounds)


def threshold_of(inputs: Inputs, parts: Parts) -> float | None:
    """Return the similarity that a link needs, or None if a model decides."""
    threshold = inputs.settings.stories.threshold
    if threshold == "auto":
        return story_threshold(parts.vectors.matrix, parts.sizes) or STORY_THRESHOLD
    return None if threshold == "learned" else threshold


def judge_of(inputs: Inputs, parts: Parts) -> Judge:
    threshold = threshold_of(inputs, parts)
    return plain_similarity(threshold) if threshold else inputs.once(load_link_model)


def _make(inputs: Inputs) -> list[pa.Table]:
    found = link_day(inputs, keeps_rounds=False)
    events = slice(found.first_event, None)
    return [STORY_LINKS.from_columns(event_id=found.ids[events], story_id=found.story_ids[events])]


def _stored(inputs: Inputs, day: date) -> pa.ChunkedArray:
    inputs.check_ids([EVENTS, STORY_LINKS], [day])
    return inputs.read(STORY_LINKS, "story_id", day=day)["story_id"]


def _reads(build: Build, day: date) -> Reads:
    earlier = build.before(day, reach(build.settings))
    return on([*earlier, day], EVENTS) | on(earlier, EVENT_ARTICLES, STORY_LINKS)


PLAN = Daily(_reads, settings=["stories"], files=lambda home: [link_model_file(home), BUNDLED_TREES])
STAGE = Stage("linking", 7, (STORY_LINKS,), PLAN, one_by_one(_make), task="stories", libraries=FOLDING, is_chained=True)
