"""Linking a board's entry to the article that reports the same happening, if there is one.

An entry is a dozen characters in a searcher's own words, which is too little to cluster. So it is
compared with titles and openings by the characters and pairs of characters that they share, rare ones counting most.
"""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from redian.algorithms.linear import Linear
from redian.algorithms.matrices import Matrix
from redian.algorithms.text.folding import fold
from redian.algorithms.text.grams import gram_codes
from redian.algorithms.text.segmenting import tagged
from redian.core.arrays import Floats, Ints

MODEL = "entry_link"
"""The bundled model of the odds that an entry and an article tell of one happening."""

OPENING_CHARACTERS = 400
_CANDIDATES = 5
_ENTRIES_AT_ONCE = 100
_ALIKE = 0.4
"""Two entries say the same if they share this much of their characters and of their pairs, on average."""
_LARGE_STORY = 20
"""The size past which a story is no likelier. Without it, the largest in dense news would take every entry."""
_BARE_SUBJECT = 6
"""An entry of at most this many characters, such as 黄金, tends to name a subject and no happening."""
_CHANCE_LIKENESS = 0.3
"""What an entry shares with some unrelated article, even if none is among its candidates."""
_PRIOR_ARTICLES = 1000
"""A word's rarity is judged as if there were this many more articles, so that a small day's words are rare too."""
_NOT_A_WORD = re.compile(r"[\W_]+")
_LATIN_WORD = re.compile(r"[a-z]+|\d+")
_FIRST_SYLLABLE, _SYLLABLES = 0xAC00, 11172
"""The block of Korean syllables, which Chinese news leaves free to stand for Latin words and numbers."""


@dataclass(frozen=True)
class Candidates:
    """Pairs of an entry and an article that may belong together, as rows of the two lists, with what they share."""

    entry: Ints
    article: Ints
    features: dict[str, Floats]

    def best(self, model: Linear, entry_count: int) -> Ints:
        """Return for each entry the row of its likeliest article, or -1 if none is likely enough."""
        # Rounding keeps a decision from hanging on the last bits, which differ between processors.
        odds, linked = model.scores(self.features).round(3), np.full(entry_count, -1)
        order = np.lexsort((self.article, -odds))
        order = order[odds[order] > 0]
        entries, first = np.unique(self.entry[order], return_index=True)
        linked[entries] = self.article[order[first]]
        return linked


def candidates(entries: Sequence[str], titles: Sequence[str], openings: Sequence[str], story: Ints) -> Candidates:
    """Find the few articles that share most with each entry, and measure what each pair shares.

    `story` gives for each article the row of its story's first article.
    """
    nouns, entries, titles = list(map(_nouns_of, entries)), list(map(_plain, entries)), list(map(_plain, titles))
    texts = [f"{title} {_plain(opening[:OPENING_CHARACTERS])}" for title, opening in zip(titles, openings, strict=True)]
    pairs, characters = _Grams.of(entries, titles, texts, 2), _Grams.of(entries, titles, texts, 1)
    entry, article = pairs.nearest()
    rows = list(zip(entry.tolist(), article.tolist(), strict=True))
    in_text, in_title = pairs.shared(pairs.texts, entry, article), characters.shared(characters.titles, entry, article)
    # One story's titles have the short forms and the aliases that any one of them lacks.
    members = scipy.sparse.csr_matrix((np.ones(len(story)), (story, np.arange(len(story)))), (len(story),) * 2)
    in_story = characters.shared((members @ characters.titles).sign(), entry, story[article])
    rarest, lengths = np.log(len(titles) + _PRIOR_ARTICLES), np.array(list(map(len, entries)))
    features = {
        "pairs_in_text": in_text / pairs.totals[entry],
        "characters_in_title": in_title / characters.totals[entry],
        "characters_in_text": characters.shared(characters.texts, entry, article) / characters.totals[entry],
        "characters_in_story": in_story / characters.totals[entry],
        "evidence": np.log1p(in_text / rarest),
        "evidence_in_title": np.log1p(in_title / rarest),
        "nouns_in_text": _nouns_found(nouns, texts, rows),
        "has_first_word": np.array([entries[one][:2] in texts[other] for one, other in rows], float),
        "title_length": np.log1p(list(map(len, titles)))[article],
        "story_size": np.log(np.minimum(np.bincount(story)[story[article]], _LARGE_STORY)),
        "is_bare_subject": (lengths[entry] <= _BARE_SUBJECT).astype(float),
    }
    likeness = features["pairs_in_text"] + features["characters_in_title"]
    return Candidates(entry, article, features | _against_rivals(entry, story[article], likeness))


def _nouns_of(entry: str) -> list[str]:
    """Return the words that say whom and what an entry is about. A searcher's other words are seldom the press's."""
    words = tagged(fold(entry))
    return [_plain(word) for word, tag in words if len(word) > 1 and (tag[0] == "n" or tag in ("eng", "j", "x"))]


def _nouns_found(nouns: Sequence[list[str]], texts: Sequence[str], rows: Sequence[tuple[int, int]]) -> Floats:
    """Return for each pair the share of the entry's nouns that the text has, by rarity, or a half if it has none."""
    distinct = sorted({noun for own in nouns for noun in own})
    # Rarity is counted among the candidates, since a search of every text for every noun is slow on a large day.
    near = "\n".join(texts[article] for article in sorted({article for _, article in rows}))
    rarity = {noun: np.log1p(_PRIOR_ARTICLES / (near.count(noun) + 1)) for noun in distinct}
    shares = np.full(len(rows), 0.5)
    for row, (entry, article) in enumerate(rows):
        if own := nouns[entry]:
            shares[row] = np.average([noun in texts[article] for noun in own], weights=[rarity[noun] for noun in own])
    return shares


def _against_rivals(entry: Ints, story: Ints, likeness: Floats) -> dict[str, Floats]:
    """Compare each pair with its entry's other candidates. An entry that fits many stories alike is on none of them."""
    lead, allies = np.zeros(len(entry)), np.ones(len(entry))
    for own in np.split(np.arange(len(entry)), np.flatnonzero(np.diff(entry)) + 1):
        is_ally = story[own, None] == story[own]
        lead[own] = likeness[own] - np.where(is_ally, 0, likeness[own]).max(axis=1, initial=_CHANCE_LIKENESS)
        allies[own] = is_ally.sum(axis=1)
    return {"lead_over_other_stories": lead, "candidates_of_story": np.log(allies)}


def leaders(entries: Sequence[str]) -> Ints:
    """Return for each entry the row of the first one that says the same in other words, or else its own row."""
    plain = list(map(_plain, entries))
    pairs, characters = _Grams.of(plain, plain, plain, 2), _Grams.of(plain, plain, plain, 1)
    one, other = pairs.nearest()
    shares = [
        grams.shared(grams.titles, one, other) / np.sqrt(grams.totals[one] * grams.totals[other])
        for grams in (pairs, characters)
    ]
    is_alike = np.round(np.mean(shares, axis=0), 3) >= _ALIKE
    leader = np.arange(len(entries))
    for later, earlier in sorted(zip(np.maximum(one, other)[is_alike], np.minimum(one, other)[is_alike], strict=True)):
        leader[later] = min(leader[later], leader[earlier])
    return leader


@dataclass(frozen=True)
class _Grams:
    """Which of the entries' runs of characters each text has. Those of an entry are weighted by their rarity."""

    entries: Matrix
    titles: Matrix
    texts: Matrix
    totals: Floats

    @classmethod
    def of(cls, entries: Sequence[str], titles: Sequence[str], texts: Sequence[str], length: int) -> "_Grams":
        known = np.unique(gram_codes(entries, length)[1])
        own, in_titles, in_texts = (_having(some, length, known) for some in (entries, titles, texts))
        rarity = np.log((len(texts) + _PRIOR_ARTICLES) / (in_texts.getnnz(axis=0) + 1))
        return cls(own.multiply(rarity).tocsr(), in_titles, in_texts, np.maximum(own @ rarity, 1e-9))

    def nearest(self) -> tuple[Ints, Ints]:
        """Return the rows of each entry and of the articles that share most with it. A title counts twice."""
        articles, found = (self.titles + self.texts).T.tocsr(), [(np.zeros(0, int), np.zeros(0, int))]
        for start in range(0, self.entries.shape[0], _ENTRIES_AT_ONCE):
            for entry, shared in enumerate(self.entries[start : start + _ENTRIES_AT_ONCE] @ articles, start):
                nearest = shared.indices[np.lexsort((shared.indices, -shared.data.round(3)))[:_CANDIDATES]]
                found.append((np.full(len(nearest), entry), nearest))
        entries, nearest_articles = zip(*found, strict=True)
        return np.concatenate(entries), np.concatenate(nearest_articles)

    def shared(self, articles: Matrix, entry: Ints, article: Ints) -> Floats:
        return np.asarray(self.entries[entry].multiply(articles[article]).sum(axis=1)).ravel()


def _having(texts: Sequence[str], length: int, known: Ints) -> Matrix:
    rows, codes = gram_codes(texts, length)
    is_known = np.isin(codes, known)
    places = (rows[is_known], known.searchsorted(codes[is_known]))
    return scipy.sparse.csr_matrix((np.ones(is_known.sum()), places), (len(texts), len(known))).sign()


def _plain(text: str) -> str:
    """Fold a text, and make each Latin word or number two characters, so that it counts as one Chinese word does."""
    return _NOT_A_WORD.sub(" ", _LATIN_WORD.sub(_as_characters, fold(text).lower().replace(" ", "")))


def _as_characters(word: re.Match[str]) -> str:
    first, second = divmod(zlib.crc32(word[0].encode()) % _SYLLABLES**2, _SYLLABLES)
    return chr(_FIRST_SYLLABLE + first) + chr(_FIRST_SYLLABLE + second)
