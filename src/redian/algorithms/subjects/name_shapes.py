"""Names that the tagger misses or cuts short, and that their shape gives away: 甜栗茶饮, 扎西顿珠 and 李强国."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from redian.algorithms.subjects.gazetteer import Finder, first_word, lines_of
from redian.algorithms.subjects.places import is_place
from redian.algorithms.subjects.tagger import LENGTH, ORGANISATION, PERSON, Span
from redian.algorithms.text.segmenting import rjieba_cut

SURE = 60
"""The lead that a name gets for its shape. It is that of a name of which the tagger is fairly sure."""

_LONGEST_BRAND = 4
_RUN = re.compile("[一-鿿]+$")
_ACT_OF_FIRM = re.compile(
    "被|因|就|称|:|回应|致歉|道歉|宣布|公告|表示|发布|召回|承认|否认|完成|获|拟|旗下|董事长|创始人|[今昨][天日]"
)
_NOT_IN_BRAND = frozenset(
    "的了是在和与及或对向从把被将让给为以于由因等该某这那其各每此本我你他她它们个家款辆名位种类次批些起届年月日"
    "受据经含一二两几不没无未非有也都还又再更最已要能会可称说买卖做用看吃喝开办去到送查涉系性型式级化省市县区镇村前后内外"
)
_ENDS_GIVEN_NAME = frozenset(
    "国华民军明伟平文林峰锋刚辉杰波涛斌勇强龙鹏宇浩祥生荣忠义德志庆春山海江东成兴宏鸿福贵富胜才良俊彬松年然远"
    "英兰芳娟丽敏霞燕玲萍梅琴婷娜慧莉秀珍凤雯怡轩涵博翔鑫磊毅凯旭晨阳君坤权友安康宁清泉"
)
_SOUND = (
    "[阿艾巴拜别卜不布达丹旦迪地都杜多尔法夫甫孚格古哈海罕汗合洪江加卡凯克肯库坤拉来莱兰勒力里丽利马玛买"
    "麦曼米明姆木穆娜那乃尼努帕普齐奇然热仁日如肉萨赛森沙山司斯苏素塔提铁图吐托瓦外乌吾西夏逊荪牙亚叶依伊玉扎孜兹则]"
)
"""The characters in which Uyghur and Kazakh names are written."""
_SOUNDS_BEFORE = re.compile(f"(?:{_SOUND}{{2,7}}·)?{_SOUND}{{0,4}}$")
_SOUNDS_AFTER = re.compile(f"{_SOUND}{{0,4}}(?:·{_SOUND}{{2,7}})?")


@cache
def _parts() -> Finder[str]:
    return Finder({word: kind for kind, *words in map(str.split, lines_of("name_parts")) for word in words})


def shaped_names(opening: str, tagged: Sequence[Span]) -> dict[str, str]:
    """Return the type of each name that is put together from the words of `name_parts.txt`."""
    names: dict[str, str] = {}
    trades: dict[str, list[int]] = {}
    run_start = run_end = -1
    for start, end, kind in _parts().everywhere(opening[:LENGTH]):
        if kind == "trade":
            if start > 1 and opening[start - 1] not in _NOT_IN_BRAND and opening[start - 2] not in _NOT_IN_BRAND:
                trades.setdefault(opening[start - 2 : end], []).append(start)
        elif kind == "turkic":
            if name := _turkic_name(opening, start, end):
                names[name] = PERSON
        elif kind == "ordinary":
            continue
        elif start == run_end:
            names.pop(opening[run_start:run_end], None)
            names[opening[run_start:end]], run_end = PERSON, end
        else:
            run_start, run_end = start, end
    if trades:
        names |= dict.fromkeys(_firms(opening, trades, tagged), ORGANISATION)
    return names


def brand_of(firm: str) -> str:
    """Return a firm's name without its trade, which is how a headline often has it."""
    *_, (start, _, _) = _parts().everywhere(firm)
    return firm[:start]


def _turkic_name(opening: str, start: int, end: int) -> str | None:
    """Return the name around a part of one. Without a dot it needs four characters, since 别克 is a car too."""
    before = _SOUNDS_BEFORE.search(opening, max(0, start - 12), start)
    after = _SOUNDS_AFTER.match(opening, end)
    assert before and after  # Both patterns match the empty text.
    name = opening[before.start() : after.end()]
    if after[0] and len(first_word(opening, after.end() - 1)) > 1:  # The 提 of 艾力提出 starts the next word.
        name = name[:-1]
    is_foreign = opening.startswith("·", before.start() - 1) or opening.startswith("·", after.end())
    is_name = "·" in name or (len(name) > 3 and opening[start:end] not in ("别克", "地力"))
    return name if is_name and not is_foreign and not is_place(name) else None


def _firms(opening: str, trades: Mapping[str, list[int]], tagged: Sequence[Span]) -> Iterator[str]:
    """Yield the firms that end in a trade. `trades` holds the places of each, with the two characters before it."""
    for ending, starts in trades.items():
        pair, trade = ending[:2], ending[2:]
        pieces = [(span, start) for start in starts for span in tagged if span.start < start <= span.end]
        is_titled = 0 <= opening.find(pair) < opening.index("\n")
        if not (is_titled or pieces or len(starts) > 1) or not _may_be_brand(pair):
            continue
        if any(span.end > start + len(trade) for span, start in pieces):
            continue  # The tagger knows of a longer name, as with 青岚医疗设备厂.
        # The brand is what all its places have in common, with or without the trade, or else what follows a mark.
        runs = [_run_before(opening, end) for end in _ends_of(pair, opening)]
        brand = _common_end(runs)
        if not _may_be_brand(brand) or len(first_word(opening, starts[0])) > len(trade):
            continue
        is_cut_short = len(starts) > 1 and any(
            (start - span.start, span.end - start) in ((len(brand), 0), (len(brand) - 1, len(trade)))
            for span, start in pieces
        )
        is_acting = any(_ACT_OF_FIRM.match(opening, start + len(trade)) for start in starts)
        is_prominent = pieces or is_acting or (is_titled and len(runs) > 1)
        if is_cut_short or (is_prominent and _is_coined(brand, trade)):
            yield brand + trade


def _ends_of(word: str, text: str) -> Iterator[int]:
    start = text.find(word)
    while start >= 0:
        yield start + len(word)
        start = text.find(word, start + len(word))


def _common_end(runs: Sequence[str]) -> str:
    shortest = min(runs, key=len)
    endings = (shortest[cut:] for cut in range(len(shortest) + 1))
    return next(ending for ending in endings if all(run.endswith(ending) for run in runs))


def _run_before(opening: str, end: int) -> str:
    """Return the Chinese characters that end at this place, up to one more than a brand may have."""
    run = _RUN.search(opening, max(0, end - _LONGEST_BRAND - 1), end)
    return run[0] if run else ""


def _may_be_brand(word: str) -> bool:
    is_shaped = 2 <= len(word) <= _LONGEST_BRAND and word.isalpha() and _NOT_IN_BRAND.isdisjoint(word)
    return is_shaped and _parts().meanings.get(word) not in ("ordinary", "trade") and not is_place(word)


def _is_coined(brand: str, trade: str) -> bool:
    """Tell a made-up word such as 甜栗 from those of the dictionary, as in 电动汽车 and 新能源汽车."""
    words = rjieba_cut()(brand + trade, False)
    return len(words) > 2 and len(words[0]) == len(words[1]) == 1 and len(brand) < _LONGEST_BRAND


def longer_name(opening: str, short: str) -> str | None:
    """Return the name of three characters that one of two only begins, as 李强 does 李强国.

    The same character must follow it everywhere, be usual in given names, and not just start a word such as 国务院.
    """
    last = opening.partition(short)[2][:1]
    if last not in _ENDS_GIVEN_NAME or opening.count(short + last) < opening.count(short):
        return None
    words = {first_word(opening, end) for end in _ends_of(short, opening)}
    return short + last if last in words or len({word[:2] for word in words}) > 1 else None
