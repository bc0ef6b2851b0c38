"""The value of a number in digits, in characters or in both, such as 1.2万, 一万二 and 3亿5000万."""

import re
from decimal import Decimal

_DIGITS = str.maketrans("〇零一二两三四五六七八九点", "001223456789.")
_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_PART = re.compile(r"\d+(?:\.\d+)?|[十百千万亿]")


def value_of(number: str) -> Decimal:
    parts = _PART.findall(number.translate(_DIGITS))
    if len(parts) > 2 and parts[-2] in _SCALES and len(parts[-1]) == 1 and parts[-1].isdecimal():
        parts[-1] = str(Decimal(parts[-1]) * _SCALES[parts[-2]] / 10)  # 一万二 leaves out its last scale.
    terms: list[Decimal] = []
    for part in parts:
        if scale := _SCALES.get(part):
            # A scale multiplies the smaller terms before it, as 万 does in 三千五百万.
            smaller = [terms.pop()] if terms else []
            while terms and terms[-1] < scale:
                smaller.append(terms.pop())
            terms.append((sum(smaller) if smaller else 1) * Decimal(scale))
        else:
            terms.append(Decimal(part))
    return sum(terms, Decimal(0))
