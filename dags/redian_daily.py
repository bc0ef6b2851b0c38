"""### The day that just ended: crawl it, analyse it, publish it

**Which day.** A scheduled run or a backfill takes its partition key. A manual run takes `day`, else the day of its
logical date, else yesterday.

**A red crawl** is a source that failed; its log says why. The other sources are still published, and the run fails
only if most of them failed. A skipped crawl is a source with no archive for that day.

**Analysis** looks at the lake, not at the run's day: each task redoes whatever is stale up to its own part. So days may
be backfilled in any order and several at a time. A backfill's runs skip the analysis and leave it to the last of them.
The `_chunks` tasks spread the task after them over the workers, and are skipped when there is too little to do.

**`write`** asks the writer, if one is set. If it is red, the day is still published, with its chosen words.
"""

from airflow.sdk import DAG, Param, chain
from redian_tasks import DEFAULT_ARGS, SOURCES, analyse_now, analysis, at_midnight, crawls, expire_pages, report, write

with DAG(
    "redian_daily",
    description="Crawl the day that just ended, and publish the hot topics",
    doc_md=__doc__,
    schedule=at_midnight(),
    catchup=False,
    default_args=DEFAULT_ARGS,
    tags=["redian"],
    params={
        "day": Param(
            None,
            type=["null", "string"],  # Plain text, because the UI's date field sends an impossible day as none.
            title="Day",
            description="As in 2026-06-01. Empty for yesterday. Not for backfills.",
        ),
        "sources": SOURCES,
        "ingest_only": Param(
            False,
            type="boolean",
            title="Ingest only",
            description="Only crawl. The next run that analyses takes it in.",
        ),
        "write_in_backfill": Param(
            False,
            type="boolean",
            title="Ask the writer in a backfill",
            description="Each day then costs tokens, and is analysed by its own run. Other runs always ask.",
        ),
    },
) as dag:
    chain(
        crawls(days_back=1),
        analyse_now(),
        *analysis(),
        [expire_pages(), write(minutes=30, days_back=1)],
        report(days_back=1).as_teardown(on_failure_fail_dagrun=True),
    )
