from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from redian.algorithms.extraction.dates import parse_time
from redian.errors import RedianError
from redian.ingest.tabular import times

ZONE = ZoneInfo("Asia/Shanghai")
EVENING = datetime(2025, 3, 2, 20, 5, tzinfo=ZONE)


def read_time(*arguments):
    found = times.read_time(*arguments)
    return found and found.instant


@pytest.mark.parametrize(
    "text",
    [
        "2025-03-02 20:05",
        "2025-03-02T12:05:00Z",
        "2025-03-02T20:05:00.000+08:00",
        "2025-03-02 20:05:00 +0800",
        "2025-03-02 12:05:00 UTC",
        "2025-03-02 20:05 GMT+8",
        "2025/3/2 20:05",
        "2025.03.02 20:05",
        "2025/3/2 8:05:00 PM",
        "2025/3/2 下午8:05",
        "2025年3月2日 20:05",
        "2025年03月02日20时05分00秒",
        "25年3月2日 星期日 晚上8点05分",
        "２０２５－０３－０２　２０：０５",
        "2 Mar 2025 20:05",
        "March 2, 2025 8:05 pm",
        "Sun, 02 Mar 2025 12:05:00 GMT",
        "Sun Mar 02 20:05:00 +0800 2025",
        "202503022005",
        "20250302200500",
        "1740917100",
        "1740917100000",
        "1740917100000000",
        *("2025-03-02 8:05下午", "2025/3/2 8:05:00 下午", "2025-03-02 PM 8:05", "2025-03-02 晚8点05分"),
        *("20:05 2025-03-02", "20250302 20:05", "20250302T200500", "02-Mar-25 20:05", "2025-03-02 20:05 CST"),
        *("Sunday, March 2nd, 2025 at 8:05 p.m.", "Sun Mar 02 2025 20:05:00 GMT+0800 (中国标准时间)"),
    ],
)
def test_the_usual_spellings(text):
    assert read_time(text, ZONE) == parse_time(text, EVENING, ZONE) == EVENING


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("45718.8368055556", "", ""), "20:05"),
        (("2025-03-02 凌晨1点", "", ""), "01:00"),
        (("2025-03-02 8pm", "", ""), "20:00"),
        (("20:05", "2025年3月2日", ""), "20:05"),
        (("2025-03-02 20:05", "2025-03-09", ""), "20:05"),
        (("", "2025-03-02", ""), None),
        (("2025-03-02 00:00:00", "", "下午8:05"), "20:05"),
        (("45718", "", "0.8368055556"), "20:05"),
        (("2025-03-02", "", "1899-12-30 20:05:00"), "20:05"),
        (("2025-03-02", "", "2025-03-02 20:05"), "20:05"),
        (("2025-03-02", "", "不详"), None),
    ],
)
def test_a_day_and_a_time_in_one_cell_or_two(cells, expected):
    found = times.read_split_time(*cells, ZONE)
    assert f"{found.instant.astimezone(ZONE):%F %R}" == f"2025-03-02 {expected or '00:00'}"
    assert found.has_clock == bool(expected)


@pytest.mark.parametrize("text", ["2025-03-13", "20250313", "2025年3月13日", "45729", "13/03/2025", "3/13/2025"])
def test_a_day_alone_is_its_midnight(text):
    assert read_time(text, ZONE) == datetime(2025, 3, 13, tzinfo=ZONE)


@pytest.mark.parametrize(
    "text",
    [
        *("昨天", "3小时前", "03-02 20:05", "20:05", "2025", "2025-03", "2025年3月", "March 2025", "Sunday", "N/A"),
        *("2025-02-30", "2025-13-01", "2025/13/01", "2025-03-02 25:00", "将于2025年3月2日开幕"),
        *("9" * 400, "0001-01-01", "nan", "-1", "2025-03-02 20:05 +99:00"),
    ],
)
def test_what_is_not_a_whole_date_is_not_guessed_at(text):
    assert read_time(text, ZONE) is None


@pytest.mark.parametrize(
    ("text", "order"), [("02/03/2025", "dmy"), ("02.03.2025", "dmy"), ("3/2/25", "mdy"), ("25-03-02", "ymd")]
)
def test_an_ambiguous_date_needs_its_order(text, order):
    with pytest.raises(RedianError, match=r"could be .*2025-03-02.*--date-order"):
        read_time(f"{text} 20:05", ZONE)
    assert read_time(f"{text} 20:05", ZONE, order) == EVENING
