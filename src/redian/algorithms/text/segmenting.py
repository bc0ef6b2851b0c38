"""Cutting folded text into tokens, which joined give the text again."""

import re
from collections.abc import Callable, Collection
from functools import cache

Segmenter = Callable[[str], list[str]]

_GAP = "\0"
"""A character that holds a listed word's place while the text around it is cut.

It comes out as a token of its own, and folded text never holds it.
"""


def segmenter(name: str, words: Collection[str] = ()) -> Segmenter:
    """Return a function that cuts text into tokens, and keeps each of `words` whole.

    Those words are cut out first, because jieba's own dictionary cannot hold one with a space or punctuation.
    """
    cut = _jieba() if name == "jieba" else rjieba_cut()
    if not words:
        return cut
    known = re.compile(f"({_any_of(words)})")

    def cut_around_words(text: str) -> list[str]:
        pieces, place = known.split(text), -1
        tokens = cut(_GAP.join(pieces[::2]))
        for word in pieces[1::2]:
            place = tokens.index(_GAP, place + 1)
            tokens[place] = word
        return tokens

    return cut_around_words


def _any_of(words: Collection[str]) -> str:
    """Return a pattern that matches any of the words, the longest first.

    They are grouped by their first character, so that a large dictionary stays quick.
    A word never starts or ends inside a run of Latin letters and digits: AI is not in FAIR.
    """
    tails: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: (-len(word), word)):
        tails.setdefault(word[0], []).append(re.escape(word[1:]))
    latin = "[A-Za-z0-9]"
    # Each branch starts with its character, not with the look behind, so that the search can skip ahead.
    branches = (f"{re.escape(first)}(?<!{latin}{latin})(?:{'|'.join(rest)})" for first, rest in tails.items())
    return f"(?:{'|'.join(branches)})(?!(?<={latin}){latin})"


@cache
def rjieba_cut() -> Callable[..., list[str]]:
    import rjieba  # It loads its dictionary as it is imported, which a build of other stages can do without.

    return rjieba.cut


def tagged(text: str) -> list[tuple[str, str]]:
    """Cut a text into tokens, each with jieba's tag for its part of speech."""
    import rjieba

    return list(rjieba.tag(text))


@cache
def _jieba() -> Segmenter:
    import jieba

    # Its own start-up would keep a cache in the temp folder, shared by all the machine's users.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer.lcut
