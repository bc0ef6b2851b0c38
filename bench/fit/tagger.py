"""Fit the tagger of names, an averaged perceptron, to what `bench/subjects/teacher.py` marked.

The teacher's marks are mended with the bundled list of names and with companies' own announcements. The companies of
`company_tone.parquet` are added. The figure printed is the agreement with such marks on openings that were held back.
"""

import json
import re
from pathlib import Path

import numpy as np

from bench.fit.linear import f1
from bench.subjects.data import public_set
from redian.algorithms.subjects import models, tagger
from redian.algorithms.subjects.gazetteer import is_false_friend, lacks_cue
from redian.algorithms.subjects.names import name_finder
from redian.algorithms.subjects.openings import opening_of
from redian.algorithms.subjects.tagger import ORGANISATION, PERSON

PASSES, BATCH, HELD_BACK = 5, 64, 1500
MARGIN = 12
"""A wrong label counts until the right one leads it by this much."""
LEAST_WEIGHT = 2
ANNOUNCER = re.compile(
    r"(?:^|(?<=[\n,。】]))(\*?[A-Z一-鿿]{3,6}?)(?=\((?:S[HZ]|HK)?\d{5,6}|公告,|公告称|发布\d{4}年|在互动平台|在港交所)"
)
NOT_A_COMPANY = re.compile("公司|[日据的在]|发布|晚间")


def mended(text: str, spans: list, companies: list[str]) -> list[tuple[int, int, str]]:
    """Mark every place of every name, the surest names first."""
    words = [(word, ORGANISATION) for word in companies + ANNOUNCER.findall(text) if not NOT_A_COMPANY.search(word)]
    taught = [(text[start:end], PERSON if name_type == "P" else ORGANISATION) for start, end, name_type in spans]
    taught = [(word.strip("\n“”"), name_type) for word, name_type in taught if not re.search("[,、。:]|.\n.", word)]
    listed = [
        (text[start:end], known.type)
        for start, end, known in name_finder().find(text)
        if not is_false_friend(text, start, end) and not lacks_cue(text[start:end], text)
    ]
    types = dict(taught) | dict(listed) | dict(words)
    marked, taken = [], bytearray(len(text))
    for word in sorted(types, key=lambda word: ((word, ORGANISATION) not in words, -len(word))):
        for start, end in (found.span() for found in re.finditer(re.escape(word), text)):
            if end - start > 1 and end <= tagger.LENGTH and not any(taken[start:end]):
                marked.append((start, end, types[word]))
                taken[start:end] = b"\1" * (end - start)
    return marked


def examples(shared: Path, path: Path) -> list[tuple[str, list]]:
    with path.open(encoding="utf-8") as file:
        found = [(row["text"], mended(row["text"], row["spans"], [])) for row in map(json.loads, file)]
    for row in public_set(shared, "company_tone"):
        title, company = opening_of(row["title"], ""), opening_of(row["company"], "").strip()
        if company and company in title:
            found.append((title, mended(title, [], [company])))
    return found


def labels_of(batch: list, width: int) -> np.ndarray:
    labels = np.zeros((width, len(batch)), np.int8)
    for number, (_, spans) in enumerate(batch):
        for start, end, name_type in spans:
            first = tagger.FIRST_LABEL[name_type]
            labels[start:end, number] = [first, *[first + 1] * (end - start - 2), first + 2]
    return labels


def fit(fitting: list) -> np.ndarray:
    random = np.random.default_rng(0)
    weights = np.zeros((2**tagger.BITS, tagger.LABELS), np.int8)
    timed, steps = np.zeros(weights.size), 0
    for _ in range(PASSES):
        for rows in np.array_split(random.permutation(len(fitting)), len(fitting) // BATCH):
            batch, steps = [fitting[row] for row in rows], steps + 1
            features = list(tagger.feature_rows([text for text, _ in batch]))
            truth, scores = labels_of(batch, len(features[0])), tagger.label_scores(features, weights)
            scores.reshape(-1)[np.arange(truth.size) * tagger.LABELS + truth.ravel()] -= MARGIN
            guess = tagger.best_labels(scores)
            wrong = np.nonzero(guess != truth)
            firsts = np.stack([feature[wrong] for feature in features]) * tagger.LABELS
            cells, places = np.unique([firsts + truth[wrong], firsts + guess[wrong]], return_inverse=True)
            change = np.sign(np.bincount(places.ravel(), np.repeat([1, -1], firsts.size)))
            flat = weights.reshape(-1)
            change = np.clip(flat[cells] + change, -120, 120) - flat[cells]
            flat[cells] += change.astype(np.int8)
            timed[cells] += steps * change
    averaged = np.clip(np.round(2 * (weights - timed.reshape(weights.shape) / steps)), -127, 127)
    return np.where(np.abs(averaged) >= LEAST_WEIGHT, averaged, 0).astype(np.int8)


def add_options(parser) -> None:
    parser.add_argument("taught", type=Path, help="the file that the teacher wrote")


def main(shared: Path, taught: Path) -> None:
    found = examples(shared, taught)
    found = [found[row] for row in np.random.default_rng(0).permutation(len(found))]
    held_back, weights = found[:HELD_BACK], fit(found[HELD_BACK:])
    ours = tagger.tag([text for text, _ in held_back], weights)
    right = sum(
        len({span[:3] for span in spans} & set(truth)) for spans, (_, truth) in zip(ours, held_back, strict=True)
    )
    print("tagger", f1(right, sum(map(len, ours)), sum(len(truth) for _, truth in held_back)))
    np.savez_compressed(models.FOLDER / "tagger.npz", weights=weights)
