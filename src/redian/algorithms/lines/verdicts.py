"""The rules' verdicts on a ranking: which lines are minor, and which only repeat a higher one."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from redian.algorithms.cues import cues
from redian.algorithms.linear import Linear
from redian.algorithms.lines.developments import cosines
from redian.algorithms.lines.reports import pieces_of
from redian.algorithms.text.folding import fold
from redian.core.arrays import Floats

MODELS = ("minor", "repeat")
FULL_BRIEFING = 20
"""The verdicts leave this many lines, if the ranking has them."""
LEAST_ARTICLES = 400
"""A period of fewer articles is thin. Its ranks say little, so it loses only its padding."""
COMPARED = 80
"""Repeats are looked for among this many top lines."""
_MINOR_ODDS, _PADDING_ODDS, _REPEAT_ODDS = -0.2, 1.0, 0.0
_LEAST_LIKENESS = 0.3
"""However alike their articles are, a line is no repeat of one that reads as other news."""
_MANY, _FEW, _LEADING = 6, 0.34, 5
"""A miscellany has many articles, of which few tell its headline. A leading story, such as a war, is told anyhow."""
_GRAM = 4
"""The length of a headline's characters and pairs as a vector. The longer it is, the less a fit holds them back."""
_NUMBER = re.compile(r"\d[\d.,]*")

Line = dict[str, Any]
"""A row of a ranking, with its wording, its counts and `is_routine`."""


class Verdict(NamedTuple):
    is_minor: bool
    repeats: str | None


def verdicts(lines: Sequence[Line], words: Floats, article_count: int) -> list[Verdict]:
    """Judge a ranking's lines, in order. `words` says how alike the articles of every two `COMPARED` lines are."""
    is_thin, alike = article_count < LEAST_ARTICLES, _alike(lines, words)
    is_barred = [not line["has_speaker"] or (is_thin and _is_padding(line)) for line in lines]
    odds = {row: _odds_of_minor(line) for row, line in enumerate(lines) if not (is_barred[row] or is_thin)}
    doubtful = [
        row for row in odds if odds[row] > _MINOR_ODDS or lines[row]["is_routine"] or _is_miscellany(lines[row])
    ]
    is_minor = [own or row in doubtful for row, own in enumerate(is_barred)]
    return filled(lines, is_minor, alike, sorted(doubtful, key=lambda row: (lines[row]["is_routine"], odds[row])))


def filled(
    lines: Sequence[Line], is_minor: Sequence[bool], alike: Sequence[tuple[int, int]], spare: Sequence[int]
) -> list[Verdict]:
    """Fold the `alike` lines, and take back the `spare` rows, in order, until the briefing is full."""
    is_minor = list(is_minor)
    repeats = _repeats(is_minor, alike)
    for row in spare:
        if is_minor.count(False) - len(repeats) >= FULL_BRIEFING:
            break
        is_minor[row] = False
        repeats = _repeats(is_minor, alike)
    return [
        Verdict(is_minor[row], lines[repeats[row]]["story_id"] if row in repeats else None) for row in range(len(lines))
    ]


def _odds_of_minor(line: Line) -> float:
    return round(Linear.bundled("minor").score(minor_features(line)), 4)


def _is_miscellany(line: Line) -> bool:
    """Say whether a story is many flashes that share a speaker or a template, and little of its headline's news."""
    is_scattered = line["article_count"] >= _MANY and line["support"] <= _FEW and line["family_count"] == 1
    # Each report of a disaster has another toll, so few seem to tell its headline.
    return bool(
        is_scattered and line["rank"] > _LEADING and not cues("verdicts")["has casualties"].search(_words_of(line))
    )


def _is_padding(line: Line) -> bool:
    """Say whether a thin period's line is routine, or a lone essay. A high rank means nothing in such a period."""
    if line["is_routine"] or line["source_count"] > 1:
        return bool(line["is_routine"])
    reads_as_essay = cues("verdicts")["reads as an essay"].search(_words_of(line))
    return bool(reads_as_essay) and _odds_of_minor(line | {"rank": FULL_BRIEFING}) > _PADDING_ODDS


def _words_of(line: Line) -> str:
    return f"{fold(line['headline']).lower()}\n{fold(''.join(line['sentences']))}"


def _alike(lines: Sequence[Line], words: Floats) -> list[tuple[int, int]]:
    """Return each lower and higher line that tell the same news, in the order of the lower ones."""
    if len(words) < 2:
        return []
    features = repeat_features(lines, words)
    is_alike = Linear.bundled("repeat").scores(features).round(4) > _REPEAT_ODDS
    pairs = np.column_stack(np.tril_indices(len(words), -1))[is_alike & (features["like lines"] >= _LEAST_LIKENESS)]
    return [(lower, higher) for lower, higher in pairs.tolist()]


def _repeats(is_minor: Sequence[bool], alike: Sequence[tuple[int, int]]) -> dict[int, int]:
    """Return the line that each repeat repeats. That one is in the briefing, so no news is lost."""
    repeats: dict[int, int] = {}
    for lower, higher in alike:
        if not is_minor[lower] and not is_minor[higher] and higher not in repeats:
            repeats.setdefault(lower, higher)
    return repeats


def minor_features(line: Line) -> dict[str, float]:
    headline, _, summary = (words := _words_of(line)).partition("\n")
    plain = _NUMBER.sub("0", headline).replace(" ", "")
    grams = sorted({*plain, *map("".join, pairwise(plain))})
    features = dict.fromkeys((f"has {gram}" for gram in grams), _GRAM / math.sqrt(max(len(grams), 1)))
    features |= {name: 1 for name, cue in cues("headlines").items() if cue.search(headline)}
    features |= {name: 1 for name, cue in cues("verdicts").items() if cue.search(words)}
    return features | {
        "rank": math.log(line["rank"]),
        "sources": math.log(line["source_count"]),
        "families on the headline's news": math.log(line["family_count"]),
        "articles on the headline's news": math.log(max(line["support"] * line["article_count"], 1)),
        "share on the headline's news": line["support"],
        "is routine": line["is_routine"],
        "has no summary": not summary,
    }


def repeat_features(lines: Sequence[Line], words: Floats) -> dict[str, Floats]:
    """Describe each two of the compared lines, in the order of `np.tril_indices`."""
    lines, pairs = lines[: len(words)], np.tril_indices(len(words), -1)
    headlines = [pieces_of(line["headline"]) for line in lines]
    wholes = [own.union(*map(pieces_of, line["sentences"])) for own, line in zip(headlines, lines, strict=True)]
    likeness = {"headlines": headlines, "lines": wholes}
    features = {f"like {name}": np.sqrt(cosines(texts, np.ones(len(lines)))[pairs]) for name, texts in likeness.items()}
    # Two long stories of one war share many keywords, and still tell different news.
    size = np.log([line["article_count"] for line in lines])[pairs[0]]
    return features | {"like keywords": np.sqrt(words[pairs]), "the lower one's size": size}
