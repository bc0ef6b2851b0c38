"""Judging a watchlist's match: whether the article is about the subject, and its tone toward it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from redian.algorithms.cues import pattern_of
from redian.algorithms.linear import Linear
from redian.algorithms.subjects.gazetteer import Finder, is_false_friend, lacks_cue, lines_of, stands_alone
from redian.algorithms.subjects.models import size_class
from redian.algorithms.text.folding import fold

TONES = NEGATIVE, NEUTRAL, POSITIVE = "negative", "neutral", "positive"
EVIDENCE_LENGTH = 160

Spans = Sequence[tuple[int, int]]

LEAST_ABOUT = -0.2
_OPENING = 200
_WORDING_LENGTH = 100
_SENTENCES = 3
"""The sentences of the text, among those that name the subject, whose tone is read."""
_SENTENCE_END = re.compile(r"[。！？!?；;\n]")
_CLAUSE_END = re.compile(r"[,，;；!！?？。|｜丨\n]|(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])")
_PRICE_MOVE = re.compile(r"[^,，。;；\n涨跌]{0,24}?([涨跌])[幅超逾近约了停 ]{0,3}[\d.]+ ?[%％]")
_MANY_SUBJECTS = re.compile(pattern_of("titles", "names many subjects"))
_SUBJECT = "§"
"""Stands for the subject in the features of tone, so that the model learns nothing of one company."""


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
        ordinary = {word for word in words if needs_cue and lacks_cue(word, title) and lacks_cue(word, text)}

        def named(place: str, spans: Spans) -> Spans:
            kept = (span for span in spans if place[span[0] : span[1]] not in ordinary)
            return [span for span in kept if not is_false_friend(place, *span) and stands_alone(place, *span)]

        return cls(title, text, named(title, in_title), named(text, in_text))

    def is_prominent(self) -> bool:
        """Tell whether the subject is in the title or the opening, or comes back. Most mentions are none of these."""
        return bool(self.in_title) or len(self.in_text) > 2 or any(start < _OPENING for start, _ in self.in_text)

    def is_about(self) -> bool:
        return self.is_prominent() and Linear.bundled("subjects/about").score(self.about_features()) > LEAST_ABOUT

    def about_features(self) -> list[str]:
        """Describe where and how often the subject is named, and whether it stands in a list."""
        part, count = "title" if self.in_title else "text", len(self.in_text)
        features = [
            part,
            f"{part} count {size_class(count)}",
            f"{part} density {size_class(count * 2000 // (len(self.text) + 200))}",
            f"{part} early {min(sum(start < _OPENING for start, _ in self.in_text), 3)}",
            f"{part} round-up {bool(_MANY_SUBJECTS.search(fold(self.title)))}",
        ]
        if self.in_title:
            start, end = self.in_title[0]
            features += [f"title place {size_class(start // 3)}", f"title after {self.title[start - 1 : start]}"]
            features.append(f"title before {self.title[end : end + 1]}")
        if self.in_text:
            start, end = self.in_text[0]
            features += [
                f"{part} first {size_class(start // 10)}",
                f"{part} listed {'、' in self.text[max(0, start - 1) : end + 4]}",
                f"{part} price {bool(_PRICE_MOVE.match(self.text, end))}",
                f"text before {self.text[end : end + 1]}",
            ]
        return features

    def tone(self) -> str:
        """Return the likeliest tone. The models of the other two give their odds against neutral."""
        features = self.tone_features()
        scores = {tone: Linear.bundled(f"subjects/tone_{tone}").score(features) for tone in (NEGATIVE, POSITIVE)}
        return max(TONES, key=lambda tone: scores.get(tone, 0))

    def tone_features(self) -> list[str]:
        """Describe the wording of the title, of the subject's own clause in it, and of the first sentences on it."""
        features = ["always"]
        if self.in_title:
            start, end = self.in_title[0]
            # A title on the market names many firms, and only the subject's own move tells of the subject.
            if move := _PRICE_MOVE.match(self.title, end):
                return [*features, f"own price {move[1]}"]
            title = _masked(self.title, self.in_title, 0, len(self.title))
            clause = next(clause for clause in _CLAUSE_END.split(title) if _SUBJECT in clause)
            features += _leanings("clause", clause)
            features += [f"then {self.title[end : end + 1]}", f"opens {start == 0}"]
        else:
            title = fold(self.title)
        sentences = " ".join(_masked(self.text, self.in_text, *span) for span in self._sentences)
        features += _leanings("title", title) + _leanings("sentences", sentences)
        features += _leanings("opening", fold(self.text[:300]))
        features += dict.fromkeys(f"title theme {tone} {theme}" for tone, theme in _lexicon().meanings_in(title))
        title_wording = _wording(title)
        any_wording = dict.fromkeys(title_wording + _wording(sentences[:_WORDING_LENGTH]))
        return [*features, *any_wording, *(f"^{piece}" for piece in title_wording)]

    def evidence(self, tone: str) -> str:
        """Return the title or the sentence on the subject that best shows the tone, as it is written."""
        sentences = [" ".join(self.text[start:end].split()).lstrip("”」") for start, end in self._sentences]
        if self.in_title or not sentences:
            sentences.insert(0, " ".join(self.title.split())[:EVIDENCE_LENGTH])
        if tone == NEUTRAL:
            return sentences[0]
        # Two leaning words are enough, or a long sentence would always beat the title.
        return max(sentences, key=lambda sentence: min(2, _leaning_words(fold(sentence)).count(tone)))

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


def _masked(text: str, spans: Spans, first: int, last: int) -> str:
    """Return a part of a text, folded, with the subject replaced by its mark."""
    edges = [first, *(edge for span in spans if first <= span[0] and span[1] <= last for edge in span), last]
    return fold(_SUBJECT.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))


def _wording(text: str) -> list[str]:
    """Return a text's characters and their pairs."""
    return list(dict.fromkeys([*text, *map("".join, pairwise(text))]))


def _leanings(part: str, text: str) -> list[str]:
    """Count a text's negative, neutral and positive words, as one feature for each step of each count."""
    words = _leaning_words(text)
    balance = words.count(NEGATIVE) - words.count(POSITIVE)
    steps = [f"{part} {tone} {step}" for tone in TONES for step in range(size_class(min(words.count(tone), 8)))]
    return [*steps, f"{part} balance {max(-2, min(balance, 2))}"]


def _leaning_words(text: str) -> list[str]:
    return [tone for tone, _ in _lexicon().meanings_in(text)]


@cache
def _lexicon() -> Finder[tuple[str, str]]:
    return Finder({word: (tone, theme) for tone, theme, *words in map(str.split, lines_of("tones")) for word in words})
