"""What a title's wording says of its report: whether it tells of a development.

Every function takes a title that has been folded, so its marks are half-width and its characters simplified.
"""

from redian.algorithms.cues import cues

_FACTORS = {
    "tells of a deed": 2.0,
    "reports words": 0.5,
    "names a speaker": 0.7,
    "looks ahead": 0.5,  # Later news will overtake it.
    "exclaims": 0.6,
    "has a column's label": 0.6,
    "is a stub or a paragraph": 0.6,
}


def news_value(title: str) -> float:
    """Rate how plainly a title tells of a development: 1 is neutral, and 0 is comment, background or a side angle."""
    patterns = cues("titles")
    if patterns["tells of no development"].search(title):
        return 0
    value = 1.0
    for cue, factor in _FACTORS.items():
        if patterns[cue].search(title):
            value *= factor
    return value
