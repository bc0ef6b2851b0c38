"""Replay a built home's days, and print a seeded sample of its breaking alerts for a reader to judge.

    python -m bench.breaking_sheet HOME 2026-06-01 2026-06-10 [--minutes 10] [--count 40]

Each alert has its time, what would be sent, and its story's latest titles until then. The question for the reader is
whether a news editor would want to be interrupted for it.
"""

import argparse
import random
from contextlib import closing
from datetime import date, timedelta

from bench.breaking import sent_alerts
from redian.core.days import end_of, start_of
from redian.home import Home
from redian.reads.reader import connect

SEED = 35
TITLES = """
    select published_at, source, title from articles
    where story_id = $id and time_is_known and published_at <= $now
    order by published_at desc, article_id limit 8
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("home", type=Home)
    parser.add_argument("first", type=date.fromisoformat)
    parser.add_argument("last", type=date.fromisoformat)
    parser.add_argument("--minutes", type=int, default=10, help="the length of a step")
    parser.add_argument("--count", type=int, default=40, help="the size of the sample")
    options = parser.parse_args()
    zone, step = options.home.settings.timezone, timedelta(minutes=options.minutes)
    start, end = start_of(options.first, zone), end_of(options.last, zone)
    with closing(connect(options.home)) as reader:
        times = [(start + step * number).astimezone(zone) for number in range(1, (end - start) // step + 1)]
        sent = list(sent_alerts((now, reader) for now in times))
        chosen = sorted(random.Random(SEED).sample(range(len(sent)), min(options.count, len(sent))))
        print(f"{len(chosen)} of the {len(sent)} alerts of {options.first} to {options.last}")
        for number, (now, _, topic) in enumerate((sent[row] for row in chosen), 1):
            print(f"\n{number}. {now:%m-%d %H:%M} {topic.headline}\n   {topic.summary or '(no summary)'}")
            for article in reversed(reader.rows(TITLES, id=topic.story_id, now=now)):
                time = article["published_at"].astimezone(zone)
                print(f"   - {time:%m-%d %H:%M} {article['source']}: {article['title']}")


if __name__ == "__main__":
    main()
