"""The second look at a story: which of its reports tell the same development, and how large each development is."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from redian.algorithms.lines.reports import Pieces, Report, pieces_of, share_in
from redian.core.arrays import Floats

MOST_REPORTS = 150
"""Every two reports are compared, so a larger story is looked at through a sample of this size."""
SAME_NEWS = 0.16
"""Two reports that are at least this alike tell one development."""


class Developments:
    """One story's reports in time order, each with its vote, and how alike every two of them are."""

    def __init__(self, reports: Sequence[Report], votes: Sequence[float]) -> None:
        self.reports, self.votes = reports, np.array(votes)

    @cached_property
    def likeness(self) -> Floats:
        return cosines([report.opening for report in self.reports], self.votes)

    def features(self) -> dict[str, Floats]:
        """Describe each report by the development that it tells, and by how well it tells it."""
        reports, votes = self.reports, self.votes
        is_same = self.likeness >= SAME_NEWS
        size, lateness = is_same @ votes, np.linspace(0, 1, len(reports))
        families = np.unique([report.family for report in reports], return_inverse=True)[1]
        sources = np.unique([report.source for report in reports], return_inverse=True)[1]
        family_count, source_count = (
            np.count_nonzero(is_same @ np.eye(numbers.max() + 1)[numbers], axis=1) for numbers in (families, sources)
        )
        # A title that the other reports repeat in their texts is the news that they all refer to.
        openings = [report.opening for report in reports]
        told = np.array([list(map(len, map(one.heading.intersection, openings))) for one in reports])
        told = told / np.maximum([[len(one.heading)] for one in reports], 1)
        others = votes * (1 - np.eye(len(reports)))
        retold, central = ((values * others).sum(axis=1) for values in (told**2, self.likeness))
        lengths = np.array([sum(map(bool, report.sentences)) for report in reports])
        return {
            "its development is large": size / size.max(),
            "its development has many families": np.log(np.maximum(family_count, 1)),
            "its development has many sources": np.log(np.maximum(source_count, 1)),
            "its development comes late": is_same @ (votes * lateness) / np.maximum(size, 1e-9),
            "its development goes on to the end": (is_same * lateness).max(axis=1),
            "no other tells it": is_same.sum(axis=1) <= 1,
            "is central": central / max(central.max(), 1e-9),
            "is retold by others": retold / max(retold.max(), 1e-9),
            "is much copied": np.log(1 / votes),
            "is of a family that wrote little": 1 / np.bincount(families, votes)[families],
            "is a whole report": lengths >= 4,
            "is a flash": lengths <= 1,
            "its lead tells it": np.array([share_in(one.heading, pieces_of(one.lead)) for one in reports]),
        }


def cosines(texts: Sequence[Pieces], votes: Floats) -> Floats:
    """Compare every two texts. A piece counts less the more of them have it, since a subject's name is in them all."""
    # Most pieces are in one text alone. They only add to its length, and so need no column.
    counts = Counter(chain.from_iterable(texts))
    repeated = {piece for piece, count in counts.items() if count > 1}
    columns = {piece: place for place, piece in enumerate(sorted(repeated))}
    common = [text & repeated for text in texts]
    sizes = np.array(list(map(len, common)))
    has = np.zeros((len(texts), len(columns)))
    has[np.repeat(np.arange(len(texts)), sizes), list(map(columns.__getitem__, chain.from_iterable(common)))] = 1
    shared = has * np.log1p(votes.sum() / (votes @ has))
    alone = (np.array(list(map(len, texts))) - sizes) * np.log1p(votes.sum() / votes) ** 2
    lengths = np.maximum(np.sqrt((shared**2).sum(axis=1) + alone), 1e-9)
    likeness = shared @ shared.T / np.outer(lengths, lengths)
    np.fill_diagonal(likeness, 1)
    # Rounding keeps a choice from hanging on the last bits, which differ between processors.
    return likeness.round(5)
