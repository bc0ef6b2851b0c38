"""Stock titles: one title that a source puts on many unrelated articles, as when its rule reads 相关阅读.

Such a title would join those articles and head their story, so each is analysed under its first sentence.
"""

from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.lines.sentences import READ_CHARACTERS, clean_sentences
from redian.algorithms.text.fitting import fits
from redian.core.arrays import Flags, chunked
from redian.ingest.tabular.titles import title_from
from redian.lake.tables import ARTICLES
from redian.stages.engine.daily import Inputs

_LEAST = 3
"""A title is stock if it is over so many texts that it does not fit, and these are most of its source's day."""
_MANY = 10
"""With so many texts, it is stock however much else the source has."""
_CHUNK = 1000


def has_stock_title(inputs: Inputs) -> Flags:
    """Say of each of the day's articles whether its title is a stock one."""
    articles = inputs.read(ARTICLES, "source", "title")
    numbered = articles.append_column("row", pa.arange(0, len(articles)))
    groups = numbered.group_by(["source", "title"], use_threads=False).aggregate([("row", "list")])["row_list"]
    repeated = groups.filter(pc.greater_equal(pc.list_value_length(groups), _LEAST))
    is_stock = np.zeros(len(articles), bool)
    if not len(repeated):
        return is_stock

    chunks = chunked(np.sort(pc.list_flatten(repeated).to_numpy()), _CHUNK)
    misfits: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    for rows, part in zip(chunks, inputs.scan(ARTICLES, chunks, "source", "title", "text"), strict=True):
        for row, article in zip(rows.tolist(), part.to_pylist(), strict=True):
            if not fits(article["title"], article["text"]):
                misfits[article["source"], article["title"]][row] = hash(article["text"])
    totals = Counter(articles["source"].to_pylist())
    for (source, _), texts in misfits.items():
        count = len(set(texts.values()))
        is_stock[list(texts)] = count >= _MANY or (count >= _LEAST and 2 * len(texts) > totals[source])
    return is_stock


def analysed_hashes(inputs: Inputs, is_stock: Flags) -> pa.ChunkedArray:
    """Return each article's `content_hash`, marked if its title is stock, since a later article can make it so."""
    hashes = inputs.read(ARTICLES, "content_hash")["content_hash"]
    return pc.if_else(is_stock, pc.binary_join_element_wise(hashes, "stock", " "), hashes) if is_stock.any() else hashes


def telling_titles(articles: pa.Table, is_stock: Flags) -> list[str]:
    """Return the articles' titles, with the first sentence of news in place of each stock one."""
    titles: list[str] = articles["title"].to_pylist()
    for row in np.flatnonzero(is_stock).tolist():
        text = articles["text"][row].as_py()[:READ_CHARACTERS]
        titles[row] = title_from(next(iter(clean_sentences(titles[row], text)), text))
    return titles
