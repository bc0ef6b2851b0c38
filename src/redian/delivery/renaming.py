"""Finding a subscription's receipts after it has been renamed, so that its channel gets nothing twice.

Receipts are filed by the subscription's name, and each says what kind of subscription it was written for.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from redian.core.ids import short_hash
from redian.delivery.receipts import FOLDER, Identity, Receipt, Receipts
from redian.errors import RedianError
from redian.home import Home
from redian.user_files.subscriptions import Channel, Subscription, Subscriptions

_NEWS = {"send", "watchlist", "category", "place", "name", "outlet_class", "so_far", "sections"}
_NEWS |= {"tone", "severity", "concern"}
_DESTINATION = {"type", "address_env", "connection", "to"}
_ALERT_MARK = re.compile(r"[0-9a-f]{16}$|entry ")
_RECENT = timedelta(8)


def identity_of(subscription: Subscription, channel: Channel) -> Identity:
    """Describe a subscription by what it sends where, which holds neither its own name nor its channel's."""
    destination = channel.model_dump_json(include=_DESTINATION, exclude_defaults=True)
    return Identity(
        news=short_hash(destination, subscription.model_dump_json(include=_NEWS, exclude_defaults=True)),
        whole=short_hash(destination, subscription.model_dump_json(exclude={"channel"}, exclude_defaults=True)),
    )


def follow_renames(home: Home, file: Subscriptions, today: date, is_dry: bool) -> dict[str, Receipts]:
    """Open each subscription's receipts, and move under its name those that it had under another.

    One whose receipts cannot be read is left out. A dry run moves nothing in the home.
    """
    folders = {name.removeprefix(f"{FOLDER}/").partition("/")[0] for name in home.storage.list(FOLDER)}
    wanted = {name: identity_of(one, file.channels[one.channel]) for name, one in file.subscriptions.items()}
    opened: dict[str, Receipts] = {}
    for name in sorted({*folders, *wanted} - file.mistakes.keys()):
        with suppress(RedianError, OSError):
            opened[name] = Receipts(home, name, today, wanted.get(name))
    stored = {name: receipts.stored for name, receipts in opened.items() if receipts.stored}
    served = {name: one for name, one in file.subscriptions.items() if name in opened}
    sources = _sources(served, wanted, stored, today)
    for name in (name for name in served if name in sources or name in stored):
        # A name whose receipts have gone to another subscription starts afresh.
        opened[name].go_on_from(stored[sources[name]] if name in sources else Receipt(day=today), is_dry)
    for name in () if is_dry else set(sources.values()) - served.keys():
        opened[name].delete()
    return {name: opened[name] for name in served}


def _sources(
    served: dict[str, Subscription], wanted: dict[str, Identity], stored: dict[str, Receipt], today: date
) -> dict[str, str]:
    """Map each subscription to the name under which its receipts are filed. No two get the same."""
    free, sources = sorted(stored, key=lambda name: _last_day(stored[name]), reverse=True), dict[str, str]()

    def pair(fits: Callable[[str, str], bool]) -> None:
        for name in (name for name in served if name not in sources):
            if source := next((folder for folder in free if fits(name, folder)), None):
                sources[name] = source
                free.remove(source)

    def has_same_news(name: str, folder: str) -> bool:
        return (identity := stored[folder].identity) is not None and identity.news == wanted[name].news

    def fits_its_marks(name: str, folder: str) -> bool:
        receipt = stored[folder]
        return not receipt.identity and _last_day(receipt) >= today - _RECENT and _could_have_set(served[name], receipt)

    pair(lambda name, folder: name == folder and stored[folder].identity in (wanted[name], None))
    pair(lambda name, folder: stored[folder].identity == wanted[name])
    pair(lambda name, folder: name == folder and has_same_news(name, folder))
    pair(has_same_news)
    pair(lambda name, folder: name == folder)
    pair(fits_its_marks)  # Earlier releases did not note whose a receipt was.
    return sources


def _last_day(receipt: Receipt) -> date:
    return max([receipt.day, *receipt.marks.values()])


def _could_have_set(subscription: Subscription, receipt: Receipt) -> bool:
    """Say whether a receipt has marks, and they are of the kind that this subscription sets."""
    sends = set()
    for mark in (*receipt.marks, *receipt.unconfirmed):
        period = mark.partition(" ")[0]
        is_briefing = period in ("daily", "weekly", "monthly")
        sends |= {period} if is_briefing else {"alerts", "breaking"} if _ALERT_MARK.match(mark) else {"failures"}
    return subscription.send in sends
