"""Seeded schedules of all that an operator can do to a home, each checked against a clean build."""

import io
import json
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import duckdb
import pyarrow.parquet as pq
import yaml

from redian.core.ids import article_id
from redian.home import Home
from redian.ingest import import_files as importing
from redian.ingest.imports import file_id, list_imports, undo_imports
from redian.ingest.source_crawl import crawl_source
from redian.stages.planner import build
from redian.stages.publish.manifest import latest_manifest
from tests.ingest.crawl.sites import day, links, rule
from tests.ingest.kills import killed_at
from tests.news import report

INGESTED = ("imports", "links", "pages", "crawls", "successors", "traces")
SETTINGS = [
    {},
    {"timezone": "Europe/London"},
    {"hot": {"top": 2}},
    {"idf": {"window_days": 1}},
    {"stories": {"quiet_days": 1}},
]
ARTICLES = 8


class Schedule:
    """Eight articles of two days, on three topics, which come from three files that overlap and from one site."""

    def __init__(self, seed, address, folder, sites):
        self.chance, self.address, self.folder, self.sites = random.Random(seed), address, folder, sites
        self.days, self.log = [day(3), day(2)], []
        self.imported, self.crawled, self.corrections = set(), set(), {}
        self.urls = [f"https://a.test/{n}" for n in range(ARTICLES)]
        texts = [report(f"topic {self.chance.randrange(3)}", n) for n in range(ARTICLES - 1)]
        texts.append(self.chance.choice(texts))  # A reprint.
        rows = [self._row(n, *text) for n, text in enumerate(texts)]
        self.files = {folder / f"{n}.json": self.chance.sample(rows, 3) for n in range(3)}
        for path, own in self.files.items():
            path.write_text(json.dumps([*own, {"title": f"a reject of {path.name}", "text": "", "date": ""}]))
        self.listed = {one: [row for row in rows[2:] if row["date"].startswith(str(one))] for one in self.days}
        sites.pages = {f"a.test/{one}": links(*(row["url"] for row in own)) for one, own in self.listed.items()}
        page = "<h1>{title}</h1><span id='time'>{date}</span><div id='body'><p>{text}</p></div>"
        sites.pages |= {row["url"].removeprefix("https://"): page.format(**row) for row in rows}
        self.home.save(self.home.rules / "a.yaml", yaml.dump(rule(listing={"url": "https://a.test/{day}"})).encode())
        self._save_settings({})

    @property
    def home(self):
        """A new one each time, as each command is a new process."""
        return Home(self.address)

    def _row(self, n, title, text):
        when = f"{self.days[n % 2]} {self.chance.randrange(1, 23):02}:00"
        return {"url": self.urls[n], "title": title, "text": text, "date": when, "source": f"site{n % 3}"}

    def run(self):
        """The names of whatever is wrong at the end."""
        changes = [self.import_, self.crawl, self.undo, self.correct, self.take_down, self.change_settings]
        # With two rows a batch, a kill can fall in the middle of an import.
        with mock.patch.object(importing, "BATCH_ROWS", 2):
            self.import_()
            for _ in range(3):
                for change in self.chance.choices(changes, k=2):
                    self.chance.choices([self.plainly, self.killed], [3, 1])[0](change)
                self.chance.choice([self.plainly, self.killed, self.with_rivals])(self.build)
            for one in sorted(self.crawled):  # A crawl that was killed is completed by the next.
                crawl_source(self.home, "a", one)
            self.build()
            return self._differences()

    def plainly(self, step):
        step()

    def killed(self, step):
        writes = self.chance.randrange(50 if step == self.build else 4)
        self.log.append(f"kill at write {writes}:")
        before, corrected = set(self.imported), self._corrections()
        with killed_at(self.home.storage, writes):
            step()
        for left in self.home.storage.scratch.glob("*"):  # Time passes, which spares a takedown its wait.
            os.utime(left, (time.time() - 60,) * 2)
        # An import or an undo that was killed has either happened or not.
        present = self._present()
        assert present in (before, self.imported), self.log
        self.imported = present
        # So has the saving of a correction.
        assert self._corrections() in (corrected, self.corrections), self.log
        self.corrections = self._corrections()

    def with_rivals(self, step):
        """While two builds run, rows or pages come and go."""
        self.log.append("at once:")
        with ThreadPoolExecutor(2) as pool:
            builds = [pool.submit(step) for _ in range(2)]
            self.chance.choice([self.import_, self.crawl, self.undo, self.take_down])()
            for one in builds:
                one.result()

    def build(self):
        self.log.append("build")
        build(self.home)

    def import_(self):
        path = self.chance.choice(list(self.files))
        self.log.append(f"import {path.name}")
        self.imported.add(path)
        importing.import_files(self.home, [path])

    def undo(self):
        if self.imported:
            path = self.chance.choice(sorted(self.imported))
            self.log.append(f"undo {path.name}")
            self.imported.remove(path)
            undo_imports(self.home, [path])

    def crawl(self):
        one = self.chance.choice(self.days)
        self.log.append(f"crawl {one}")
        self.crawled.add(one)
        crawl_source(self.home, "a", one)

    def correct(self):
        first, second = map(article_id, self.chance.sample(self.urls, 2))
        lines = {"hide": [first], "rename": {first: "编辑的标题"}, "merge": [[first, second]], "split": [[first]]}
        kind = self.chance.choice(list(lines))
        self._save_corrections(kind, None if self.corrections.get(kind) else lines[kind])

    def take_down(self):
        self._save_corrections("take_down", [*self.corrections.get("take_down", []), self.chance.choice(self.urls)])

    def change_settings(self):
        self._save_settings(self.chance.choice(SETTINGS))

    def _save_corrections(self, kind, lines):
        self.log.append(f"{kind} {lines}")
        self.corrections = {kind: lines for kind, lines in (self.corrections | {kind: lines}).items() if lines}
        self.home.save(self.home.corrections_file, yaml.dump(self.corrections).encode())

    def _save_settings(self, changes):
        self.log.append(f"settings {changes}")
        settings = {"workers": 1, "crawl": self.sites.settings(sources=["a"]), **changes}
        self.home.save(self.home.settings_file, yaml.dump(settings).encode())

    def _corrections(self):
        return yaml.safe_load(self.home.storage.get("corrections.yaml") or b"{}")

    def _present(self):
        ids = {one.id for one in list_imports(self.home)}
        return {path for path in self.files if file_id(path) in ids}

    def _differences(self):
        home, clean = self.home, Home(self.folder / "clean")
        ingested = [name for table in INGESTED for name in home.storage.list(f"lake/{table}")]
        for name in (*home.refresh(), *ingested):
            clean.storage.put(name, home.storage.get(name), durable=False)
        build(clean)
        found, wanted = tables_of(home), tables_of(clean)
        wrong = [name for name in found.keys() | wanted.keys() if found.get(name) != wanted.get(name)]
        # The clean build starts from the same batches, so what they should hold is worked out apart from it.
        given = [*(self.files[path] for path in self.imported), *(self.listed[one] for one in self.crawled)]
        urls = {row["url"] for rows in given for row in rows} - set(self.corrections.get("take_down", ()))
        if {row[0] for row in found["articles"]} != set(map(article_id, urls)):
            wrong.append("the set of articles")
        return sorted(wrong)


def tables_of(home):
    """Those of the database, and the texts, which are published only as Parquet."""
    listed = latest_manifest(home.storage).files
    files = (home.storage.get(file.path) for file in listed if file.table == "article_texts")
    texts = [row for file in files for row in pq.ParquetFile(io.BytesIO(file)).read().to_pylist()]
    with duckdb.connect(config={"threads": 1}) as db:
        db.execute(f"attach '{home.database}' as published (read_only); use published")
        names = [name for (name,) in db.execute("show tables").fetchall()]
        tables = {name: db.execute(f"from {name} order by all").fetchall() for name in names}
    return tables | {"article_texts": sorted(texts, key=str)}
