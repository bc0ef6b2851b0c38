"""### Send the briefings, alerts and failures that are due

The home's `subscriptions.yaml` says what goes where, and when. Each message has a receipt in the home, so clearing a
run repeats nothing, and what a channel refused goes with the next run.

**A red run** had a fault in at least one subscription; its log says which. The others were served.
"""

from airflow.sdk import DAG, CronTriggerTimetable
from redian_tasks import DEFAULT_ARGS, ZONE, deliver

with DAG(
    "redian_deliver",
    description="Send the briefings, alerts and failures that are due",
    doc_md=__doc__,
    schedule=CronTriggerTimetable("*/10 * * * *", timezone=ZONE.key, run_immediately=True),
    catchup=False,
    max_active_runs=1,
    default_args=DEFAULT_ARGS,
    tags=["redian"],
) as dag:
    deliver()
