"""How long Chromium takes to open the hot-topics page with a year of rankings, beside an empty page.

    python -m bench.report HOME

The home's published weeks are repeated, with new ids, until they fill a year.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import duckdb

from redian.home import Home
from redian.presentation.page.html import render_page
from redian.stages.publish.published import TABLES
from tests.browser import chromium, find
from tests.support import sql


def fill_a_year(home: Home, year: Home) -> None:
    ((weeks,),) = sql(home, "select count(distinct week_start) from hot_weekly")
    with duckdb.connect(year.database) as db:
        db.execute(f"attach '{home.database}' as few (read_only)")
        for table in (table for table in TABLES if table.in_database(year.settings)):
            shifted = {
                field.name: f"{field.name} - (n * {weeks * 7})::int" for field in table.schema if field.type == "date32"
            }
            renamed = {name: f"{name} || n" for name in table.schema.names if name.endswith("_id")}
            columns = ", ".join(
                f'{(shifted | renamed).get(name, f"t.{name}")} as "{name}"' for name in table.schema.names
            )
            db.execute(
                f"create table {table.name} as select {columns} from few.{table.name} t, range({52 // weeks + 1}) r(n)"
            )


def seconds_to_show(driver, page: Path) -> float:
    driver.get("about:blank")
    started = time.perf_counter()
    driver.get(page.as_uri())
    find(driver, ".topic")
    driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
    return time.perf_counter() - started


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chromium() as driver:
        year, page, empty = Home(Path(folder)), Path(folder, "year.html"), Path(folder, "empty.html")
        fill_a_year(Home(Path(sys.argv[1])), year)
        started = time.perf_counter()
        page.write_text(render_page(year), "utf-8")
        print(f"{sql(year, 'select count(distinct day), count(*) from articles')[0]} days and articles")
        print(f"written in {time.perf_counter() - started:.1f} s, {page.stat().st_size / 1e6:.1f} MB")
        empty.write_text("<p class=topic>a")
        ours, least = (median(seconds_to_show(driver, path) for _ in range(5)) for path in (page, empty))
        print(f"opened in {ours:.2f} s, {ours / least:.1f} times the {least:.2f} s of an empty page")
