"""Mark the names in real openings with Baidu's LAC, as examples for the tagger that `bench/fit/tagger.py` fits.

    python -m bench.subjects.teacher ../shared LAC_MODEL taught.jsonl

LAC_MODEL is the folder `LAC/lac_model` of the package `lac` 2.1.2 (Apache-2.0). Its network is two layers of GRUs under
a CRF. It is run here in NumPy, so PaddlePaddle is not needed. The output holds text, and must not be committed.
"""

import json
import re
import sys
from pathlib import Path

import numpy as np
import rjieba
from scipy.special import expit

from bench.subjects.data import fitting_articles
from redian.algorithms.subjects.openings import opening_of

WIDTH, TAGS = 128, 49
LETTERS = {16: "P", 17: "p", 20: "O", 21: "o"}
"""LAC's tags for the first and the later characters of a person and of an organisation."""
LENGTH = 170
BATCH = 256
SETS = ("general", "world", "flashes", "stream", "chinanews", "bulk-1", "bulk-2", "bulk-3", "bulk-4")


class Teacher:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        lines = (folder / "conf" / "word.dic").read_text("utf-8").split("\n")
        self.ids = {word: int(number) for number, _, word in (line.partition("\t") for line in lines if line)}
        self.embedding = self.weights("word_emb", max(self.ids.values()) + 1, WIDTH)
        pairs = (line.split("\t") for line in (folder / "conf" / "q2b.dic").read_text("utf-8").split("\n"))
        self.plain = {pair[0]: pair[1] for pair in pairs if len(pair) == 2}

    def tokens(self, text: str) -> list[str]:
        """Cut a text into the words that LAC knows, and single characters."""
        words = rjieba.cut(text.replace("\n", "。"), False)
        return [token for word in words for token in ([word] if word in self.ids else word)]

    def weights(self, name: str, rows: int, columns: int) -> np.ndarray:
        """Read one of Paddle's files, which ends with its numbers."""
        content = (self.folder / "model" / name).read_bytes()
        return np.frombuffer(content[-4 * rows * columns :], np.float32).reshape(rows, columns)

    def dense(self, number: int, values: np.ndarray, columns: int) -> np.ndarray:
        product = values.reshape(-1, values.shape[2]) @ self.weights(f"fc_{number}.w_0", values.shape[2], columns)
        return product.reshape(*values.shape[:2], columns) + self.weights(f"fc_{number}.b_0", 1, columns)

    def gru(self, number: int, values: np.ndarray) -> np.ndarray:
        inputs = self.dense(number, values, 3 * WIDTH) + self.weights(f"gru_{number}.b_0", 1, 3 * WIDTH)
        flat = self.weights(f"gru_{number}.w_0", 3 * WIDTH, WIDTH)
        gates, candidate = flat[: 2 * WIDTH].reshape(WIDTH, 2 * WIDTH), flat[2 * WIDTH :]
        state, states = np.zeros((values.shape[1], WIDTH), np.float32), []
        for step in inputs:
            update, reset = np.hsplit(expit(step[:, : 2 * WIDTH] + state @ gates), 2)
            state = state + update * (np.tanh(step[:, 2 * WIDTH :] + (reset * state) @ candidate) - state)
            states.append(state)
        return np.stack(states)

    def tags(self, texts: list[list[str]]) -> np.ndarray:
        """Return a row of tags for each text's tokens. Shorter texts are filled up with full stops."""
        longest, unknown = max(map(len, texts)), self.ids["OOV"]
        filled = (tokens + ["。"] * (longest - len(tokens)) for tokens in texts)
        ids = [[self.ids.get(self.plain.get(token, token), unknown) for token in tokens] for tokens in filled]
        values = self.embedding[np.array(ids).T]
        for layer in (0, 2):
            values = np.concatenate([self.gru(layer, values), self.gru(layer + 1, values[::-1])[::-1]], axis=2)
        scores, crf = self.dense(4, values, TAGS), self.weights("crfw", TAGS + 2, TAGS)
        best = [crf[0] + scores[0]]
        for step in scores[1:]:
            best.append((best[-1].T[:, :, None] + crf[2:, None, :]).max(axis=0) + step)
        path = [(best.pop() + crf[1]).argmax(axis=1)]
        while best:
            path.append((best.pop() + crf[2:, path[-1]].T).argmax(axis=1))
        return np.array(path[::-1]).T


def main(shared: str, model: str, output: str) -> None:
    teacher = Teacher(Path(model))
    with Path(output).open("w", encoding="utf-8") as file:
        for name in SETS:
            articles = fitting_articles(Path(shared), name)
            openings = ((opening_of(row["title"], row["text"])[:LENGTH], row["id"]) for row in articles)
            rows = sorted(((*row, teacher.tokens(row[0])) for row in openings), key=lambda row: len(row[2]))
            for start in range(0, len(rows), BATCH):
                batch = rows[start : start + BATCH]
                for (text, article, tokens), tags in zip(batch, teacher.tags([row[2] for row in batch]), strict=True):
                    marks = (LETTERS.get(tag, " ") for tag in tags.tolist())
                    letters = "".join(
                        mark + mark.lower() * (len(token) - 1) for token, mark in zip(tokens, marks, strict=False)
                    )
                    spans = [[*found.span(), found[0][0]] for found in re.finditer("Pp+|Oo+", letters)]
                    print(json.dumps({"id": article, "text": text, "spans": spans}, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
