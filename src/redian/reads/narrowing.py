"""What a subscription is narrowed to."""

from dataclasses import replace

from redian.reads.filters import Filter, filter_of
from redian.reads.reader import Reader
from redian.user_files.subscriptions import Subscription


def filter_for(reader: Reader, subscription: Subscription) -> Filter:
    """Check the subscription's filters against the published tables."""
    only = filter_of(
        reader,
        subscription.watchlist,
        subscription.category,
        subscription.place,
        subscription.name,
        subscription.outlet_class,
    )
    if not only.watchlist:
        return only
    is_bad_news, is_alert = subscription.wants_bad_news, subscription.send in ("alerts", "breaking")
    return replace(
        only,
        tone="negative" if is_bad_news else None,
        severity=subscription.severity,
        concerns=subscription.concern,
        skips_ordinary_moves=(is_bad_news or is_alert) and "share_price" not in subscription.concern,
    )
