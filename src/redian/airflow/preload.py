"""Imports what the tasks need. A worker that imports this before it forks spares each task a second or two.

Nothing here may open the home or start work on a thread, because neither would outlive the fork.
"""

from importlib import import_module

from redian.ingest.crawl.sources import bundled_rules
from redian.user_files.settings import Settings

MODULES = (
    *("airflow.providers.standard.decorators.python", "airflow.providers.standard.decorators.short_circuit"),
    *("airflow.sdk.execution_time.supervisor", "airflow.sdk.execution_time.task_runner"),
    *("airflow.dag_processing.dagbag", "airflow.dag_processing.bundles.local", "airflow.sdk.definitions.decorators"),
    *("redian.airflow.crawling", "redian.airflow.delivering", "redian.airflow.verdict"),
    *("redian.ingest.source_crawl", "redian.stages.chunks", "redian.stages.planner", "redian.cli.commands.build"),
    *("redian.presentation.day_log", "redian.delivery.sending", "redian.airflow.writing", "redian.writer.writing"),
    *("duckdb", "feedparser", "filelock", "loky", "rjieba", "scipy.sparse"),
    *("selenium.webdriver.chrome.webdriver", "w3lib.encoding", "w3lib.url"),
)

for module in MODULES:
    import_module(module)
# Nearly every task needs these two, and a process makes each only once.
bundled_rules()
Settings.model_rebuild()
