"""A story's course, from invented counts."""

from datetime import date

import pytest

from redian.algorithms.milestones.course import course_of, daily_shares

WHOLE, SUNDAY, DAWN, NOON, ABSENT = (
    (1000, "ok"),
    (250, "ok"),
    (40, "partial"),
    (500, "partial"),
    (600, "sources absent"),
)


@pytest.mark.parametrize(
    ("counts", "days", "state"),
    [
        ([5, 20], [WHOLE, WHOLE], "rising"),
        ([20, 18], [WHOLE, WHOLE], "lasting"),
        ([20, 5], [WHOLE, WHOLE], "fading"),
        ([20, 5], [WHOLE, SUNDAY], "lasting"),
        ([20, 10], [WHOLE, NOON], "lasting"),
        ([20, 0], [WHOLE, WHOLE], "fading"),
        ([20, 0, 0, 0], [WHOLE] * 4, "over"),
        ([20, 20, 0, 0], [WHOLE, WHOLE, ABSENT, DAWN], "lasting"),
        ([5, 30], [WHOLE, ABSENT], "rising"),
        ([20, 0, 0, 20], [WHOLE] * 4, "rising"),
        ([20] + [0] * 14, [WHOLE] + [ABSENT] * 14, "over"),
        ([5] + [0] * 9, [WHOLE] + [ABSENT] * 9, "over"),
        ([5, 0, 0, 0], [WHOLE] + [DAWN] * 3, "fading"),
        ([20, 10, 5, 2], [WHOLE] + [ABSENT] * 3, "fading"),
        ([3, 3, 4], [WHOLE, WHOLE, DAWN], "lasting"),
        ([1], [WHOLE], "lasting"),
        ([3], [WHOLE], "rising"),
    ],
)
def test_the_state_goes_by_the_share_of_days_that_can_be_compared(counts, days, state):
    rows = [
        {"day": date(2026, 6, n), "article_count": total, "status": status, "is_partial": status == "partial"}
        for n, (total, status) in enumerate(days, 1)
    ]
    by_day = {row["day"]: count for row, count in zip(rows, counts, strict=True) if count}
    assert course_of(daily_shares(by_day, rows))["state"] == state
