"""### Today so far: crawl it every hour and publish it as a partial day

Most sites list only their latest articles, and those scroll away before midnight. This DAG picks them up in time.
Today's rankings have `is_partial` set until `redian_daily` has crawled the day after its end.

**A red crawl** is a source that failed; its log says why. The run fails only if most sources did.
**A red `deliver`** is a channel that did not take its alerts. It fails nothing else.
"""

from airflow.sdk import DAG, CronTriggerTimetable, chain
from redian_tasks import DEFAULT_ARGS, SOURCES, ZONE, build_until, crawls, deliver, report

with DAG(
    "redian_collect",
    description="Crawl today's news every hour, and publish the partial day",
    doc_md=__doc__,
    schedule=CronTriggerTimetable("30 * * * *", timezone=ZONE.key, run_immediately=True),
    catchup=False,
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    tags=["redian"],
    params={"sources": SOURCES},
) as dag:
    chain(crawls(days_back=0), build_until("publish", trigger_rule="all_done"), deliver(), report(days_back=0))
