"""Which later news outdates a written line."""

from datetime import date

import pytest

from redian.algorithms.lines.outdating import is_outdated
from redian.algorithms.lines.reports import Report

KNOWN = [
    f"汐江沉船事故致5人失联 {more}"
    for more in ("搜救仍在进行", "海事部门出动", "航道临时管制", "家属赶到现场", "水流湍急")
]


@pytest.mark.parametrize(
    ("later", "expected"),
    [("汐江沉船事故致5人失联", False), ("汐江沉船5名失联者全部遇难", True), ("汐江沉船失联者已全部找到", True)],
)
def test_one_later_report_outdates_a_line_only_if_it_tells_a_turn(later, expected):
    reports = [Report(title, title, [], date(2026, 6, 1), "", "", True) for title in [*KNOWN, later]]
    assert is_outdated(["汐江沉船事故致5人失联"], KNOWN, reports) == expected
