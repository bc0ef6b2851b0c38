"""Keywords that tell a hot topic from the others in its ranking."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.text.vectors import Vectors, top
from redian.topics.linkage import pool

_SHOWN = 6
_CONSIDERED = 18


def telling_keywords(story_ids: pa.ChunkedArray, articles: pa.Table) -> pa.Array:
    """From the `keywords` and `weights` of each story's articles. A word counts less the more other stories use it."""
    story = pc.index_in(articles["story_id"], value_set=story_ids.combine_chunks())
    articles, story = articles.filter(story.is_valid()), story.drop_null().to_numpy()
    words = Vectors.from_lists(articles["keywords"], articles["weights"])
    means = top(pool(words.matrix, np.ones(len(story)), story)[0], _CONSIDERED)
    users = np.bincount(means.indices, minlength=len(words.terms))
    return keyword_lines(Vectors(top(means, _CONSIDERED, np.maximum(users, 1) ** -0.25), words.terms))


def keyword_lines(keywords: Vectors) -> pa.Array:
    """Each row's first few words, less those that are part of, or only add to, an earlier one."""
    return pa.array(map(_line, keywords.term_lists().to_pylist()), pa.string())


def _line(words: list[str]) -> str:
    shown: list[str] = []
    for word in words:
        for other in shown:
            if word in other or other in word:
                break
        else:
            shown.append(word)
            if len(shown) == _SHOWN:
                break
    return ", ".join(shown)
