"""Stock titles: one title that a source puts on many unrelated articles, as when its rule reads 相关阅读.

Such a title would join those articles and head their story, so each is analysed under its first sentence.
"""

from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines.sentences import READ_CHARACTERS, clean_sentences
from redian.algorithms.text.fitting import fits
from redian.core.arrays import Flags, chunked, positions, taken
from redian.ingest.tabular.titles import title_from

_LEAST = 3
"""A title is stock if it is over so many texts that it does not fit, and these are most of its source's day."""
_MANY = 10
"""With so many texts, it is stock however much else the source has."""
_CHUNK = 1000


def has_stock_title(articles: pa.Table) -> Flags:
    """Say of each of a day's articles whether its title is a stock one."""
    labels = pc.binary_join_element_wise(articles["source"], articles["title"], "\n", null_handling="replace")
    group = positions(labels, labels)
    repeated = np.flatnonzero(np.bincount(group)[group] >= _LEAST)
    misfits: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for rows in chunked(repeated, _CHUNK):
        part = taken(articles.select(["source", "title", "text"]), rows)
        for row, article in zip(rows.tolist(), part.to_pylist(), strict=True):
            if not fits(article["title"], article["text"]):
                misfits[article["source"], article["title"]][row] = hash(article["text"])
    totals, is_stock = Counter(articles["source"].to_pylist()), np.zeros(len(articles), bool)
    for (source, _), texts in misfits.items():
        count = len(set(texts.values()))
        is_stock[list(texts)] = count >= _MANY or (count >= _LEAST and 2 * len(texts) > totals[source])
    return is_stock


def telling_titles(articles: pa.Table) -> list[str]:
    """Return the articles' titles, with the first sentence of news in place of each stock one."""
    titles: list[str] = articles["title"].to_pylist()
    for row in np.flatnonzero(articles["has_stock_title"]).tolist():
        text = articles["text"][row].as_py()[:READ_CHARACTERS]
        titles[row] = title_from(next(iter(clean_sentences(titles[row], text)), text))
    return titles
