"""Why an event is in its story, and why it is not in a near one. The day is linked again to find out."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.text.lexicon import WordClass
from redian.algorithms.topics.features import FEATURES, term_keys
from redian.algorithms.topics.link_model import are_another_matter, are_strangers_filings, share_only_a_place
from redian.algorithms.topics.linking import Round
from redian.core.arrays import positions
from redian.lake.tables import EVENTS, PLACED_EVENTS, STORIES, VOCABULARY
from redian.stages.analysis import linking
from redian.stages.analysis.home_files import load_link_model
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import row_of

_SHOWN_TERMS, _SHOWN_REASONS = 8, 3


def explain_link(build: Build, day: date, event_id: str) -> Iterator[str]:
    event = row_of(build, EVENTS, day, event_id, "original_id")
    assert event, "the caller has found it among the day's events"
    if event["original_id"]:
        return
    found = linking.link_day(inputs := linking.PLAN.inputs(build, day))
    told = _Teller(build, day, found, linking.threshold_of(inputs, found.parts))
    part, joined, refused = found.first_event + event["row"], [], []
    for round_ in found.rounds:
        for pair in np.flatnonzero(round_.asking == round_.set_of_part[part]).tolist():
            if round_.joined[pair]:
                joined.append((round_, pair))
            elif found.sets[round_.other[pair]] != found.sets[part]:
                refused.append((round_, pair))
    if not joined:
        yield "it joined nothing, and so began a story" if refused else "nothing else is like it, so it began a story"
    for round_, pair in joined:
        yield from told.pair("joined", round_, pair)
    if refused:
        round_, pair = max(refused, key=lambda judged: judged[0].odds[judged[1]])
        yield from told.pair("nearest that it did not join:", round_, pair)
        if round_.odds[pair] > 0:
            yield "  that would have done, but another link came first"


@dataclass(frozen=True)
class _Teller:
    build: Build
    day: date
    found: linking.Linking
    threshold: float | None

    def pair(self, verb: str, round_: Round, pair: int) -> Iterator[str]:
        other = int(round_.other[pair])
        noun = "story" if other < self.found.first_event else "event"
        yield f"{verb} {noun} {self.found.ids[other]}  {self._headline(other)}"
        if self.threshold:
            yield f"  similarity {round_.features['similarity'][pair]:.3f} (threshold {self.threshold:.3g})"
        else:
            own = {name: values[pair : pair + 1] for name, values in round_.features.items()}
            shares = {name: share[0] for name, share in load_link_model(self.build.home).shares(own).items()}
            yield f"  chance of being one story {1 / (1 + np.exp(-round_.odds[pair])):.0%}; over 50% is needed"
            for side, sign in (("for", 1), ("against", -1)):
                names = sorted((name for name in shares if shares[name] * sign > 0.05), key=lambda n: -abs(shares[n]))
                if reasons := [f"{FEATURES[name].meaning} {shares[name]:+.1f}" for name in names[:_SHOWN_REASONS]]:
                    yield f"  {side}: {', '.join(reasons)}"
            if are_strangers_filings(round_.features)[pair]:
                yield "  both are filings, and neither names the other's firm"
            if are_another_matter(round_.features)[pair]:
                yield "  these flashes share too little with the story's other news of the day"
            if share_only_a_place(round_.features)[pair]:
                yield "  a place is nearly all that they share, and that is too little for a small story"
        yield f"  they share {self._shared_words(round_, pair) or 'no word'}"

    def _headline(self, part: int) -> str:
        key, is_story = self.found.ids[part].as_py(), part < self.found.first_event
        days = self.build.before(self.day, self.build.settings.stories.quiet_days) if is_story else [self.day]
        rows = (
            row_of(self.build, STORIES if is_story else PLACED_EVENTS, day, key, "headline") for day in reversed(days)
        )
        return next((row["headline"] for row in rows if row), "")

    def _shared_words(self, round_: Round, pair: int) -> str:
        parts = self.found.parts
        products = np.ones(len(parts.vectors.terms))
        for side in (round_.asking, round_.other):
            sizes = parts.sizes * (round_.set_of_part == side[pair])
            products *= sizes @ parts.vectors.matrix / sizes.sum()
        words = self.build.lake.read(VOCABULARY, self.day).filter(pc.field("word_class") != WordClass.BIGRAM)
        keys = term_keys(words["term"].combine_chunks(), words["word_class"].to_numpy())
        best = np.argsort(-products)[: np.count_nonzero(products)]
        rows = positions(parts.vectors.terms.take(pa.array(best)), keys)
        named = [f"{words['term'][row]} {products[term]:.3f}" for term, row in zip(best, rows, strict=True) if row >= 0]
        return ", ".join(named[:_SHOWN_TERMS])
