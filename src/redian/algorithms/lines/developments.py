"""The second look at a story: which of its reports tell the same development, and how large each development is."""

from collections.abc import Sequence
from functools import cached_property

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
        told = np.array([[share_in(one.heading, other.opening) for other in reports] for one in reports])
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
    columns: dict[str, int] = {}
    entries = [columns.setdefault(piece, len(columns)) for text in texts for piece in sorted(text)]
    has = np.zeros((len(texts), len(columns)))
    has[np.repeat(np.arange(len(texts)), list(map(len, texts))), entries] = 1
    weighted = has * np.log1p(votes.sum() / (votes @ has))
    lengths = np.maximum(np.linalg.norm(weighted, axis=1), 1e-9)
    shared = weighted[:, has.sum(axis=0) > 1]
    likeness = shared @ shared.T / np.outer(lengths, lengths)
    np.fill_diagonal(likeness, 1)
    # Rounding keeps a choice from hanging on the last bits, which differ between processors.
    return likeness.round(5)
