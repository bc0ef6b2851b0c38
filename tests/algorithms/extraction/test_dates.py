from datetime import datetime

import pytest

from redian.algorithms.extraction.dates import parse_time
from tests.algorithms.extraction.pages import FETCHED, PARAGRAPHS, ZONE, article, read


@pytest.mark.parametrize(
    ("written", "instant"),
    [
        ("2025-03-02 00:30", "2025-03-02 00:30"),
        ("2025年3月2日 08:05", "2025-03-02 08:05"),
        ("２０２５年３月１日 下午8:05", "2025-03-01 20:05"),
        ("03-02 08:05", "2025-03-02 08:05"),
        ("12-31 08:05", "2024-12-31 08:05"),
        ("昨天 08:05", "2025-03-01 08:05"),
        ("3小时前", "2025-03-02 09:00"),
        ("2025-03-01T16:30:00Z", "2025-03-02 00:30"),
        ("Sun, 02 Mar 2025 00:05:00 GMT", "2025-03-02 08:05"),
        (1740873900, "2025-03-02 08:05"),
        ("1740873900000", "2025-03-02 08:05"),
    ],
)
def test_a_time_counts_from_the_fetch_and_is_in_the_zone(written, instant):
    found = parse_time(written, FETCHED, ZONE)
    assert found.isoformat() == datetime.fromisoformat(instant).replace(tzinfo=ZONE).isoformat()


@pytest.mark.parametrize("written", ["", "2025-02-30", "2026年5月1日", "1970-01-01 08:00", "阅读 1234", "3:2"])
def test_what_is_no_past_time_is_none(written):
    assert parse_time(written, FETCHED, ZONE) is None


@pytest.mark.parametrize("sentence", ["展会将于2026年5月1日开幕。", "这条线路于2021年6月8日开工。"])
def test_a_date_in_the_text_is_not_the_articles(sentence):
    found = read(article([sentence, *PARAGRAPHS], byline=""))
    assert (found.published_at, found.date_origin) == (None, None)


@pytest.mark.parametrize(
    ("options", "url", "expected"),
    [
        ({"head": '<meta name="pubdate" content="2025-03-01 07:00">'}, "", ("01 07:00", "meta")),
        ({"head": '<script>var publishTime = "2025-03-01 06:00";</script>'}, "", ("01 06:00", "script")),
        ({}, "https://news.example/2025/0301/a.html", ("01 00:00", "url")),
        (
            {"byline": "2025-03-01", "head": '<meta name="pubdate" content="2025-03-01 07:00">'},
            "",
            ("01 07:00", "meta"),
        ),
        (
            {"byline": "2025-03-01 05:00", "head": '<meta name="pubdate" content="2025-03-02">'},
            "",
            ("01 05:00", "byline"),
        ),
    ],
)
def test_where_the_time_came_from_is_recorded(options, url, expected):
    found = read(article(**{"byline": "", **options}), url)
    assert (f"{found.published_at:%d %H:%M}", found.date_origin) == expected
