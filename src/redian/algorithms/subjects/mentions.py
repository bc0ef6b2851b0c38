"""A watchlist's match in an article, and whether the article is about the list's subject."""

import re
from dataclasses import dataclass
from functools import cached_property

from redian.algorithms.cues import pattern_of
from redian.algorithms.linear import Linear
from redian.algorithms.subjects.clauses import OTHER_FIRM, SUBJECT, Clauses, Spans, masked, may_be_a_firm
from redian.algorithms.subjects.gazetteer import is_false_friend, lacks_cue, stands_alone
from redian.algorithms.subjects.leanings import NEUTRAL, leaning_features, leanings_in, wording
from redian.algorithms.subjects.models import size_class
from redian.algorithms.subjects.stances import move_in, stance_in, tells_bad_news
from redian.algorithms.text.folding import fold
from redian.algorithms.text.segmenting import rjieba_cut

EVIDENCE_LENGTH = 160
LEAST_ABOUT = -0.2

_OPENING = 200
_SENTENCES = 3
"""The sentences of the text, among those that name the subject, whose tone is read."""
_AROUND_A_CREDIT = 36
_SENTENCE_END = re.compile(r"[。！？!?；;\n]")
_PRICE_MOVE = re.compile(r"[^,，。;；\n涨跌]{0,24}?([涨跌])[幅超逾近约了停 ]{0,3}[\d.]+ ?[%％]")
_SPEAKER = re.compile(r"[^:,]{2,12}:")
_MANY_SUBJECTS = re.compile(pattern_of("titles", "names many subjects"))
_AS_A_FIRM = re.compile(pattern_of("mentions", "follows only a firm"))
_BEFORE_A_CREDIT = re.compile(f"(?:{pattern_of('mentions', 'credits what follows')})\\Z")
_AFTER_A_CREDIT = re.compile(pattern_of("mentions", "credits what goes before"))


def without_credits(text: str, spans: Spans) -> Spans:
    """Leave out the places where a name only says whose the article or a picture is, as in 来源：腾讯新闻."""
    return [
        (start, end)
        for start, end in spans
        if not _BEFORE_A_CREDIT.search(fold(text[max(0, start - _AROUND_A_CREDIT) : start]))
        and not _AFTER_A_CREDIT.match(fold(text[end : end + _AROUND_A_CREDIT]))
    ]


@dataclass(frozen=True)
class Mention:
    """An article, and the places in its title and text that name a watchlist's subject."""

    title: str
    text: str
    in_title: Spans
    in_text: Spans

    @classmethod
    def of(cls, title: str, text: str, in_title: Spans, in_text: Spans, needs_cue: bool = True) -> "Mention":
        """Keep the places where the word is the name: not 小米 in 小米粥, nor 理想 in an essay on ideals."""
        if not (unchecked := cls(title, text, in_title, in_text)).is_prominent():
            return unchecked  # It is in passing either way, so the checks would be wasted.
        words = {title[start:end] for start, end in in_title} | {text[start:end] for start, end in in_text}
        needs_cue = needs_cue and not any(_AS_A_FIRM.match(title, end) for _, end in in_title)
        ordinary = {word for word in words if needs_cue and lacks_cue(word, title) and lacks_cue(word, text)}

        def named(place: str, spans: Spans) -> Spans:
            kept = (span for span in spans if place[span[0] : span[1]] not in ordinary)
            return [span for span in kept if not is_false_friend(place, *span) and stands_alone(place, *span)]

        return cls(title, text, named(title, in_title), named(text, in_text))

    def is_prominent(self) -> bool:
        """Tell whether the subject is in the title or the opening, or comes back. Most mentions are none of these."""
        return bool(self.in_title) or len(self.in_text) > 2 or any(start < _OPENING for start, _ in self.in_text)

    def is_about(self) -> bool:
        # The model knows when a firm in a title is only a shop, a source or a likeness. A topic is none of these.
        words = (fold(self.title[start:end]) for start, end in self.in_title)
        if not all(map(may_be_a_firm, words)) and not _MANY_SUBJECTS.search(self.masked_title):
            return True
        return self.is_prominent() and Linear.bundled("subjects/about").score(self.about_features()) > LEAST_ABOUT

    def about_features(self) -> list[str]:
        """Describe where and how often the subject is named, and what stands around it."""
        part, count = "title" if self.in_title else "text", len(self.in_text)
        features = [
            part,
            f"{part} count {size_class(count)}",
            f"{part} density {size_class(count * 2000 // (len(self.text) + 200))}",
            f"{part} early {min(sum(start < _OPENING for start, _ in self.in_text), 3)}",
            f"{part} round-up {bool(_MANY_SUBJECTS.search(self.masked_title))}",
            f"{part} other firms {min(self.masked_title.count(OTHER_FIRM), 3)}",
        ]
        if self.in_title:
            features += self._title_features()
        if self.in_text:
            start, end = self.in_text[0]
            features += [
                f"{part} first {size_class(start // 10)}",
                f"{part} listed {'、' in self.text[max(0, start - 1) : end + 4]}",
                f"{part} price {bool(_PRICE_MOVE.match(self.text, end))}",
                f"text before {self.text[end : end + 1]}",
            ]
        return list(dict.fromkeys(features))

    def _title_features(self) -> list[str]:
        (start, end), title = self.in_title[0], self.masked_title
        before, _, after = title.partition(SUBJECT)
        speaker = _SPEAKER.match(title)
        features = [
            f"title place {size_class(start // 3)}",
            f"title inside a word {_is_inside_a_word(self.title, start, end)}",
            f"title opens a clause {self.title_clauses.naming[0].startswith(SUBJECT)}",
            f"title after another firm {OTHER_FIRM in before}",
            f"title speaker {speaker and (SUBJECT in speaker[0], OTHER_FIRM in speaker[0])}",
            f"title price {bool(_PRICE_MOVE.match(after))}",
            *(f"title after {before[-size:]}" for size in (1, 2)),
            *(f"title before {self.title[end : end + size]}" for size in (1, 2, 3)),
            *leaning_features("title", self.title_clauses.naming),
        ]
        return features + wording(self.title_clauses.naming) + [f"*{piece}" for piece in wording([title])]

    def evidence(self, tone: str) -> str:
        """Return the title or the sentence on the subject that best shows the tone, as it is written."""
        written = [" ".join(self.text[start:end].split()).lstrip("”」") for start, end in self._sentences]
        clauses = list(map(Clauses.of, self._masked_sentences))
        if self.in_title or not written:
            written.insert(0, " ".join(self.title.split())[:EVIDENCE_LENGTH])
            clauses.insert(0, self.title_clauses)
        if tone == NEUTRAL:
            return written[0]
        leaning = [
            sum(one.lean == tone for clause in own.before + own.own for one in leanings_in(clause)) for own in clauses
        ]
        # Two leaning words are enough, or a long sentence would always beat the title.
        return written[max(range(len(written)), key=lambda place: min(2, leaning[place]))]

    @cached_property
    def stance(self) -> str | None:
        """The subject's part in a dispute, by the title if that names it, or else by the first sentence that does."""
        sentence = self.masked_title if self.in_title else ",".join(self.text_clauses.naming[:1])
        return stance_in(sentence, self.title_clauses)

    @cached_property
    def has_bad_news(self) -> bool:
        return tells_bad_news(self.title_clauses, self.stance)

    @cached_property
    def own_move(self) -> float | None:
        """The move of the subject's shares that the title gives, in percent."""
        return next((move for move in map(move_in, self.title_clauses.naming) if move is not None), None)

    @cached_property
    def news_clauses(self) -> list[str]:
        """The title's clauses on the subject. Beside real bad news, a move of its shares is left out."""
        clauses = self.title_clauses.own + self.title_clauses.before
        without_move = [clause for clause in clauses if move_in(clause) is None]
        return without_move if without_move and self.has_bad_news else clauses

    @cached_property
    def masked_title(self) -> str:
        return masked(self.title, self.in_title, 0, len(self.title))

    @cached_property
    def title_clauses(self) -> Clauses:
        return Clauses.of(self.masked_title)

    @cached_property
    def text_clauses(self) -> Clauses:
        """The clauses of the text's first sentences that name the subject."""
        return Clauses.of(*self._masked_sentences)

    @cached_property
    def opening_clauses(self) -> Clauses:
        return Clauses.of(masked(self.text, self.in_text, 0, _OPENING))

    @cached_property
    def _masked_sentences(self) -> list[str]:
        return [masked(self.text, self.in_text, *span) for span in self._sentences]

    @cached_property
    def _sentences(self) -> list[tuple[int, int]]:
        """Return the spans of the text's first sentences that name the subject. A long one is cut around the name."""
        spans: list[tuple[int, int]] = []
        for start, end in self.in_text:
            if spans and start < spans[-1][1]:
                continue
            earliest = max(0, start - EVIDENCE_LENGTH // 2)
            first = max((mark.end() for mark in _SENTENCE_END.finditer(self.text, earliest, start)), default=earliest)
            mark = _SENTENCE_END.search(self.text, end, first + EVIDENCE_LENGTH)
            spans.append((first, mark.end() if mark else max(end, first + EVIDENCE_LENGTH)))
            if len(spans) == _SENTENCES:
                break
        return spans


def _is_inside_a_word(text: str, start: int, end: int) -> tuple[bool, bool]:
    """Tell whether the dictionary joins a name to what is before it, and to what is after it, as 京东 in 京东方."""
    edges, place = {0}, 0
    for token in rjieba_cut()(text, False):
        place += len(token)
        edges.add(place)
    return start not in edges, end not in edges
