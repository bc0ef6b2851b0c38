"""The kind of an article: news, an instalment of a routine series, a round-up of several stories, or junk.

A linear model scores each kind from the runs of characters in the title, and from the traits below.
`bench/kind_fit.py` fits it.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from pydantic import BaseModel

from redian.algorithms.text.folding import fold
from redian.algorithms.text.grams import gram_codes
from redian.core.arrays import Flags, Floats, Ints
from redian.core.bundled import INCLUDE

NEWS, SERIES, ROUNDUP, JUNK = KINDS = ("news", "series", "roundup", "junk")
BUNDLED = INCLUDE / "models" / "kinds.json"
GRAM_LENGTHS = (2, 3)
READ_CHARACTERS = 400

# Python skips ahead to the first character of each alternative, so some look back for what comes before that.
TITLE_TRAITS = {
    "names a digest": r"[早晚午周日]报[\s|丨:]|早知道|早餐|早参|内参|要闻|新闻(精选|来了|联播|简报|8点)|"
    r"一览|速览|速递|汇总|盘点|日历|大事提醒|昨夜今晨|每日|新闻早|"
    r"(^|[\s|丨:])一周[^年内后岁]|一周(要闻|大事|回顾|前瞻|展望|热点|综述|观察)",
    "lists several stories": r";(?<=[^;]{6};)[^;]{6}|/(?<=[^/]{8}/)[^/]{8,}/|等$",
    "is a page's furniture": r"责编|图片报道|导读$|广告$|启事|声明$|^404|页面不存在|招聘|征订|更正$",
    "sells": r"红包|优惠|[到入]手价|券后|秒杀|直降|领取|限时|包邮|免费领|→|大促|好价|抽奖|报名|扫码|福利",
    "withholds its subject": r"这家|这几家|该公司|这个(品种|行业|材料|方向)|这些(公司|个股)",
    "has a fund's code": r"etf.{0,8}\(\d{6}\)|etf[^\s]{0,6}[涨跌]",
    "reviews a session": r"[收午早晚]评|[开收午夜早]盘|盘[前初中后]|休盘|收[涨跌报]|复盘|龙虎榜|中间价",
    "moves a price": r"[涨跌]幅(扩大|收窄)|[涨跌][超逾近]?\d|涨跌不一|[高低]开|拉升|"
    r"走[强弱高低]|[涨跌]停|站上|跌破|现?报\d",
    "names a market": r"[a港美欧]股|指数|[恒沪纳道股]指|创业板|两市|期货|主力合约|板块|概念|现货|收益率",
    "counts money flows": r"净(流[入出]|买入|卖出)|融资[净余]|[北南]向资金|主力资金|成交额|逆回购|解禁",
    "is from a registry": r"注册资本|增资至|成立.{0,8}公司|出资额|工商变更|专利获",
    "is a broker's view": r"^[^:]{0,4}(证券|期货|建投|中金|中金公司|海通)[^:]{0,4}:",
    "forecasts the weather": r"天气预报|[今明][日天]天气|天气早[报知]|空气质量预报|限行",
    "gives a draw or a horoscope": r"双色球|大乐透|七星彩|排列[三五]|福彩|竞彩|开奖|运势",
    "tells of a record": r"历史|首次|以来|新[高低]|纪录|熔断|暴[涨跌]",
}
TEXT_TRAITS = {
    "numbers its items": r"(?s)1[、.].{8,}2[、.].{8,}3[、.]",
    "cites a registry": r"天眼查|企查查|爱企查",
    "cites a broker": r"^.{0,60}研报",
    "answers investors": r"互动平台|互动易",
    "warns of a share's moves": r"异常波动|偏离值|溢价风险",
    "credits a picture": r"(?s)摄(?<=[\s\u3400-\u9fff].)(?<!.{253})(\s|\Z|（)|供图(?<!.{253})|图为(?<!.{253})",
    "sells in the text": r"点此|领券|下单|直达链接|优惠券|立即购买",
    "has hardly any text": r"(?s)\A.{0,30}\Z",
}
_DOUBT_OF_JUNK = 0.5
"""Junk is never ranked, so to take news for it is the worst mistake, and it must win by this much."""
_NUMBER = re.compile(r"\d[\d.,]*")


class KindModel(BaseModel, frozen=True):
    """Plain data. Each list has a weight for each of `KINDS`, and the kind with the greatest sum wins."""

    intercepts: list[float]
    traits: dict[str, list[float]]
    grams: dict[str, list[float]]

    @cached_property
    def coded_grams(self) -> dict[int, tuple[Ints, Floats]]:
        """For each length, the sorted codes of its runs, and their weights."""
        of_length = {length: sorted(gram for gram in self.grams if len(gram) == length) for length in GRAM_LENGTHS}
        return {
            length: (gram_codes(grams, length)[1], np.array([self.grams[gram] for gram in grams]))
            for length, grams in of_length.items()
        }


def kinds_of(titles: Sequence[str], texts: Sequence[str], model: KindModel | None = None) -> list[str]:
    """Return the kind of each article, by the bundled model unless another is given."""
    model = model or _bundled()
    scores = model.intercepts + traits_of(titles, texts) @ np.array([model.traits[name] for name in trait_names()])
    forms = [form_of(title) for title in titles]
    for length in GRAM_LENGTHS:
        known, weights = model.coded_grams[length]
        rows, codes = gram_codes(forms, length)
        places = np.minimum(known.searchsorted(codes), len(known) - 1)
        # A run that a title has twice counts once.
        rows, places = np.divmod(np.unique((rows * len(known) + places)[known[places] == codes]), len(known))
        np.add.at(scores, rows, weights[places])
    scores[:, KINDS.index(JUNK)] -= _DOUBT_OF_JUNK
    return [KINDS[best] for best in np.round(scores, 4).argmax(axis=1)]


def form_of(title: str) -> str:
    """Return a title with every number as 0, so that the instalments of a series look alike."""
    return _NUMBER.sub("0", fold(title).lower())


def trait_names() -> list[str]:
    return [*TITLE_TRAITS, *TEXT_TRAITS]


def traits_of(titles: Sequence[str], texts: Sequence[str]) -> Floats:
    """Return a row for each article, with a 1 for each trait that it has."""
    folded, openings = [fold(title).lower() for title in titles], [text[:READ_CHARACTERS] for text in texts]
    of_titles = [having(pattern, folded) for pattern in TITLE_TRAITS.values()]
    return np.array([*of_titles, *(having(pattern, openings) for pattern in TEXT_TRAITS.values())], float).T


def having(trait: str, texts: Sequence[str]) -> Flags:
    """Say of each text whether a trait's pattern is in it."""
    # Arrow's matcher would compile the pattern anew at each call, which costs more than a small day's articles do.
    return np.fromiter(map(bool, map(re.compile(trait, re.ASCII).search, texts)), bool, len(texts))


@cache
def _bundled() -> KindModel:
    return KindModel.model_validate_json(BUNDLED.read_bytes())
