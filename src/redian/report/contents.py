"""What the hot-topics page holds. It is bounded, so that the page opens as fast after years as after a month."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from redian.bundled import query
from redian.report.reader import Reader


@dataclass(frozen=True)
class Limits:
    days: int = 366
    """Rankings, counted back from the latest day."""
    top: int = 30
    articles: int = 15_000
    articles_per_story: int = 150
    health_days: int = 92


def contents(reader: Reader, zone: ZoneInfo, limits: Limits) -> dict[str, Any]:
    (latest,) = reader.rows("select coalesce(max(day), date '1970-01-01') + 1 - $n as since from days", n=limits.days)
    since: date = latest["since"]
    reader.keep("topics", query("report/topics"), since=since, top=limits.top)
    reader.keep(
        "listed", query("report/articles"), budget=limits.articles, per_story=limits.articles_per_story, zone=zone.key
    )
    return {
        "since": since,
        "zone": zone.key,
        "limits": asdict(limits),
        "days": reader.packed("from days where day > $since - 7 order by day", since=since),
        "topics": reader.packed("select * exclude (status) from topics"),
        "stories": reader.packed(query("report/stories"), since=since),
        "events": reader.packed(
            "select event_id, story_id, day, headline, article_count, source_count "
            "from events semi join listed using (event_id) order by day desc, article_count desc, event_id"
        ),
        "articles": reader.packed("from listed"),
        "health": reader.packed(
            "from source_health where day > (select max(day) from days) - $n order by source, day", n=limits.health_days
        ),
    }
