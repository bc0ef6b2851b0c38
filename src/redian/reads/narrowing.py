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
    return replace(only, tone=subscription.tone)
