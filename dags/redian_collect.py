"""### Today so far: crawl it through the day and publish it as a partial day

Most sites list only their latest articles, and those scroll away before midnight. This DAG picks them up in time.
It runs every hour, or as often as the setting `crawl.every_minutes` says.
Today's rankings have `is_partial` set until `redian_daily` has crawled the day after its end.

**A red crawl** is a source that failed; its log says why. The run fails only if most sources did.
**A red `deliver`** is a channel that did not take its alerts. It fails nothing else.
**A red `write`** is a writer that could not be asked. The news is still published and delivered.
"""

from airflow.sdk import DAG, CronTriggerTimetable, chain
from redian_tasks import DEFAULT_ARGS, SETTINGS, SOURCES, ZONE, build_until, crawls, deliver, report, write

MINUTES = SETTINGS.crawl.every_minutes
IS_HOURLY = MINUTES == 60

with DAG(
    "redian_collect",
    description="Crawl today's news so far, and publish the partial day",
    doc_md=__doc__,
    schedule=CronTriggerTimetable(
        "30 * * * *" if IS_HOURLY else f"*/{MINUTES} * * * *", timezone=ZONE.key, run_immediately=True
    ),
    catchup=False,
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    tags=["redian"],
    params={"sources": SOURCES},
) as dag:
    # A retry waits five minutes, which would hold up a frequent run. The next run is then the retry.
    crawled = crawls(days_back=0) if IS_HOURLY else crawls(days_back=0, retries=0)
    published = build_until("publish", trigger_rule="all_done")
    # The writer gets a third of the time between runs, so that a slow one never holds up the next crawl.
    chain(crawled, published, [deliver(), write(minutes=MINUTES / 3)], report(days_back=0))
