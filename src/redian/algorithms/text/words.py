"""An article's whole words, from which keywords are chosen.

The segmenter cuts a name that it does not know into pieces, and joins characters that do not belong together. The
article itself tells which is which, because a real word comes again, whole, between other neighbours.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.lexicon import WordClass, is_any, matches
from redian.algorithms.text.terms import Tokens, term_frequencies
from redian.algorithms.text.vectors import Vectors, numbered_in_order
from redian.core.arrays import Flags, Floats, Ints

_BOUND = 0.7
"""The share of a piece's occurrences that one neighbour must stand beside, for the two to count as one word."""
_LONGEST = 8
"""The most characters that a new word may have."""
_SURE = 4
"""The length from which a name is trusted to be whole, because it is then seldom a piece of another."""

_LOOSE = "是有说让称被把将对与和及在从到为以因据较很更这那该其此每各的着了过遭要已未不没也都又再还仍就才等"
_LOOSE_EDGE = f"^[{_LOOSE}继原年月日天元亿万两多]|[{_LOOSE}向于地得时起至副原驻内个出超]$"
"""Characters that are nearly always words of their own. No new word starts or ends with one."""

_PIECES = (WordClass.CHARACTER, WordClass.GUESS, WordClass.NAME, WordClass.PLACE)
_JOINABLE = np.zeros((len(WordClass), len(WordClass)), bool)
"""Whether a token may join the next, by the classes of the two.

A place before a name, as in 北京长峰医院, is a word of its own.
"""
_JOINABLE[np.ix_([WordClass.CHARACTER, WordClass.GUESS, WordClass.NAME], _PIECES)] = True
_JOINABLE[WordClass.PLACE, [WordClass.CHARACTER, WordClass.PLACE]] = True
_JOINABLE[WordClass.CHARACTER, WordClass.PLACE] = False
_JOINABLE[WordClass.GUESS, WordClass.NOUN] = _JOINABLE[WordClass.NOUN, WordClass.GUESS] = True


def whole_words(tokens: Tokens, weights: Matrix) -> Vectors:
    """Return the whole words of each article, with their weights.

    `weights` are those of the tokens. A word that the segmenter split is weighed as a name, by its places.
    """
    is_loose = matches(tokens.vocabulary, _LOOSE_EDGE)
    can_join = matches(tokens.vocabulary, r"^\p{Han}") & ~(is_loose & (tokens.classes == WordClass.CHARACTER))
    joining = np.where(can_join, tokens.classes, WordClass.MARK)[tokens.token]
    pieces = np.flatnonzero(is_any(joining, WordClass.NOUN, *_PIECES))
    occurrences = np.zeros(len(joining))
    occurrences[pieces] = _counts(tokens.article[pieces] * len(tokens.vocabulary) + tokens.token[pieces])
    is_glued = _glued(tokens, joining, occurrences)
    in_run = is_glued | np.roll(is_glued, 1)
    is_doubtful = in_run | _is_cut_short(tokens, joining, occurrences)

    is_word = is_any(tokens.classes, WordClass.PREDICATE, WordClass.NOUN, WordClass.PLACE, WordClass.NAME)[tokens.token]
    guesses = np.flatnonzero(((tokens.classes == WordClass.GUESS) & ~is_loose)[tokens.token])
    is_word[guesses] = _comes_again(tokens, tokens.token[guesses], guesses, guesses)
    places = np.flatnonzero(is_word)
    votes = tokens.only(places).summed(np.where(is_doubtful[places], -1, 1))
    known = Vectors(weights.multiply(votes > 0).tocsr(), tokens.vocabulary)
    return Vectors.beside(known, _new_words(tokens, is_glued, in_run))


def _new_words(tokens: Tokens, is_glued: Flags, in_run: Flags) -> Vectors:
    """Join each run of glued tokens into a word, and weigh those that are likely to be real."""
    first, last = np.flatnonzero(is_glued & ~np.roll(is_glued, 1)), np.flatnonzero(in_run & ~is_glued)
    pieces = tokens.vocabulary.take(tokens.token[in_run])
    runs = pa.ListArray.from_arrays(np.append(0, np.cumsum(last - first + 1)).astype(np.int32), pieces)
    words, word = numbered_in_order(pc.binary_join(runs, ""))
    is_likely = (pc.utf8_length(words).to_numpy() <= _LONGEST) & ~matches(words, _LOOSE_EDGE)
    kept = _comes_again(tokens, word, first, last) & is_likely[word]
    places = tokens.only(first[kept])
    new = Tokens(
        tokens.articles, words, np.full(len(words), WordClass.GUESS), places.article, word[kept], places.emphasis
    )
    return Vectors(term_frequencies(new), words)


def _glued(tokens: Tokens, classes: Ints, occurrences: Floats) -> Flags:
    """Mark each token that makes one word with the next: the pair repeats, and one of them seldom stands apart."""
    article, token, width = tokens.article, tokens.token, len(tokens.vocabulary)
    pairs = np.flatnonzero(_JOINABLE[classes[:-1], classes[1:]])
    together = _counts((article[pairs] * width + token[pairs]) * width + token[pairs + 1])
    # A dictionary's noun is a word already, however seldom it stands apart.
    left, right = (np.where(classes[side] == WordClass.NOUN, np.inf, occurrences[side]) for side in (pairs, pairs + 1))
    is_glued = np.zeros(len(token), bool)
    is_glued[pairs] = (together > 1) & (together >= _BOUND * np.minimum(left, right))
    return is_glued


def _is_cut_short(tokens: Tokens, classes: Ints, occurrences: Floats) -> Flags:
    """Mark the words that are bound to one character of a stray neighbour, as 布尔 is in 布尔|汉同 and 布尔|汉说."""
    width, is_cut_short = len(tokens.vocabulary), np.zeros(len(classes), bool)
    names = np.flatnonzero(is_any(classes, WordClass.NOUN, WordClass.NAME, WordClass.PLACE, WordClass.GUESS))
    names = names[pc.utf8_length(tokens.vocabulary).to_numpy()[tokens.token[names]] < _SURE]
    for step, edge in ((1, (0, 1)), (-1, (-1, None))):
        character = pc.dictionary_encode(pc.utf8_slice_codeunits(tokens.vocabulary, *edge)).indices.to_numpy()
        own = names[is_any(classes[names + step], WordClass.CHARACTER, WordClass.GUESS)]
        keys = (tokens.article[own] * width + tokens.token[own]) * width + character[tokens.token[own + step]]
        together = _counts(keys)
        # A place or a noun is nearly always whole, so one meeting is too little against it.
        is_enough = (together > 1) | is_any(classes[own], WordClass.NAME, WordClass.GUESS)
        is_cut_short[own] |= (together >= _BOUND * occurrences[own]) & is_enough
    return is_cut_short


def _comes_again(tokens: Tokens, word: Ints, first: Ints, last: Ints) -> Flags:
    """Say of each occurrence of a word whether its article also has that word between other neighbours.

    An occurrence runs from the token `first` to the token `last`.
    """
    width = len(tokens.vocabulary)
    _, own, total = np.unique(
        tokens.article[first] * (word.max(initial=0) + 1) + word, return_inverse=True, return_counts=True
    )
    return _counts((own * width + tokens.token[first - 1]) * width + tokens.token[last + 1]) < total[own]


def _counts(keys: Ints) -> Ints:
    """Return, for each key, how often it occurs among them all."""
    _, place, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[place]
