"""How large the figures in a piece of bad news are, as features for a model."""

import re

from redian.algorithms.text.figures import DIGITS, death_toll

_SUM = re.compile(r"(\d{1,12}(?:\.\d+)?)?[ 余多]*([十百千]?[万亿]亿?|(?=[美欧韩日]?元))[ 余多]*(美|欧|英镑|韩|日|卢)?")
_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?%|([一二两三四五六七八九])成")
_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8}
_YUAN = {"美": 7, "欧": 8, "英镑": 9, "韩": 0.005, "日": 0.05, "卢": 0.08}
"""Only a sum's order of magnitude matters, so rough rates do."""


def percent_in(text: str) -> float | None:
    """Return the first percentage in a text."""
    found = _PERCENT.search(text)
    return None if not found else float(found[1]) if found[1] else 10.0 * DIGITS[found[2]]


def yuan_in(text: str) -> float:
    """Return about how many yuan the largest sum in a text is, or 0 if it has none."""
    sums = (
        float(number or 1) * 10 ** sum(_POWERS[unit] for unit in units) * _YUAN.get(currency, 1)
        for number, units, currency in _SUM.findall(text)
    )
    return max(sums, default=0)


def size_features(text: str) -> list[str]:
    """Give a feature for each step that a folded text's largest sum, its percentage and its dead reach."""
    yuan, percent = yuan_in(text), percent_in(text)
    features = [f"sum of 10^{step}" for step in range(4, 11) if yuan >= 10**step]
    if percent is not None:
        features += [f"percent from {step}" for step in (0, 3, 5, 8, 10, 15, 20, 30, 50) if percent >= step]
    return features + ["has dead"] * bool(death_toll(text))
