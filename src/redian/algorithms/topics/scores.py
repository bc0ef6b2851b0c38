"""How well a clustering agrees with labels."""

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import fmean

_SHARES = (0.2, 0.4, 0.6, 0.8, 1.0)


@dataclass(frozen=True)
class Scores:
    precision: float
    recall: float
    f1: float
    r2: float | None
    """The R² of the number of topics found, or None if there are too few labels for that number to vary."""
    relative_error: float | None


def score(labels: Sequence[Hashable], clusters: Sequence[Hashable], least_size: int) -> Scores:
    """Score a clustering against labels.

    Precision, recall and F1 are B-cubed. R² and the relative error compare the number of topics found with the number
    labelled, in five seeded samples of the labels.
    A label or a cluster counts as a topic from `least_size` articles up.
    """
    both, by_label, by_cluster = Counter(zip(labels, clusters, strict=True)), Counter(labels), Counter(clusters)
    precision = sum(n * n / by_cluster[cluster] for (_, cluster), n in both.items()) / len(labels)
    recall = sum(n * n / by_label[label] for (label, _), n in both.items()) / len(labels)

    counts = []
    for share in _SHARES:
        chosen = set(random.Random(share).sample(sorted(by_label, key=str), round(share * len(by_label))))
        found = Counter(cluster for label, cluster in zip(labels, clusters, strict=True) if label in chosen)
        if present := sum(by_label[label] >= least_size for label in chosen):
            counts.append((present, sum(n >= least_size for n in found.values())))
    mean = fmean([present for present, _ in counts] or [0])
    spread = sum((present - mean) ** 2 for present, _ in counts)
    return Scores(
        precision,
        recall,
        2 * precision * recall / (precision + recall),
        1 - sum((found - present) ** 2 for present, found in counts) / spread if spread else None,
        fmean(abs(found - present) / present for present, found in counts) if counts else None,
    )
