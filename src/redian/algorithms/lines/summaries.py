"""Summaries: up to three of a story's own sentences, which lead with its news and add what its articles agree on."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from redian.algorithms.lines.dating import age_in_days, with_dates
from redian.algorithms.lines.figures import TOLL, disagreements, figures_of
from redian.algorithms.lines.sentences import GAP, has_paired_marks, stands_alone
from redian.algorithms.text.folding import fold, is_traditional

Pieces = frozenset[str]

LONGEST = 200
"""The most characters of a summary."""
_MOST_SENTENCES = 3
_QUOTED_REPORTS = 10
"""Sentences come only from the reports with the best titles."""
_ON_THE_HEADLINE = 0.4
"""The share of the headline that another report must open with, and half of which its sentence must have, to be quoted.
A stray report of another story then stays out of the summary."""
_LARGE_STORY = 8
_COUNTED_REPORTS = 200
_GOOD_LEAD = 0.7
"""If the reports agree on nothing, a sentence with this much merit is taken without reading on."""
_GOOD_LONE_LEAD = 0.3
"""A lone report leads with its first sentence that has no fault and this much merit, so that it touches the title."""
_LEAST_GAIN = 0.05
"""The share of the agreed facts that a sentence from another report must add."""
_ENOUGH = 90
"""A summary of this many characters takes a further sentence only for the agreed facts that it adds."""
_REPEAT = 0.5
"""A sentence repeats another if this share of either one's pieces is in the other."""
_SAME_START = 9
"""Two sentences that begin with so many of the same characters read as a repeat."""
_LEAST_NEW_PIECES = 4
"""With fewer pieces of its own, a sentence only echoes the headline."""
_FIGURE_WEIGHT = 4
_MOST_FITNESS = 0.15
"""What a sentence gains by being from the headline's own report. All else can only lower its fitness."""

_DATE = re.compile(r"[当北\d](?:(?<=当)地时间|(?<=北)京时间|(?<=\d)\d*[年月日时])")
"""当地时间, 北京时间, or a number with 年, 月, 日 or 时. Python skips ahead faster if a pattern starts with a class."""
_WORD = re.compile(r"[\da-z](?:(?<=\d)\d*(?:\.\d+)?|[a-z]+)")
"""A number, or two or more letters."""
_PAIR = re.compile(r"(?=([\u3400-\u9fff]{2}))")
_UNSETTLED = re.compile(r"尚[不未无]|[仍正还]在|目前|暂[未无]|预计")
"""A sentence that says how things stand may be overtaken, so only the latest day's can be added."""
_READS_AS_TITLE = re.compile(r"[^，,：:\d]{2,20}(?<![示称说出道布露])[：:]")
_CLAUSE_END = re.compile(r"[；;]|[，,](?!\d)")


@dataclass(frozen=True)
class Report:
    """One article of a story, as a summary sees it."""

    article_id: str
    title: str
    sentences: Sequence[str]
    """Its clean sentences, with a gap wherever one was left out."""
    written_on: date
    """The day that 今天 means in it, which for a reprint is its original's."""

    @cached_property
    def opening(self) -> Pieces:
        return _pieces(self.title).union(*map(_pieces, self.sentences[:2]))


class Sentence(NamedTuple):
    text: str
    report: Report
    place: int
    """Its place among its report's sentences."""
    pieces: Pieces
    agreed: set[str]
    """Those of its pieces that the story's reports agree on."""

    def follows(self, other: "Sentence") -> bool:
        return self.report is other.report and self.place == other.place + 1


def summary(reports: Sequence[Report], since: date, is_dated: bool = False) -> list[Sentence]:
    """Choose the sentences that go under the first report's title. The others follow it, best title first.

    `since` is the first day of the period. If `is_dated`, words such as 今天 become dates. In a reprint of an
    earlier day's article they always do.
    """
    writer = _Writer(reports, since, is_dated)
    chosen = writer.lead()
    while 0 < len(chosen) < _MOST_SENTENCES and (sentence := writer.next_after(chosen)):
        chosen.append(sentence)
    # A summary that only says the headline again is of no use to a reader.
    return chosen if len(set().union(*(one.pieces for one in chosen)) - writer.headline) >= _LEAST_NEW_PIECES else []


class _Writer:
    def __init__(self, reports: Sequence[Report], since: date, is_dated: bool) -> None:
        self.reports, self.since, self.is_dated = reports, since, is_dated
        self.headline, self.figures = _pieces(reports[0].title), figures_of(reports[0].title)
        self.latest = max(report.written_on for report in reports)
        self.agreed = _agreed(reports) if len(reports) > 1 else {}
        # The pieces of the headline that nearly all the reports have are the name of the story's subject.
        most = max(self.agreed.values(), default=0)
        self.subject = {piece for piece in self.headline if self.agreed.get(piece, 0) > 0.6 * most}
        quoted = [reports[0], *filter(self._may_be_quoted, reports[1:_QUOTED_REPORTS])]
        sentences = (one for report in quoted for one in self._sentences_of(report))
        # With no agreed facts to search for, they are gone through once, and only as far as the first good one.
        self.candidates: Iterable[Sentence] = list(sentences) if self.agreed else sentences

    def lead(self) -> list[Sentence]:
        """Return the best opening sentence, or none if no report has a sentence that stands alone."""
        best: list[Sentence] = []
        best_merit = float("-inf")
        for sentence in self.candidates:
            shared = sentence.pieces & self.headline
            is_echo = len(sentence.pieces) - len(shared) < _LEAST_NEW_PIECES
            said = len(shared) / max(len(self.headline), 1) + 1.5 * self._gain(sentence.agreed)
            named = 0.4 * len(shared & self.subject) / max(len(self.subject), 1)
            if said + _MOST_FITNESS - is_echo + named <= best_merit:
                continue  # It cannot win, so the slower tests are spared.
            fitness = self._fitness(sentence)
            merit = said + fitness - is_echo + named
            if merit > best_merit and self._can_lead(sentence):
                best, best_merit = [sentence], merit
                is_lone_and_sound = len(self.reports) == 1 and fitness >= 0
                if not self.agreed and merit >= (_GOOD_LONE_LEAD if is_lone_and_sound else _GOOD_LEAD):
                    break
        return best

    def next_after(self, chosen: Sequence[Sentence]) -> Sentence | None:
        """Return the sentence that adds most: the next of the same report, or one that stands alone."""
        length = sum(len(one.text) for one in chosen)
        last = chosen[-1]
        if not self.agreed:
            following = self._sentence(last.report, last.place + 1) if length < _ENOUGH else None
            if following and length + len(following.text) <= LONGEST and self._is_new_and_true(following, chosen):
                return following
            return None
        said = self.headline.union(*(one.agreed for one in chosen))
        best, best_merit = None, 0.0
        for sentence in self.candidates:
            if length + len(sentence.text) > LONGEST:
                continue
            is_next, gain = sentence.follows(last), self._gain(sentence.agreed - said)
            if is_next and length < _ENOUGH:
                merit = gain + _LEAST_GAIN
            elif gain >= _LEAST_GAIN and (is_next or self._can_stand_after(sentence, chosen)):
                merit = gain - _LEAST_GAIN + min(self._fitness(sentence), 0) / 8
            else:
                continue
            if merit > best_merit and self._is_new_and_true(sentence, chosen):
                best, best_merit = sentence, merit
        return best

    def _can_lead(self, sentence: Sentence) -> bool:
        return stands_alone(sentence.text) and not self._contradicts(sentence, self.figures, self.reports[0])

    def _may_be_quoted(self, report: Report) -> bool:
        opening = report.opening
        return self._told(opening) >= _ON_THE_HEADLINE or self._is_central(opening, _ON_THE_HEADLINE)

    def _is_central(self, pieces: Pieces, least: float) -> bool:
        """A large story is more than its headline, so there it also counts to say what the reports agree on."""
        return len(self.reports) >= _LARGE_STORY and self._gain(self.agreed.keys() & pieces) >= least

    def _told(self, pieces: Pieces) -> float:
        """Return the share of the headline that these pieces have."""
        return len(pieces & self.headline) / max(len(self.headline), 1)

    def _sentences_of(self, report: Report) -> Iterator[Sentence]:
        return filter(None, (self._sentence(report, place) for place in range(len(report.sentences))))

    def _sentence(self, report: Report, place: int) -> Sentence | None:
        """Return the sentence at a place as it would be printed, or None if there is none that can be."""
        text = report.sentences[place] if place < len(report.sentences) else GAP
        if self.is_dated or report.written_on < self.since:
            text = with_dates(text, report.written_on)
        if text == GAP or not (text := _shortened(text)):
            return None
        pieces = _pieces(text)
        return Sentence(text, report, place, pieces, self.agreed.keys() & pieces if self.agreed else set())

    def _fitness(self, sentence: Sentence) -> float:
        """Judge a sentence by where it stands and how it reads, whatever it says."""
        text, report = sentence.text, sentence.report
        days_early = (self.since - report.written_on).days + age_in_days(text, report.written_on)
        return (
            _MOST_FITNESS * (report is self.reports[0])
            - 0.05 * sentence.place
            - 0.7 * (days_early > 1)  # A day's news often happened the evening before.
            - 0.3 * (len(text) < 22)
            - 0.3 * (text != report.sentences[sentence.place] and len(report.sentences[sentence.place]) > LONGEST)
            - 0.4 * bool(_READS_AS_TITLE.match(text))
            - 0.4 * (text[0] in "“「" or text[-1] in "！!")
            - 0.4 * (is_traditional(text) != is_traditional(self.reports[0].title))
            - max(len(text) - 110, 0) / 300
        )

    def _gain(self, agreed: Iterable[str]) -> float:
        """Return the share that these pieces have of all that the reports agree on."""
        return math.fsum(map(self.agreed.__getitem__, agreed))

    def _can_stand_after(self, sentence: Sentence, chosen: Sequence[Sentence]) -> bool:
        """Say whether a sentence from elsewhere stands alone, speaks of the same news, and adds to it."""
        if any(one.report is sentence.report and one.place >= sentence.place for one in chosen):
            return False
        if not all(later.follows(earlier) for earlier, later in pairwise(chosen)):
            return False  # A second jump between reports seldom adds more than another wording of the same.
        has_new_figure = any(piece[0].isdigit() for piece in sentence.agreed - chosen[0].pieces - self.headline)
        if min(self._told(sentence.pieces), self._told(chosen[0].pieces)) >= _ON_THE_HEADLINE and not has_new_figure:
            return False  # It is another report's lead, and tells the same news in other words.
        least = _ON_THE_HEADLINE / 2
        is_on_topic = self._told(sentence.pieces) >= least or self._is_central(sentence.pieces, least)
        return is_on_topic and stands_alone(sentence.text)

    def _is_new_and_true(self, sentence: Sentence, chosen: Sequence[Sentence]) -> bool:
        if sentence.report.written_on < self.latest and _UNSETTLED.search(sentence.text):
            return False
        for one in chosen:
            if len(sentence.pieces & one.pieces) >= _REPEAT * min(len(sentence.pieces), len(one.pieces)):
                return False
            if one.text[:_SAME_START] == sentence.text[:_SAME_START]:
                return False
            if one.report is not sentence.report and self._contradicts(sentence, figures_of(one.text), one.report):
                return False
        return not self._contradicts(sentence, self.figures, self.reports[0])

    def _contradicts(self, sentence: Sentence, figures: dict[str, set[float]], giver: Report) -> bool:
        """Say whether a sentence disagrees with the figures that the report `giver` gave.

        Within one report, other figures measure other things. Only a toll may be out of date there.
        """
        if not figures or (sentence.report is giver and TOLL not in figures):
            return False
        differing = disagreements(figures_of(sentence.text), figures)
        return TOLL in differing if sentence.report is giver else bool(differing)


def _agreed(reports: Sequence[Report]) -> dict[str, float]:
    """Weigh each piece that several reports open with. The weights add up to 1, and favour what most of them say."""
    counts: Counter[str] = Counter()
    for report in reports[:_COUNTED_REPORTS]:
        counts.update(_pieces(report.title))
        counts.update(report.opening)
    least = max(3, min(len(reports), _COUNTED_REPORTS) / 4)  # A report that has a piece in its title counts twice.
    weights = {
        piece: count**2 * (_FIGURE_WEIGHT if piece[0].isdigit() else 1)
        for piece, count in counts.items()
        if count >= least
    }
    total = sum(weights.values())
    return {piece: weight / total for piece, weight in weights.items()}


@lru_cache(4096)
def _pieces(text: str) -> Pieces:
    """Return what a text says as a set: its figures, its Latin words, and its pairs of Chinese characters."""
    plain = "".join(_DATE.sub("", fold(text).lower()).split())
    return frozenset(_PAIR.findall(plain) + _WORD.findall(plain))


def _shortened(sentence: str) -> str:
    """End a sentence that is too long at the last clause that fits, at a semicolon if there is one; or return ""."""
    if len(sentence) <= LONGEST:
        return sentence
    ends = [end for end in _CLAUSE_END.finditer(sentence, 40, LONGEST) if has_paired_marks(sentence[: end.start()])]
    ends = [end for end in ends if end[0] in "；;"] or ends
    return f"{sentence[: ends[-1].start()]}。" if ends else ""
