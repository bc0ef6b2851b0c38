"""Replay days of real news in steps of ten minutes, and score the breaking alerts against their labels.

    python -m bench.breaking ../shared [general|flashes|world]... [--rebuild] [--homes FOLDER]

By default each file is built once, and a step reads only the articles up to its time. The stories are then those that
the whole day gave. With --rebuild, each step imports its own articles and builds, as a live home does, which is slow.

An alert is judged by the labelled story that most of its articles belong to. The labels are model-labelled. The rule
was chosen with both our own days and the scorer's in view, so neither is held out.
"""

import argparse
import statistics
import tempfile
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet as pq

from bench.labelled import articles_of, periods
from redian.core.choices import ALERTS_A_DAY
from redian.delivery.breaking import BreakingAlerts
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.presentation.briefing.composing import Composer
from redian.reads.breaking import ALERT_HOURS
from redian.reads.filters import Filter
from redian.reads.reader import connect
from redian.stages.planner import build

STEP = timedelta(minutes=10)


def time_of(article):
    return datetime.fromisoformat(article["published_at"])


def steps(articles):
    times = sorted(map(time_of, articles))
    now = times[0].replace(minute=0, second=0)
    while now < times[-1]:
        now += STEP
        yield now


def built_once(home, path, articles):
    """Yield each step's time, with a reader of the whole file's edition."""
    if not home.has_lake():
        import_files(home, [path])
    build(home)
    with closing(connect(home)) as reader:
        yield from ((now, reader) for now in steps(articles))


def rebuilt(home, path, articles):
    """Yield each step's time, with a reader of an edition that was built from the articles up to then."""
    waiting = list(articles)
    for now in steps(articles):
        if arrived := [article for article in waiting if time_of(article) <= now]:
            waiting = [article for article in waiting if time_of(article) > now]
            with tempfile.TemporaryDirectory() as folder:
                pq.write_table(pa.Table.from_pylist(arrived), Path(folder, path.name))
                import_files(home, [Path(folder, path.name)])
            build(home)
        if home.has_lake():
            with closing(connect(home)) as reader:
                yield now, reader


def sent_alerts(replay):
    """Yield each alert that a subscription with the default settings gets: its time, its reader and its topic."""
    receipts = SimpleNamespace(marks={})
    for now, reader in replay:
        zone = reader.home.settings.timezone
        composer = Composer(reader, zone, "zh")
        if due := BreakingAlerts(composer, Filter(), receipts, now, ALERTS_A_DAY).due(ALERTS_A_DAY):
            for topic in due.briefing.topics:
                receipts.marks |= dict.fromkeys(due.story_marks[topic.story_id], now.date())
                yield now, reader, topic


def alerts(replay):
    """Yield the time of each alert, and the given ids of its articles in the hours that it is about."""
    query = "select external_id from articles where story_id = $id and published_at > $start and published_at <= $now"
    for now, reader, topic in sent_alerts(replay):
        own = reader.rows(query, id=topic.story_id, start=now - timedelta(hours=ALERT_HOURS), now=now)
        yield now, [article["external_id"] for article in own]


def score(name, days, sent, story_ids):
    """`story_ids` maps each article's given id to its story in the last edition."""
    weights, minutes, found, earlier, wanted = [], [], 0, 0, 0
    for day in days:
        hit = set()
        for now, ids in sent:
            labels = Counter(day.story_of[one]["story"] for one in ids if one in day.story_of)
            if labels and f"{now - timedelta.resolution:%F}" == day.first:
                story = next(story for story in day.stories if story["story"] == labels.most_common(1)[0][0])
                weights.append(story.get("weight", 0))
                minutes.append(
                    (now - min(time_of(day.articles[one]) for one in story["articles"])).total_seconds() / 60
                )
                hit.add(story["story"])
        # A story is told once, so one that was told on an earlier day rightly gets no alert on this one.
        told = {story_ids[ids[0]] for now, ids in sent if f"{now - timedelta.resolution:%F}" < day.first}
        for story in (story for story in day.stories if story.get("weight") == 3):
            ((story_id, _),) = Counter(story_ids[one] for one in story["articles"] if one in story_ids).most_common(1)
            wanted += 1
            found += story["story"] in hit
            earlier += story["story"] not in hit and story_id in told
    print(
        f"{name}: {len(weights) / len(days):.1f} alerts a day; "
        f"{sum(map(bool, weights))} of {len(weights)} have a weight; "
        f"{found} of {wanted} stories of weight 3 get one that day, and {earlier} more had one earlier; "
        f"median {statistics.median(minutes or [0]):.0f} minutes"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("files", nargs="*", default=["general", "flashes", "world"])
    parser.add_argument("--rebuild", action="store_true", help="build at each step")
    parser.add_argument("--homes", type=Path, help="keep the homes here, and reuse them; not with --rebuild")
    options = parser.parse_args()
    if options.rebuild and options.homes:
        parser.error("--rebuild needs empty homes, so it takes no --homes")
    with tempfile.TemporaryDirectory() as folder:
        for news in options.files:
            home, path = Home((options.homes or Path(folder)) / news), options.shared / f"data/news/{news}.parquet"
            replay = rebuilt if options.rebuild else built_once
            sent = list(alerts(replay(home, path, list(articles_of(options.shared, news).values()))))
            with closing(connect(home)) as reader:
                story_ids = dict(reader.packed("select external_id, story_id from articles")[1:])
            for name, is_ours in (("our days", True), ("the scorer's days", False)):
                days = [day for day in periods(options.shared) if (day.news, day.is_ours) == (news, is_ours)]
                score(f"{news}, {name}", days, sent, story_ids)


if __name__ == "__main__":
    main()
