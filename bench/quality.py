"""Compare the selectable methods, the thresholds and the category classifiers on labelled news.

    python -m bench.quality duplicates|weighting|thresholds|categories FOLDER

The folder holds the data sets in `data/news/`, and their scorer, `tools/score.py`.
"""

import runpy
import sys
import tempfile
from collections import Counter
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from sklearn.metrics import f1_score

from redian.cli.diagnose import measure
from redian.home import Home
from redian.ingest.import_files import import_files
from redian.ingest.tabular.labels import read_labels
from redian.lake.tables import ARTICLES, DUPLICATES
from redian.stages.analysis.categories import train
from redian.stages.planner import Report, build
from tests.support import sql

LEVELS = {"events": "events", "stream": "stories"}
FIRST_TEST_DAY = date(2020, 4, 3)


def imported(news: Path, scratch: Path) -> Path:
    import_files(Home(scratch / news.stem), [news])
    return scratch / news.stem


def rebuilt(path: Path, settings: str, until: str) -> Report:
    Home(path).settings_file.write_text(settings)
    return build(Home(path), until)


def duplicates(folder: Path, scratch: Path) -> None:
    news, judge = folder / "data/news/stream.parquet", runpy.run_path(str(folder / "tools/score.py"))["reprints"]
    home, labelled = Home(imported(news, scratch)), [row for row in pq.read_table(news).to_pylist() if row["label"]]
    for method in ("minhash", "simhash", "sentences", "keywords"):
        seconds = rebuilt(home.path, f"duplicates: {{method: {method}}}", "duplicates").seconds["duplicates"]
        ids, groups = (
            home.lake.read_many(table, home.lake.days(table))[column].to_pylist()
            for table, column in ((ARTICLES, "external_id"), (DUPLICATES, "duplicate_group_id"))
        )
        group_of = dict(zip(ids, groups, strict=True))
        print(method, judge(labelled, [group_of[row["id"]] for row in labelled]), f"{seconds:.1f} s")


def weighting(folder: Path, scratch: Path) -> None:
    """Compare TF-IDF with TextRank, each at its best threshold, since their similarities are on different scales."""
    for name, level in LEVELS.items():
        news = folder / f"data/news/{name}.parquet"
        path, labels = imported(news, scratch), read_labels(news)
        for method in ("tfidf", "textrank"):
            seconds = rebuilt(path, f"terms: {{weighting: {method}}}", "events").seconds["terms"]
            scores = {threshold: round(found.f1, 3) for threshold, found in measure.tune(Home(path), labels, level)}
            print(name, method, f"terms in {seconds:.1f} s; F1 by threshold:", scores, flush=True)


def thresholds(folder: Path, scratch: Path) -> None:
    """Score events and stories with both thresholds set to `auto`. `weighting` scores the fixed thresholds."""
    for name, level in LEVELS.items():
        path = imported(news := folder / f"data/news/{name}.parquet", scratch)
        rebuilt(path, "{events: {threshold: auto}, stories: {threshold: auto}}", "stories")
        print(name, measure.evaluate(Home(path), read_labels(news)).scores[level])


def category_f1(folder: Path, scratch: Path) -> float:
    """Return the macro F1 of trained classifiers over the channels of 50 articles or more.

    The channels of the later days, on which it is scored, are kept from the product.
    """
    rows = pq.read_table(folder / "data/news/chinanews.parquet")
    large = [channel for channel, count in Counter(rows["channel"].to_pylist()).items() if count >= 50]
    is_early = pc.less(rows["published_at"], str(FIRST_TEST_DAY))
    shown = pc.if_else(pc.and_(is_early, pc.is_in(rows["channel"], pa.array(large))), rows["channel"], None)
    pq.write_table(rows.drop_columns("channel").append_column("channel", shown), scratch / "news.parquet")
    home = Home(imported(scratch / "news.parquet", scratch))
    build(home, "idf")
    train(home, date.min, date.max)
    build(home)
    found = dict(sql(home, "select external_id, category from articles"))
    tested = [row for row in rows.filter(pc.invert(is_early)).to_pylist() if row["channel"] in large]
    return f1_score([row["channel"] for row in tested], [found[row["id"]] for row in tested], average="macro")


def categories(folder: Path, scratch: Path) -> None:
    print(f"macro F1 {category_f1(folder, scratch):.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        comparisons = {each.__name__: each for each in (duplicates, weighting, thresholds, categories)}
        comparisons[sys.argv[1]](Path(sys.argv[2]), Path(temporary))
