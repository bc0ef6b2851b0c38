"""More news than there is: real articles, varied so that their statistics stay and their texts and topics are new."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import rjieba

KEPT_WORDS = 150
BAND = 40
SOURCES = 300


@dataclass(frozen=True)
class Corpus:
    real: pa.Table

    @classmethod
    def load(cls, paths: list[Path]) -> "Corpus":
        return cls(pa.concat_tables(pq.read_table(path, columns=["title", "text"]) for path in paths))

    @cached_property
    def tokens(self) -> tuple[pa.Array, np.ndarray, np.ndarray]:
        """Return the vocabulary, the word at each place, and where each title and then each text starts."""
        pieces = (piece for column in self.real.columns for piece in column.to_pylist())
        lists = pa.array(map(rjieba.cut, pieces), pa.list_(pa.string()))
        encoded = lists.values.dictionary_encode()
        return encoded.dictionary, encoded.indices.to_numpy(), lists.offsets.to_numpy()

    def edition(self, number: int) -> pa.Table:
        """Return the real articles for edition 0, and else with each Chinese word swapped for one about as common."""
        if number == 0:
            return self.real
        vocabulary, words, starts = self.tokens
        chance, by_frequency = np.random.default_rng(number), np.argsort(-np.bincount(words), kind="stable")
        is_word = pc.match_substring_regex(vocabulary, r"^\p{Han}{2,}$").to_numpy(zero_copy_only=False)
        swapped = by_frequency[is_word[by_frequency]][KEPT_WORDS:]
        becomes = np.arange(len(vocabulary))
        becomes[swapped] = swapped[np.argsort(np.arange(len(swapped)) // BAND + chance.random(len(swapped)))]
        joined = pc.binary_join(pa.ListArray.from_arrays(starts, vocabulary.take(becomes[words])), "")
        return pa.table({"title": joined[: len(self.real)], "text": joined[len(self.real) :]})

    def batches(self, size: int) -> Iterator[pa.Table]:
        """Yield batches of `size` articles without end, from one edition after another."""
        left = self.real[:0]
        for number in count():
            left = pa.concat_tables([left, self.edition(number).cast(left.schema)])
            while len(left) >= size:
                yield left[:size]
                left = left[size:]

    def long_article(self, place: int) -> dict[str, str]:
        return self.real.filter(pc.greater(pc.utf8_length(self.real["text"]), 800)).slice(place, 1).to_pylist()[0]

    def one_story(self, size: int) -> pa.Table:
        """Make reports of one story that share no sentence.

        Each takes two thirds of one article's words, and a third from anywhere.
        """
        vocabulary, words, _ = self.tokens
        chance = np.random.default_rng(0)

        def reworded(text: str) -> list[str]:
            own = np.array(rjieba.cut(text), object)
            others = vocabulary.take(chance.choice(words, size * len(own))).to_numpy(zero_copy_only=False)
            mixed = np.where(chance.random((size, len(own))) < 2 / 3, own, others.reshape(size, -1))
            return ["".join(row) for row in chance.permuted(mixed, axis=1)]

        article = self.long_article(0)
        return pa.table({"title": reworded(article["title"]), "text": reworded(article["text"][:1000])})

    def reprints(self, size: int) -> pa.Table:
        """Make copies of one text, each with its own credit and up to a fifth cut from its end."""
        title, text = self.long_article(1).values()
        texts = [f"来源：第{n}网\n{text[: len(text) - n % (len(text) // 5)]}" for n in range(size)]
        return pa.table({"title": [title] * size, "text": texts})


def write_day(articles: pa.Table, day: date, path: Path) -> Path:
    """Write articles as a file to import, spread over the day's hours and over the sources."""
    chance = np.random.default_rng(day.toordinal())
    minutes, sources = (chance.integers(end, size=len(articles)) for end in (1440, SOURCES))
    more = {
        "id": [f"{path.stem}-{n}" for n in range(len(articles))],
        "source": [f"site{n}" for n in sources],
        "published_at": [f"{day} {n // 60:02}:{n % 60:02}" for n in minutes],
    }
    pq.write_table(pa.table({"title": articles["title"], "text": articles["text"], **more}), path)
    return path
