"""How large the figures in a piece of bad news are, as features for a model."""

import math
import re

from redian.algorithms.lines.figures import death_toll

_SUM = re.compile(r"(\d[\d.]*)?[ 余多]*([十百千]?[万亿]亿?)[ 余多]*(美|欧|英镑|韩|日|卢)?")
_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?%|([一二两三四五六七八九])成")
_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8}
_POWERS_TO_YUAN = {"美": 0.85, "欧": 0.9, "英镑": 0.95, "韩": -2.3, "日": -1.3, "卢": -1.1}
"""Only a sum's order of magnitude matters, so rough rates do."""
_TENTHS = {digit: value for value, digit in enumerate("一二三四五六七八九", 1)} | {"两": 2}


def percent_in(text: str) -> float | None:
    """Return the first percentage in a text."""
    found = _PERCENT.search(text)
    return None if not found else float(found[1]) if found[1] else 10.0 * _TENTHS[found[2]]


def size_features(text: str) -> list[str]:
    """Give a feature for each step that a folded text's largest sum, its percentage and its dead reach."""
    power, percent = max(map(_power_of_ten, _SUM.finditer(text)), default=0), percent_in(text)
    features = [f"sum of 10^{step}" for step in range(4, 11) if power >= step]
    if percent is not None:
        features += [f"percent from {step}" for step in (0, 3, 5, 8, 10, 15, 20, 30, 50) if percent >= step]
    return features + ["has dead"] * bool(death_toll(text))


def _power_of_ten(found: re.Match[str]) -> float:
    whole = (found[1] or "1").partition(".")[0][:12]
    return math.log10(max(int(whole), 1)) + sum(map(_POWERS.__getitem__, found[2])) + _POWERS_TO_YUAN.get(found[3], 0)
