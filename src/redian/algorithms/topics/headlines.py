"""Choosing, among real titles, the one that an editor would put over them all: plain, and saying what came of it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from redian.algorithms.text.terms import title_bigrams
from redian.algorithms.text.vectors import dots
from redian.algorithms.topics.linkage import pool
from redian.core.arrays import Floats, Ints

# Each trait of a title, and what it does to its chances.
_TRAITS = {
    # It teases, carries a column's label, or is a stub or a paragraph.
    r"[！!]": 0.75,
    r"[？?]|…|\.\.\.|哪些|为何|为什么|如何|还是|到底|几何|是否|一文|[早晚]报": 0.6,
    r"[|｜丨_#]|^[【\[（(]|[（(](组?图|视频)[)）]": 0.75,
    r"^(快讯|突发|刚刚|重磅|最新|独家|视频|直播|注意|速看)": 0.85,
    r"网友|网传|疑似|震惊|竟然?|背后|真相|曝光?|来了|这[些个里位]|咋|啥|你|揭秘|[评析]：": 0.8,
    r"^.{0,9}$": 0.7,
    r"^.{33,}$": 0.85,
    r"^.{46,}$": 0.7,
    # It reports what somebody said of the happening.
    r"^.{2,8}：": 0.85,
    r"专家|回应|表态|解读|评论|观察|家属|目击者|亲历|起底": 0.8,
    # It looks ahead, so later news will overtake it.
    r"[^大上中少名老小主]将[^军领士]|或[将于]|拟|有望|计划|预计|推迟|延期|倒计时|前瞻|明[日天]|[搜抢]救中|正在": 0.7,
    # It gives an outcome.
    r"宣判|获刑|判[处刑]|被判|刑拘|被[捕查免]|逮捕|落网|处罚|被罚|问责|去世|逝世|身亡|获救|扑灭|"
    r"失败|成功|爆炸|解体|夺冠|当选|通过|达成|签署|结束|闭幕|道歉|辞职|破产|收购": 1.3,
}
_TOLL = r"(?P<toll>\d{1,6})余?[人名]?(?:死|遇难|丧生|身亡|罹难)"
_HIGHEST_TOLL, _OUTDATED_TOLL = 3, 0.7
_FEW_TITLES = 4
_DAILY_FADING, _MOST_FADING = 0.87, 0.5


def best_headlines(group: Ints, weights: Floats, titles: pa.ChunkedArray) -> Ints:
    """The row of the best title in each group, in the groups' order. The earliest wins a tie.

    A title of weight 0 is not chosen, but still shows what its group is about.
    """
    contested = np.flatnonzero(np.bincount(group)[group] > 1)
    scores = weights.astype(float)
    if len(contested):
        scores[contested] *= _merits(titles.take(contested), group[contested])
    order = np.lexsort((-np.round(scores, 5), group))
    return order[np.unique(group[order], return_index=True)[1]]


def day_weights(article_counts: Ints, days: Ints) -> Floats:
    """How strong the claim of a day's headline is on a longer period. `days` count up to 0 for the period's last."""
    return np.sqrt(article_counts) * np.maximum(_DAILY_FADING ** -days.astype(float), _MOST_FADING)


def _merits(titles: pa.ChunkedArray, group: Ints) -> Floats:
    merits = _typicality(titles, group)
    for pattern, factor in _TRAITS.items():
        merits[pc.match_substring_regex(titles, pattern).to_numpy()] *= factor
    # A death toll only rises, so the highest is the latest.
    tolls = pc.struct_field(pc.extract_regex(titles, _TOLL), "toll").cast(pa.int32()).fill_null(0).to_numpy()
    highest = np.zeros(group.max() + 1, int)
    np.maximum.at(highest, group, tolls)
    # A lone toll among many titles is as likely to be another accident's.
    is_lone = (np.bincount(group, tolls > 0)[group] == 1) & (np.bincount(group)[group] > _FEW_TITLES)
    tolls = np.where(is_lone, 0, tolls)
    return merits * np.select([tolls == 0, tolls == highest[group]], [1, _HIGHEST_TOLL], _OUTDATED_TOLL)


def _typicality(titles: pa.ChunkedArray, group: Ints) -> Floats:
    """How much of each title the others of its group have too. A side angle has little.

    Length counts less than in full, or the barest title would always win.
    """
    pairs = title_bigrams(titles.to_pylist()).matrix
    own = np.unique(group, return_inverse=True)[1]
    shares, _ = pool(pairs, np.ones(len(group)), own)
    return dots(pairs, shares, own) / np.maximum(np.diff(pairs.indptr), 1) ** 0.7
