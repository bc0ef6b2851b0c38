"""An asset for each published table, which gets an event only when that table has changed.

Airflow gives every outlet of a task an event whenever it succeeds, so the events go through an alias.
"""

import logging
from datetime import datetime

from airflow.sdk import Asset, AssetAlias, Context

from redian.airflow import place

ALIAS = AssetAlias("redian.tables", group="redian")
DECLARED = (
    *("articles", "article_keywords", "idf", "events", "stories", "story_aliases", "hot_daily", "hot_weekly"),
    *("replies", "days", "source_health", "rejects", "watchlists", "mentions", "watchlist_days"),
    *("article_texts", "story_days", "story_keywords", "article_names", "article_places"),
    *("story_names", "name_days", "article_versions", "article_kinds", "story_weeks", "summary_sentences"),
    *("board_entries", "board_mentions", "line_versions", "period_versions", "sent_messages", "story_hours"),
    *("outlets", "written_lines", "writer_requests", "corrections", "unedited_lines"),
)
"""The tables whose assets exist before their first event. Any other table's comes with that event."""

log = logging.getLogger(__name__)


def asset(table: str) -> Asset:
    home = place.home()
    uri = f"{home.address}/published/{table}" if home.is_bucket else (home.published / table).as_uri()
    return Asset(f"redian.{table}", uri, group="redian")


def announce(context: Context) -> None:
    """Add an event for each table that has changed since the edition of Airflow's last event.

    So a change is announced whoever published it, and also if a task was killed between publishing and announcing.
    """
    from redian.stages.publish.manifest import latest_manifest

    if not (manifest := latest_manifest(place.home().storage)):
        return
    last = _last_announced(context)
    changed = [name for name, table in manifest.tables.items() if not last or table.changed_at > last]
    edition, published_at = manifest.edition, manifest.published_at.isoformat()
    for name in changed:
        rows = manifest.tables[name].rows
        context["outlet_events"][ALIAS].add(
            asset(name), {"edition": edition, "published_at": published_at, "rows": rows}
        )
    log.info("Edition %d. Changed since the last announcement: %s.", edition, ", ".join(changed) or "no table")


def _last_announced(context: Context) -> datetime | None:
    for event in context["inlet_events"][ALIAS].ascending(False).limit(1):
        if published_at := (event.extra or {}).get("published_at"):
            return datetime.fromisoformat(str(published_at))
    return None
