"""Summaries: the sentence that best tells the headline's news, and the one after it if that adds a fact.

Two linear models judge them, `lead` and `sequel`. No summary is better than a bad one, so both may say no.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from redian.algorithms.cues import cues
from redian.algorithms.linear import Linear
from redian.algorithms.lines.counts import Counts
from redian.algorithms.lines.dating import age_in_days, with_dates
from redian.algorithms.lines.reports import Headline, Pieces, Report, pieces_of, share_in
from redian.algorithms.lines.sentences import GAP, has_paired_marks, stands_alone
from redian.algorithms.text.figures import TOLL, are_of_other_months, disagreements, figures_of, growing_counts

LONGEST = 200
"""The most characters of a summary."""
_READ_SENTENCES = 4
_QUOTED_REPORTS = 8
_ON_THE_HEADLINE = 0.33
"""The share of the headline that another report must open with, to be on its news."""
_TOUCHES_HEADLINE = 0.24
"""The share of the headline that a lead must have."""
_TELLS_HEADLINE = 0.75
"""The share of the headline that a lead from another report must have, in itself or in its own title.

Two raids on one region, or one festival in two cities, share well over half of their words.
"""
_LEAST_NEW_PIECES = 4
"""With fewer pieces of its own, a sentence only echoes the headline."""
_BACKGROUND_DAYS = 14
"""A sentence that tells of an older day is background."""
_NAMED = 0.4
"""A text that has this share of an actor's pieces names that actor."""
_PREDICATE = 6
"""What happened is mostly in so many last characters of a title."""
_REPEAT = 0.5
"""A sentence repeats another if this share of either one's pieces is in the other."""
_LEAST_ODDS, _GOOD_ODDS, _SEQUEL_ODDS = -2.2, 0.0, 0.8
"""The log odds that a lead needs, those at which a lone report is read no further, and those that a sequel needs."""
_WORTH_OF_THE_TOLL = 10
"""A story that is about its dead gives their number, whatever the model thinks of the sentence."""
_CLAUSE_END = re.compile(r"[；;]|[，,](?!\d)")

Features = dict[str, float]


class Sentence(NamedTuple):
    text: str
    report: Report
    place: int
    """Its place among its report's sentences."""
    pieces: Pieces


class Summariser:
    """Chooses what goes under the title of `head`. The story's `reports` have the best title first.

    `since` is the first day of the period. If `is_dated`, words such as 今天 become dates. In a reprint of an
    earlier day's article they always do.
    """

    def __init__(self, head: Report, reports: Sequence[Report], counts: Counts, since: date, is_dated: bool) -> None:
        self.head, self.counts, self.since, self.is_dated = head, counts, since, is_dated
        others = [one for one in reports if one is not head]
        self.headline = Headline(head, others)
        self.others = [one for one in others if self.headline.told_by(one.opening) >= _ON_THE_HEADLINE]
        """The other reports that open with the headline's news."""

    def summary(self) -> list[Sentence]:
        lead, best = None, _LEAST_ODDS
        for sentence in self.possible_leads():
            odds = round(Linear.bundled("lead").score(self.lead_features(sentence)), 4)
            if self.counts.has_the_toll(sentence.text) and not self.counts.has_the_toll(self.head.title):
                odds += _WORTH_OF_THE_TOLL
            if odds > best:
                lead, best = sentence, odds
                if not self.others and odds >= _GOOD_ODDS:
                    break
        if not lead:
            return []
        sequel = self.possible_sequel(lead)
        if sequel and round(Linear.bundled("sequel").score(self.sequel_features(sequel, lead)), 4) > _SEQUEL_ODDS:
            return [lead, sequel]
        return [lead]

    def possible_leads(self) -> Iterator[Sentence]:
        """Yield the sentences that are surely on the headline's news, stand alone, add to it and agree with it."""
        seen = set()
        for report in [self.head, *islice(filter(self._may_be_quoted, self.others), _QUOTED_REPORTS)]:
            for place in range(min(len(report.sentences), _READ_SENTENCES)):
                if not (sentence := self._sentence(report, place)) or sentence.text in seen:
                    continue
                seen.add(sentence.text)
                is_new = len(sentence.pieces - self.head.heading) >= _LEAST_NEW_PIECES
                if (
                    is_new
                    and not cues("leads")["only sets the scene"].search(sentence.text)
                    and self._is_on_the_news(sentence)
                    and stands_alone(sentence.text)
                    and self._is_true(sentence)
                ):
                    yield sentence

    def _may_be_quoted(self, other: Report) -> bool:
        if self.head.may_speak and not other.may_speak:
            return False
        # A story that is about its dead takes their latest number from whichever report has it.
        return self.counts.toll is not None or share_in(self.head.heading, other.opening) >= _TELLS_HEADLINE

    def _is_on_the_news(self, lead: Sentence) -> bool:
        is_own_opening = lead.report is self.head and self.head.sentences[lead.place] == self.head.lead
        if self.counts.has_the_toll(lead.text):
            return True
        if not is_own_opening and age_in_days(lead.text, lead.report.written_on) > _BACKGROUND_DAYS:
            return False
        if lead.report is self.head:  # An article is on its own title's news, so a sentence of it need only touch that.
            return share_in(self.head.heading, lead.pieces) >= _TOUCHES_HEADLINE / (4 if is_own_opening else 1.5)
        # Someone else may say or do the same, and an aftershock is told in the same words as its earthquake.
        actor = self.headline.actor
        is_same_actor = not actor or share_in(actor, lead.pieces | lead.report.heading) >= _NAMED
        return (
            is_same_actor
            and any(share_in(self.head.heading, own) >= _TELLS_HEADLINE for own in (lead.pieces, lead.report.heading))
            and self.headline.told_by(lead.pieces) >= _TOUCHES_HEADLINE
            and not disagreements(figures_of(lead.text), figures_of(self.head.lead))
        )

    def possible_sequel(self, lead: Sentence) -> Sentence | None:
        """Return the sentence after the lead, if it fits, is new and is still true. No other can lean on the lead."""
        sequel = self._sentence(lead.report, lead.place + 1)
        if not sequel or len(lead.text) + len(sequel.text) > LONGEST:
            return None
        is_repeat = max(share_in(sequel.pieces, lead.pieces), share_in(lead.pieces, sequel.pieces)) >= _REPEAT
        return sequel if not is_repeat and self._is_true(sequel) else None

    def lead_features(self, lead: Sentence) -> Features:
        text, report, headline = lead.text, lead.report, self.head.heading
        days_early = (self.since - report.written_on).days + age_in_days(text, report.written_on)
        told, new = self.headline.told_by(lead.pieces), len(lead.pieces - headline)
        return (
            self._features(lead)
            | {
                "tells over half of the headline": told > 0.5,
                "adds little": new < 12,
                "adds next to nothing": new < 7,
                "is the first": lead.place == 0,
                "its place": lead.place,
                "is of the headline's report": report is self.head,
                "its title is like the headline": share_in(headline, report.heading),
                "tells its own title": share_in(report.heading, lead.pieces),
                "tells of earlier days": days_early > 1,  # A day's news often happened the evening before.
                "tells the headline's end": share_in(pieces_of(self.head.title[-_PREDICATE:]), lead.pieces),
                "is of a day before the headline's": report.written_on < self.head.written_on,
                "looks ahead, and the headline does not": "将" in text[:60] and "将" not in self.head.title,
                "was cut short": len(report.sentences[lead.place]) > LONGEST,
                "has a count that the headline lacks": bool(growing_counts(text).keys() - self._figures.keys()),
            }
        )

    def sequel_features(self, sequel: Sentence, lead: Sentence) -> Features:
        return self._features(sequel) | {
            "the lead's length": len(lead.text) / 100,
            "shares words with the lead": min(share_in(sequel.pieces, lead.pieces), 0.25) * 4,
            "tells what the lead left out": share_in(self.head.heading - lead.pieces, sequel.pieces),
            "stands alone": stands_alone(sequel.text),
            "tells of earlier days": age_in_days(sequel.text, sequel.report.written_on) > 1,
            "has a count": bool(growing_counts(sequel.text)),
        }

    def _features(self, sentence: Sentence) -> Features:
        text, headline = sentence.text, self.head.heading
        new = sentence.pieces - headline
        # A copy says all that its original does, and so confirms nothing.
        witnesses = [one for one in (self.head, *self.others[:_QUOTED_REPORTS]) if one.lead != sentence.report.lead]
        return {name: 1 for name, cue in cues("summaries").items() if cue.search(text)} | {
            "tells the headline": self.headline.told_by(sentence.pieces),
            "others say what it adds": sum(share_in(new, one.opening) for one in witnesses) / max(len(witnesses), 1),
            "has no witness": not witnesses,
            "new figures": min(sum(piece[0].isdigit() for piece in new), 3) / 3,
            "is short": len(text) < 30,
            "is long": max(len(text) - 100, 0) / 100,
        }

    def _sentence(self, report: Report, place: int) -> Sentence | None:
        """Return the sentence at a place as it would be printed, or None if there is none that can be."""
        text = report.sentences[place] if place < len(report.sentences) else GAP
        if self.is_dated or report.written_on < self.since:
            text = with_dates(text, report.written_on)
        if text == GAP or not (text := _shortened(text)):
            return None
        return Sentence(text, report, place, pieces_of(text))

    @cached_property
    def _figures(self) -> dict[str, set[float]]:
        return figures_of(self.head.title)

    def _is_true(self, sentence: Sentence) -> bool:
        """Say whether a sentence's counts still stand, and its figures agree with the headline's.

        Within one report, other figures measure other things. Only a toll may be out of date there.
        """
        if self.counts.is_outdated(sentence.text, sentence.report) or are_of_other_months(
            sentence.text, self.head.title
        ):
            return False
        is_own = sentence.report is self.head
        if not self._figures or (is_own and TOLL not in self._figures):
            return True
        differing = disagreements(figures_of(sentence.text), self._figures)
        return TOLL not in differing if is_own else not differing


def _shortened(sentence: str) -> str:
    """End a sentence that is too long at the last clause that fits, at a semicolon if there is one; or return ""."""
    if len(sentence) <= LONGEST:
        return sentence
    ends = [end for end in _CLAUSE_END.finditer(sentence, 40, LONGEST) if has_paired_marks(sentence[: end.start()])]
    ends = [end for end in ends if end[0] in "；;"] or ends
    return f"{sentence[: ends[-1].start()]}。" if ends else ""
