"""What is known of an event and a story when the link between them is judged."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.hashing import hashes
from redian.algorithms.text.lexicon import WordClass
from redian.algorithms.text.products import dots_by_class, pooling
from redian.algorithms.text.vectors import Vectors
from redian.algorithms.topics.gists import Gists
from redian.core.arrays import Flags, Floats, Ints

Features = dict[str, Floats]
"""By name, a value for each pair."""


@dataclass(frozen=True)
class Feature:
    """A model weighs a value's distance from the usual, in spreads, so that its weights can be compared."""

    meaning: str
    usual: float
    spread: float


FEATURES = {
    "average": Feature("the average likeness of their articles", 0.277, 0.091),
    "words": Feature("shared words", 0.333, 0.139),
    "names_and_more": Feature("sharing both names and other words", 0.184, 0.183),
    "places": Feature("shared places", 0.293, 0.343),
    "quiet": Feature("days since the story's last article", 1.054, 0.835),
    "same_day": Feature("both being new that day", 0.223, 0.416),
    "story_size": Feature("the story's size", 0.761, 1.04),
    "event_size": Feature("the event's size", 0.189, 0.428),
    "rivals": Feature("how alike other news is", 0.1, 0.037),
    "beyond_places": Feature("shared words other than places", 0.33, 0.14),
    "nearest": Feature("how alike their nearest events are", 0.3, 0.1),
    "smaller_size": Feature("the size of the smaller", 0, 1),
    "larger_size": Feature("the size of the larger", 0.8, 1),
    "both_parties_named": Feature("whether each names the other's main party", 0.3, 0.3),
    "one_party_named": Feature("whether either names the other's main party", 0.5, 0.3),
    "same_party": Feature("whether they have one main party", 0, 0.3),
    "both_titles_said": Feature("how much each says of the other's title", 0.15, 0.1),
    "one_title_said": Feature("how much either says of the other's title", 0.25, 0.1),
    "openings": Feature("how alike their openings are", 0.3, 0.1),
    "same_source": Feature("their sources", 0.3, 0.4),
    "both_series": Feature("both being series", 0, 0.3),
    "one_series": Feature("only one being a series", 0, 0.3),
    "filings": Feature("being firms' own filings", 0, 0.3),
    "minutes": Feature("the time between them", 5.5, 1),
}

_WORDS = [one for one in WordClass if one != WordClass.BIGRAM]
_NOT_PLACES = [one for one in _WORDS if one != WordClass.PLACE]
_NAMES = [WordClass.PLACE, WordClass.NAME, WordClass.GUESS]
_COMMON = [WordClass.NOUN, WordClass.PREDICATE]
_GROUPS: list[Sequence[WordClass]] = [list(WordClass), _WORDS, _COMMON, _NAMES, [WordClass.PLACE], _NOT_PLACES]
_COUNTED = np.array([[one in group for group in _GROUPS] for one in WordClass], np.float64)
"""For each class of term, the likenesses in which it counts."""
_CLASS_BITS = np.uint64(15)
_LEAST_RIVALS = 0.006
"""What the thinnest news that the model has seen gives. A handful of articles must not make every link likely."""


@dataclass(frozen=True)
class Parts:
    """The open stories, and then the day's events, earliest first."""

    vectors: Vectors
    """The mean of each part's articles. The terms are keys."""
    sizes: Floats
    quiet_days: Floats
    tied: Ints
    """The first part that is known to be in the same story: most often itself."""
    is_placed: Flags
    """Its story is known. It can be joined, but joins no other."""
    gists: pa.Table
    """The events that the parts consist of, as `Gists.of` takes them."""


def term_keys(terms: pa.Array, classes: Ints) -> pa.Array:
    """Return a number for each term, the same on any day and in any case. Its last four bits are its class."""
    return pa.array(hashes(pc.ascii_lower(terms)) << np.uint64(4) | classes.astype(np.uint64))


def compare(
    parts: Parts, gists: Gists, rivals: Floats, sets: Ints, asking: Ints, other: Ints, workers: int = 1
) -> Features:
    """Describe each pair of sets, `asking` and `other`, by `FEATURES` and a few more. A likeness is a square root.

    `rivals` and `sets` have a value for each part.
    """
    sizes = parts.sizes
    compared, pairs = np.unique(np.append(asking, other), return_inverse=True)
    place, (left, right) = _places(compared, sets), np.split(pairs, 2)
    quiet = np.full(len(sets), np.inf)
    np.minimum.at(quiet, sets, parts.quiet_days)

    # A long story is somewhat like all news of its subject. So its news of today, if any, gets a mean of its own.
    again = np.flatnonzero(parts.is_placed[other] & (quiet[other] == 0))
    stories, story = np.unique(other[again], return_inverse=True)
    shares, totals = pooling(sizes, place)
    if len(again):
        shares_today, _ = pooling(sizes, np.where(parts.quiet_days == 0, _places(stories, sets), -1))
        shares = scipy.sparse.vstack([shares, shares_today], "csr")
    both = np.append(left, left[again]), np.append(right, len(compared) + story)
    likeness = _likeness(shares @ parts.vectors.matrix, parts.vectors.terms, *both, workers)
    each, today = slice(len(left)), np.arange(len(left))
    today[again] = len(left) + np.arange(len(again))
    return {
        **{name: values[each] for name, values in likeness.items()},
        **gists.compare(place, left, right, workers),
        "names_and_more_today": likeness["names_and_more"][today],
        "smaller_size": np.log(np.minimum(totals[left], totals[right])),
        "larger_size": np.log(np.maximum(totals[left], totals[right])),
        "quiet": np.log1p(quiet[other]),
        "same_day": (~parts.is_placed[other]).astype(float),
        "story_size": np.log(totals[right]),
        "event_size": np.log(totals[left]),
        "rivals": np.sqrt(np.maximum(np.bincount(sets, rivals * sizes)[asking] / totals[left], _LEAST_RIVALS)),
    }


def _places(chosen: Ints, sets: Ints) -> Ints:
    """Return for each part the place of its set among the chosen ones, or -1."""
    places = np.full(len(sets), -1)
    places[chosen] = np.arange(len(chosen))
    return places[sets]


def _likeness(means: Matrix, terms: pa.Array, left: Ints, right: Ints, workers: int) -> Features:
    """Measure how alike each two rows are, in all their terms and in some classes of them."""
    classes, each = (terms.to_numpy() & _CLASS_BITS).astype(np.int8), np.arange(means.shape[0])
    by_class = dots_by_class(
        means, means, np.append(each, left), np.append(each, right), classes, len(WordClass), workers
    )
    lengths, products = np.sqrt(by_class[: len(each)] @ _COUNTED), (by_class[len(each) :] @ _COUNTED).T
    scales = np.maximum(lengths[left] * lengths[right], 1e-6).T
    _, words, plain_words, names, places, beyond_places = np.sqrt(products / scales)
    return {
        "average": np.sqrt(products[0]),
        "words": words,
        "names_and_more": np.minimum(names, plain_words),
        "places": places,
        "beyond_places": beyond_places,
        # The more varied a story's articles, the shorter their mean. The plain similarity gives a third of that back.
        "similarity": products[0] / scales[0] ** (1 / 3),
    }
