"""Choosing, among real titles, the one that an editor would put over them all."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.arrays import Floats, Ints

# Each fault, and what it leaves of a title's chances.
_FAULTS = {
    r"[！!]": 0.75,
    r"[？?]|…|\.\.\.": 0.7,
    r"[|｜丨_#]|^[【\[（(]|[（(](组?图|视频)[)）]": 0.75,
    r"^(快讯|突发|刚刚|重磅|最新|独家|视频|直播|注意|速看)": 0.85,
    r"网友|震惊|竟然?|背后|真相|曝光?|来了|这[些个里位]|咋|啥|你|揭秘|一文|[评析]：": 0.8,
    r"^.{0,9}$": 0.7,
    r"^.{33,}$": 0.85,
    r"^.{46,}$": 0.8,
}


def plainness(titles: pa.ChunkedArray) -> Floats:
    """1 for a plain statement of a fair length; less for a tease, a column's label, a stub or a paragraph."""
    scores = np.ones(len(titles))
    for pattern, left in _FAULTS.items():
        scores[pc.match_substring_regex(titles, pattern).to_numpy()] *= left
    return scores


def best_of_each(cluster: Ints, scores: Floats) -> Ints:
    """The row with the highest score in each cluster, in the clusters' order. The earliest wins a tie."""
    order = np.lexsort((-np.round(scores, 5), cluster))
    return order[np.unique(cluster[order], return_index=True)[1]]
