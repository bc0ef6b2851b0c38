"""### The day that just ended: crawl it, analyse it, publish it

**Which day.** A scheduled run or a backfill takes its partition key. A manual run takes `day`, else the day of its
logical date, else yesterday.

**A red crawl** is a source that failed; its log says why. The other sources are still published, and the run fails
only if most of them failed. A skipped crawl is a source with no archive for that day.

**Analysis** looks at the lake, not at the run's day: each task redoes whatever is stale up to its stage. So days may
be backfilled in any order and several at a time. A backfill's runs skip the analysis and leave it to the last of them.
"""

from airflow.sdk import DAG, CronPartitionTimetable, Param, chain
from redian_tasks import DEFAULT_ARGS, SOURCES, ZONE, analyse_now, build_until, crawls, expire_pages, report

from redian.stages.names import STAGE_NAMES

with DAG(
    "redian_daily",
    description="Crawl the day that just ended, and publish the hot topics",
    doc_md=__doc__,
    # At any other time than midnight, a backfill would lose the last day of its range.
    schedule=CronPartitionTimetable(
        "0 0 * * *", timezone=ZONE.key, run_offset=-1, key_format="%Y-%m-%d", run_immediately=True
    ),
    catchup=False,
    default_args=DEFAULT_ARGS,
    tags=["redian"],
    params={
        "day": Param(
            None,
            type=["null", "string"],
            format="date",
            title="Day",
            description="Empty for yesterday. Not for backfills.",
        ),
        "sources": SOURCES,
        "ingest_only": Param(
            False,
            type="boolean",
            title="Ingest only",
            description="Only crawl. The next run that analyses takes it in.",
        ),
    },
) as dag:
    chain(
        crawls(days_back=1),
        analyse_now(),
        *map(build_until, STAGE_NAMES),
        expire_pages(),
        report().as_teardown(on_failure_fail_dagrun=True),
    )
