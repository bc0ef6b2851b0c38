"""The verdicts of a ranking once the writer has had its say, within limits that keep a briefing whole."""

from collections.abc import Mapping, Sequence

from redian.algorithms.lines.verdicts import LEAST_ARTICLES, Line, Verdict, filled

_MOST_MINOR = 2 / 3
"""A writer that calls more than this share of a period's lines minor is not believed in that."""


def overruled(
    lines: Sequence[Line], minor: Mapping[str, bool], same: Mapping[frozenset[str], bool], article_count: int
) -> list[Verdict]:
    """Judge ranked lines again, given which stories the writer calls `minor`, and which pairs the `same` news."""
    if sum(minor.values()) > _MOST_MINOR * len(minor):
        minor = {}
    ids = [line["story_id"] for line in lines]
    row_of = {story_id: row for row, story_id in enumerate(ids)}
    is_minor = [minor.get(line["story_id"], line["is_minor"]) for line in lines]
    pairs = {frozenset([line["story_id"], line["repeats"]]): True for line in lines if line["repeats"]} | dict(same)
    rows = ([row_of[one] for one in pair if one in row_of] for pair, is_same in pairs.items() if is_same)
    alike = sorted((max(own), min(own)) for own in rows if len(own) == 2)

    # Lines that only the rules left out come back first, and the routine last.
    spare = [row for row, line in enumerate(lines) if is_minor[row] and line["has_speaker"]]
    spare.sort(key=lambda row: (lines[row]["is_routine"], ids[row] in minor))
    return filled(lines, is_minor, alike, spare if article_count >= LEAST_ARTICLES else [])
