"""The figures in a title or a sentence, and whether two texts give different figures for one thing."""

import re

_TOLL = re.compile(
    r"(\d{1,6})\s?[余多]?\s?[人名]?(?:[死亡]|遇难|丧生|身亡|罹难|遇難|喪生)|(?:死亡|遇难)人[数员]\D{0,6}(\d{1,6})"
)
_FIGURE = re.compile(r"(?<![A-Za-z\d.])(\d+(?:\.\d+)?)(?![\d.]|[年月日时点:]|分(?!钟))(?=([^\s\d，,。；;、]{0,3}))")
_ROUGHLY = "约超近逾达至为了过"
_ROUNDING = 0.006
TOLL = "toll"


def death_toll(text: str) -> int:
    """Return the highest number of dead that a text gives, or 0."""
    return max((int(before or after) for before, after in _TOLL.findall(text)), default=0)


def figures_of(text: str) -> dict[str, set[float]]:
    """Return a text's figures, other than dates, under the words that say what each measures.

    A figure is listed twice: under the words before it, and under those after it.
    """
    text = text.replace(" ", "")
    found: dict[str, set[float]] = {}
    for figure in _FIGURE.finditer(text):
        value, after = float(figure[1]), figure[2]
        before = text[max(figure.start() - 4, 0) : figure.start()].rstrip(_ROUGHLY)[-2:]
        if before.isalpha() and after:
            found.setdefault(f"{before}0{after[0]}", set()).add(value)
        if len(after) == 3:
            found.setdefault(f"0{after}", set()).add(value)
    if toll := death_toll(text):
        found[TOLL] = {toll}
    return found


def disagreements(one: dict[str, set[float]], other: dict[str, set[float]]) -> set[str]:
    """Return the things that both texts measure, with no figure in common."""
    return {
        measure
        for measure in one.keys() & other.keys()
        if not any(abs(a - b) <= _ROUNDING * max(a, b) for a in one[measure] for b in other[measure])
    }
