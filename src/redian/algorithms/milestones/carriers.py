"""Who carried a story, in the order in which they joined in."""

from collections.abc import Sequence

from redian.algorithms.milestones.reports import Row, time_order


def carriers(articles: Sequence[Row], column: str) -> list[Row]:
    """Return a row for each `site` or each `outlet_class`, with its counts and its first article."""
    groups: dict[str, list[Row]] = {}
    for article in sorted(articles, key=time_order):
        groups.setdefault(article[column], []).append(article)
    first_columns = ("outlet_class", "article_id", "day", "published_at", "time_is_known", "source", "title", "url")
    return [
        {"position": position, column: key}
        | ({} if column == "site" else {"outlet_count": len({one["site"] for one in own})})
        | {"article_count": len(own), "original_count": sum(not one["is_reprint"] for one in own)}
        | {name: own[0][name] for name in first_columns}
        for position, (key, own) in enumerate(groups.items(), 1)
    ]
