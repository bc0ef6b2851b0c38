"""What an event is about, in the words of its most central articles, and how two sets of events compare in that.

Term vectors see that two reports are worded alike. Gists see whether each also names the other's subject.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy

from redian.algorithms.matrices import Matrix
from redian.algorithms.text.folding import comparable
from redian.algorithms.text.grams import pair_vectors
from redian.algorithms.text.kept_vectors import KeptVectors
from redian.algorithms.text.products import paired_dots, pooling
from redian.algorithms.text.vectors import cut, with_weights
from redian.algorithms.topics.parties import are_filings
from redian.core.arrays import Flags, Floats, Ints

COLUMNS = ("party", "title", "gist", "source", "minute", "series", "filings", "flashes")
"""An event's main party, title and source are those of its central article. `gist` adds that article's opening and
two more titles. `minute` is its mean time of publication, and the last three are shares of its articles."""

_NUMBERS = ("series", "filings", "flashes", "minute")
_TITLES = 3
_USUAL_MINUTES = 240
"""How far apart two events are taken to be, if the time of either is not known, or is of an earlier day."""


def gists_of(event: Ints, fit: Floats, articles: pa.Table, is_series: Flags, is_flash: Flags) -> dict[str, object]:
    """Return `COLUMNS` for each event, from its articles' readings, `site`, `published_at` and `time_is_known`."""
    central_first, sizes = np.lexsort((-fit, event)), np.bincount(event)
    starts = np.cumsum(sizes) - sizes
    central, titles = articles.take(central_first[starts]), articles["title"].take(central_first).to_pylist()
    gists = [
        "|".join([opening, *titles[start : start + min(size, _TITLES)]])
        for opening, start, size in zip(central["opening"].to_pylist(), starts, sizes, strict=True)
    ]
    is_known = articles["time_is_known"].to_numpy()
    minutes = articles["published_at"].cast(pa.int64()).to_numpy() // 60_000_000
    timed = np.bincount(event, is_known)
    return {
        "party": central["party"],
        "title": [comparable(title) for title in central["title"].to_pylist()],
        "gist": [comparable(gist) for gist in gists],
        "source": central["site"],
        "minute": pa.array(np.bincount(event, minutes * is_known) // np.maximum(timed, 1), mask=timed == 0),
        "series": np.bincount(event, is_series) / sizes,
        "filings": np.bincount(event, are_filings(articles["opening"])) / sizes,
        "flashes": np.bincount(event, is_flash) / sizes,
    }


@dataclass(frozen=True)
class Gists:
    """The gists of some events, as matrices over pairs of characters. A story has a row for each event."""

    part: Ints
    sizes: Floats
    parties: Matrix
    titles: Matrix
    said: Matrix
    sources: Matrix
    numbers: dict[str, Floats]

    @classmethod
    def of(cls, events: pa.Table, known_texts: KeptVectors) -> Self:
        """`events` has `COLUMNS`, `article_count`, and the `part` that each belongs to."""
        texts = pa.concat_arrays([chunk for name in ("party", "title", "gist") for chunk in events[name].chunks])
        pairs = known_texts.get(texts, lambda is_new: pair_vectors(texts.filter(is_new).to_pylist()))
        parties, titles, said = cut(pairs.matrix, [len(events)] * 3)
        source = pc.dictionary_encode(events["source"], "encode").combine_chunks().indices.to_numpy()
        sources = scipy.sparse.csr_matrix((np.ones(len(source), np.float32), source, np.arange(len(source) + 1)))
        numbers = {name: events[name].to_numpy().astype(float) for name in _NUMBERS}
        sizes = events["article_count"].to_numpy().astype(float)
        return cls(events["part"].to_numpy(), sizes, _shares(parties), _shares(titles), said, sources, numbers)

    def compare(self, set_of_part: Ints, left: Ints, right: Ints, workers: int) -> dict[str, Floats]:
        """Describe pairs of sets. The sets count from 0, and a part that is in none has -1."""
        sets = set_of_part[self.part]
        shares, _ = pooling(self.sizes, sets)
        parties, titles, said, sources = (shares @ own for own in (self.parties, self.titles, self.said, self.sources))
        openings = np.sqrt(_cosines(said, left, right, workers))
        # That even a few of a set's articles name something counts for much.
        named = with_weights(said, np.sqrt(said.data, out=said.data))
        without_party = 1 - np.asarray(parties.sum(axis=1)).ravel()
        one, other = np.append(left, right), np.append(right, left)  # Each pair is looked at both ways.
        party_named = np.split(paired_dots(parties, named, one, other) + without_party[one] / 2, 2)
        title_said = np.split(paired_dots(titles, named, one, other, workers), 2)
        series, filings, flashes, minutes = (self._mean(sets, name) for name in _NUMBERS)
        return {
            "both_parties_named": np.minimum(*party_named),
            "one_party_named": np.maximum(*party_named),
            "same_party": _cosines(parties, left, right, workers),
            "both_titles_said": np.minimum(*title_said),
            "one_title_said": np.maximum(*title_said),
            "openings": openings,
            "same_source": paired_dots(sources, sources, left, right),
            "both_series": np.minimum(series[left], series[right]),
            "one_series": np.abs(series[left] - series[right]),
            "filings": (filings[left] + filings[right]) / 2,
            "flashes": (flashes[left] + flashes[right]) / 2,
            "minutes": np.log1p(np.nan_to_num(np.abs(minutes[left] - minutes[right]), nan=_USUAL_MINUTES)),
        }

    def _mean(self, sets: Ints, name: str) -> Floats:
        """Return each set's mean of a number, or NaN if none of its events has one."""
        values = self.numbers[name]
        counted = (sets >= 0) & ~np.isnan(values)
        own, sizes, count = sets[counted], self.sizes[counted], sets.max() + 1
        totals = np.bincount(own, sizes, count)
        return np.bincount(own, sizes * values[counted], count) / np.where(totals > 0, totals, np.nan)


def _shares(pairs: Matrix) -> Matrix:
    """Make each row add up to 1, so that its products are shares."""
    lengths = np.diff(pairs.indptr)
    return with_weights(pairs, 1 / np.repeat(lengths, lengths).astype(np.float32))


def _cosines(matrix: Matrix, left: Ints, right: Ints, workers: int) -> Floats:
    each = np.arange(matrix.shape[0])
    products = paired_dots(matrix, matrix, np.append(each, left), np.append(each, right), workers)
    lengths = np.sqrt(products[: len(each)])
    return products[len(each) :] / np.maximum(lengths[left] * lengths[right], 1e-12)
