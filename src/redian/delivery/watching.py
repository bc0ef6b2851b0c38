"""What a subscription to alerts or to breaking news is owed at one moment."""

from dataclasses import dataclass
from datetime import datetime

from redian.core.days import day_of
from redian.delivery.alerts import Alerts
from redian.delivery.board_alerts import entries_due
from redian.delivery.breaking import BreakingAlerts
from redian.delivery.due import Due
from redian.delivery.receipts import Receipts
from redian.presentation.briefing.composing import Composer
from redian.reads.narrowing import filter_for
from redian.reads.reader import Reader
from redian.user_files.subscriptions import Subscription


@dataclass(frozen=True)
class News:
    owed: list[Due]
    running_marks: list[str]
    may_have_more: bool
    """Further stories or developments may be left for the next alert."""


def news_for(reader: Reader, subscription: Subscription, receipts: Receipts, now: datetime) -> News:
    zone = reader.home.settings.timezone
    composer, only = Composer(reader, zone, subscription.language), filter_for(reader, subscription)
    alerts: Alerts | BreakingAlerts
    if subscription.send == "breaking":
        alerts, entries = BreakingAlerts(composer, only, receipts, now, subscription.per_day), None
    else:
        alerts = Alerts(composer, only, receipts, day_of(now, zone))
        entries = entries_due(composer, only, receipts, day_of(now, zone))
    due = alerts.due(subscription.top)
    is_full = bool(due and len(due.briefing.topics) == subscription.top)
    leaves_news = bool(due and isinstance(alerts, Alerts) and alerts.leaves_news(due))
    return News([one for one in (entries, due) if one], alerts.running_marks(), is_full or leaves_news)
