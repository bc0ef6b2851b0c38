"""Print a sheet for a reading of alerts: a seeded sample of what `severity: 2` would have sent for a home's watchlists.

    python bench/alerts.py HOME 2026-06-01 2026-06-10 > sheet.txt

The home is only read. Each alert stands under its list's earlier alerts, so that a reader can see a repeat.
"""

import argparse
import random
from dataclasses import dataclass
from datetime import datetime

from redian.delivery.rehearsal import Rehearsal
from redian.home import Home
from redian.presentation.briefing.model import Topic
from redian.reads.periods import Period, span_of
from redian.reads.reader import Reader, reading
from redian.user_files.subscriptions import Subscription

QUESTION = (
    "For each alert: would the company's media-monitoring team want it sent? It must be news that is bad for that "
    "company, more than slight, and no repeat of an earlier alert."
)


@dataclass(frozen=True)
class Alert:
    watchlist: str
    sent_at: datetime
    topic: Topic

    def __str__(self) -> str:
        topic = self.topic
        grade = f"{topic.trend}, {topic.concern} {topic.severity}"
        return f"{self.watchlist} {self.sent_at:%m-%d %H:%M} [{grade}] {topic.headline}"


def alerts_of(reader: Reader, span: Period) -> list[Alert]:
    alerts = []
    for row in reader.rows("from watchlists order by watchlist"):
        subscription = Subscription(channel="sheet", send="alerts", watchlist=row["watchlist"], severity=2)
        for sent_at, due in Rehearsal(reader, subscription, span).messages():
            alerts += [Alert(row["watchlist"], sent_at, topic) for topic in due.briefing.topics]
    return alerts


def print_sheet(alerts: list[Alert], count: int, seed: int) -> None:
    places = sorted(random.Random(seed).sample(range(len(alerts)), min(count, len(alerts))))
    print(f"{len(places)} of {len(alerts)} alerts. {QUESTION}")
    for number, place in enumerate(places, 1):
        alert = alerts[place]
        print(f"\n{number}. {alert}")
        for line in filter(None, (alert.topic.summary, alert.topic.mention, alert.topic.facts)):
            print(f"   {line}")
        for earlier in (one for one in alerts[:place] if one.watchlist == alert.watchlist):
            print(f"     earlier: {earlier}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("home", "first", "last"):
        parser.add_argument(name)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--list", action="store_true", help="Print every alert as one line, in place of the sheet.")
    given = parser.parse_args()
    with reading(Home(given.home)) as reader:
        alerts = alerts_of(reader, span_of(given.first, given.last))
    if given.list:
        print(*alerts, sep="\n")
    else:
        print_sheet(alerts, given.count, given.seed)


if __name__ == "__main__":
    main()
