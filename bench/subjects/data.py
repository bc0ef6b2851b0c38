"""The real articles that the subject models may be fitted to: those of ../shared/data, less the ones that test them."""

import csv
import json
import re
from functools import cache
from pathlib import Path

import pyarrow.parquet as pq

FOLDER = Path(__file__).parent


@cache
def _rows(shared: Path, name: str) -> list[dict]:
    return pq.read_table(shared / "data" / "news" / f"{name}.parquet").to_pylist()


def _title_key(row: dict) -> str:
    return re.sub(r"\W", "", row["title"])[:18]


@cache
def _test_titles(shared: Path) -> set[str]:
    """Return the titles of the test's articles, so that their reprints are kept out of the fitting too."""
    test = json.loads((shared / "data" / "news" / "subjects.json").read_bytes())
    wanted = {(row["set"], row["id"]) for row in test["articles"] + test["mentions"]}
    names = {name for name, _ in wanted}
    return {_title_key(row) for name in names for row in _rows(shared, name) if (name, row["id"]) in wanted}


@cache
def fitting_articles(shared: Path, name: str) -> list[dict]:
    """Return the articles of one set that share no title with the test."""
    tested = _test_titles(shared)
    return [row | {"text": row["text"] or ""} for row in _rows(shared, name) if _title_key(row) not in tested]


def labelled(shared: Path, name: str) -> list[dict]:
    """Return the rows of a file of labels beside this one, each with its article's `title` and `text`."""
    with (FOLDER / f"{name}.csv").open(encoding="utf-8") as file:
        labels = list(csv.DictReader(file))
    sets = {label["set"] for label in labels}
    articles = {(one, row["id"]): row for one in sets for row in fitting_articles(shared, one)}
    return [articles[key] | label for label in labels if (key := (label["set"], label["id"])) in articles]


def public_set(shared: Path, name: str) -> list[dict]:
    return pq.read_table(shared / "data" / "labelled" / f"{name}.parquet").to_pylist()
