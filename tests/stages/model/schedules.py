"""Seeded schedules of all that an operator can do to a home, each checked against a clean build."""

import io
import json
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import datetime
from unittest import mock

import pyarrow.parquet as pq
import yaml
from pyarrow import ArrowInvalid

from redian.core.ids import article_id
from redian.core.urls import canonical_url
from redian.delivery.courier import Pace
from redian.delivery.sending import Delivery
from redian.home import Home
from redian.ingest import import_files as importing
from redian.ingest.imports import file_id, list_imports, undo_imports
from redian.ingest.source_crawl import crawl_source
from redian.ingest.traces import TRACES
from redian.lake.messages import MESSAGES
from redian.stages.planner import build
from redian.stages.publish.manifest import latest_manifest
from tests.delivery.services import HANG_UP, SECRET
from tests.ingest.crawl.sites import day, links, rule
from tests.ingest.kills import killed_at
from tests.news import chinese_report
from tests.support import published, sql

INGESTED = ("imports", "links", "pages", "crawls", "successors", "traces", "undone", "covered")
SETTINGS = [
    {},
    {"timezone": "Europe/London"},
    {"hot": {"top": 2}},
    {"idf": {"window_days": 1}},
    {"stories": {"quiet_days": 1}},
    {"duplicates": {"window_days": 4}, "idf": {"window_days": 5}, "stories": {"quiet_days": 3}},
]
ARTICLES, DAYS = 16, 10
EDITORS_HEADLINE = "编辑的标题"
SUBSCRIPTIONS = b"""
channels: {hook: {type: webhook, address_env: HOOK_URL, secret_env: HOOK_KEY}}
subscriptions: {daily: {channel: hook, send: daily, at: "00:00"}}
"""


class Schedule:
    """Sixteen Chinese articles of ten days, on three topics, which come from three files that overlap and from one site.

    Three more files have no URLs. Two are daily exports whose ids both start at 1, and the third revises one row.
    """

    def __init__(self, seed, address, folder, sites, services):
        self.services, self.has_timed_out = services, False
        self.chance, self.address, self.folder, self.sites = random.Random(seed), address, folder, sites
        self.days, self.log = [day(ago) for ago in range(DAYS + 1, 1, -1)], []
        self.imported, self.crawled, self.corrections = set(), set(), {}
        self.urls = [f"https://a.test/{n}" for n in range(ARTICLES)]
        texts = [chinese_report(f"topic {self.chance.randrange(3)}", n) for n in range(ARTICLES - 1)]
        texts.append(self.chance.choice(texts))  # A reprint.
        self.twins = [url for url, text in zip(self.urls, texts, strict=True) if text == texts[-1]]
        rows = [self._row(n, *text) for n, text in enumerate(texts)]
        self.rows, self.faults = rows, []
        self.files = {folder / f"{n}.json": self.chance.sample(rows, 7) for n in range(3)}
        self.exports = self._exports()
        for path, own in (self.files | self.exports).items():
            path.write_text(json.dumps([*own, {"title": f"a reject of {path.name}", "text": "", "date": ""}]))
        self.listed = {one: [row for row in rows[2:] if row["date"].startswith(str(one))] for one in self.days}
        sites.pages = {f"a.test/{one}": links(*(row["url"] for row in own)) for one, own in self.listed.items()}
        page = "<h1>{title}</h1><span id='time'>{date}</span><div id='body'><p>{text}</p></div>"
        sites.pages |= {row["url"].removeprefix("https://"): page.format(**row) for row in rows}
        self.home.save(self.home.rules / "a.yaml", yaml.dump(rule(listing={"url": "https://a.test/{day}"})).encode())
        self._save_settings({})
        self.home.save(self.home.subscriptions_file, SUBSCRIPTIONS)

    @property
    def home(self):
        """A new one each time, as each command is a new process."""
        return Home(self.address)

    def _row(self, n, title, text):
        when = f"{self.days[n % DAYS]} {self.chance.randrange(1, 23):02}:00"
        return {"url": self.urls[n], "title": title, "text": text, "date": when, "source": f"site{n % 3}"}

    def _exports(self):
        exports = {}
        for name, one in zip(("first", "second"), self.days[-2:], strict=True):
            texts = [chinese_report(f"{name} export {n}", 0) for n in (1, 2)]
            exports[self.folder / f"{name}.json"] = [
                {"id": n, "source": "desk", "title": title, "text": text, "date": f"{one} 1{n}:00"}
                for n, (title, text) in enumerate(texts, 1)
            ]
        revised = exports[self.folder / "first.json"][0]
        return exports | {self.folder / "revised.json": [revised | {"text": revised["text"] + "另有更正。"}]}

    def run(self):
        """The names of whatever is wrong at the end."""
        changes = [self.import_, self.crawl, self.undo, self.correct, self.take_down, self.change_settings]
        sequences = [self.take_down_around_an_undo, self.regroup_a_corrected_story]
        hook = {"HOOK_URL": self.services.address("webhook"), "HOOK_KEY": SECRET, "no_proxy": "*"}
        # With three rows a batch, a kill can fall in the middle of an import.
        with mock.patch.object(importing, "BATCH_ROWS", 3), mock.patch.dict(os.environ, hook):
            self.import_(self.files)
            self.import_(self.exports)
            for sequence in self.chance.sample([*sequences, None], 2):
                for change in self.chance.choices(changes, k=2):
                    self.chance.choices([self.plainly, self.killed], [3, 1])[0](change)
                self.chance.choice([self.plainly, self.killed, self.with_rivals])(self.build)
                self.chance.choice([self.plainly, self.killed])(self.deliver)
                if sequence:
                    sequence()
            for one in sorted(self.crawled):  # A crawl that was killed is completed by the next.
                crawl_source(self.home, "a", one)
            self.build()
            return self.faults + self._differences() + self._lost_rows() + self._lost_briefings() + self._leaks()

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
        """While two builds run, rows or pages come and go, and a reader keeps looking."""
        self.log.append("at once:")
        with ThreadPoolExecutor(2) as pool:
            builds = [pool.submit(step) for _ in range(2)]
            self.chance.choice([self.import_, self.crawl, self.undo, self.take_down])()
            while wait(builds, timeout=0.05).not_done:
                assert len(counts_of(self.home)) <= 1 and len(counts_in_published(self.home)) <= 1, self.log
            for one in builds:
                one.result()

    def build(self):
        self.log.append("build")
        build(self.home)

    def deliver(self):
        """A second unanswered message would end the attempts, with a report, so there is at most one."""
        unanswered = [] if self.has_timed_out else [HANG_UP, (504, "")]
        answer = self.chance.choice([None, (404, ""), *unanswered])
        self.has_timed_out |= answer in unanswered
        self.log.append(f"deliver, answered {answer}")
        self._send([answer])

    def _send(self, script=()):
        self.services.script = list(script)
        Delivery(self.home, datetime.fromisoformat(f"{day(1)}T12:00Z"), pace=Pace(self.services.clock)).run()

    def import_(self, files=None):
        path = self.chance.choice(list(files or self.files | self.exports))
        self.log.append(f"import {path.name}")
        self.imported.add(path)
        importing.import_files(self.home, [path])

    def undo(self, files=None):
        if self.imported:
            path = self.chance.choice(files or sorted(self.imported))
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
        lines = {"hide": [first], "rename": {first: EDITORS_HEADLINE}, "merge": [[first, second]], "split": [[first]]}
        lines["edit"] = [{"story": first, "day": str(self.chance.choice(self.days)), "summary": "编辑的摘要。"}]
        kind = self.chance.choice(list(lines))
        self._save_corrections(kind, None if self.corrections.get(kind) else lines[kind])

    def take_down(self, urls=None):
        urls = urls or self.chance.choice([self.urls, self.twins])
        self._save_corrections("take_down", [*self.corrections.get("take_down", []), self.chance.choice(urls)])

    def take_down_around_an_undo(self):
        """An article is published, and then its import is undone and it is taken down, in either order."""
        path = self.chance.choice(list(self.files))
        self.import_([path])
        self.build()
        steps = [lambda: self.undo([path]), lambda: self.take_down([row["url"] for row in self.files[path]])]
        for step in self.chance.sample(steps, 2):
            step()
            if self.chance.random() < 0.3:
                self.build()

    def regroup_a_corrected_story(self):
        """The largest story is hidden and renamed, and then loses its first article or is clustered anew."""
        for kind in ("hide", "rename", "split"):
            self._save_corrections(kind, None)
        self.build()
        query = "select story_id, list(article_id) from articles group by 1 order by count(*), 1"
        if not (stories := sql(self.home, query)):
            return
        story_id, members = stories[-1]
        self._save_corrections("hide", [story_id])
        self._save_corrections("rename", {story_id: EDITORS_HEADLINE})
        first = [url for url in self.urls if article_id(url) == story_id] or self.urls
        self.chance.choice([lambda: self.take_down(first), self.change_settings, self.undo])()
        self.chance.choice([self.plainly, self.killed])(self.build)
        self.build()
        query = """select count(*), is_hidden and headline = ? from articles join stories using (story_id)
            where list_contains(?, article_id) group by story_id, is_hidden, headline order by all"""
        if (parts := sql(self.home, query, EDITORS_HEADLINE, members)) and not parts[-1][1]:
            self.faults.append("a hide or a rename left most of its articles")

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
        return {path for path in self.files | self.exports if file_id(path) in ids}

    def _differences(self):
        home, clean = self.home, Home(self.folder / "clean")
        ingested = [name for table in INGESTED for name in home.storage.list(f"lake/{table}")]
        for name in (*home.refresh(), *ingested):
            clean.storage.put(name, home.storage.get(name), durable=False)
        build(clean)
        found, wanted = tables_of(home), tables_of(clean)
        wrong = [name for name in found.keys() | wanted.keys() if found.get(name) != wanted.get(name)]
        # The clean build starts from the same batches, so what they should hold is worked out apart from it.
        if {url for (url,) in sql(home, "select url from articles where url is not null")} != self._expected_urls():
            wrong.append("the set of articles")
        return sorted(wrong)

    def _expected_urls(self):
        imported = {row["url"] for path in self.imported for row in self.files.get(path, ())}
        crawled = {row["url"] for one in self.crawled for row in self.listed[one]}
        gone = set(self.corrections.get("take_down", ()))
        # A text that has been in the lake has left its trace, even if its import was undone since.
        if any(url in imported or self._is_traced(url) for url in gone.intersection(self.twins)):
            gone.update(self.twins)
        return {canonical_url(url) for url in (imported | crawled) - gone}

    def _is_traced(self, url):
        lake = self.home.lake
        return any(article_id(url) in ids for ids in lake.read_many(TRACES, lake.names(TRACES))["ids"].to_pylist())

    def _leaks(self):
        """No published table, and no message in the lake, has the title of an article that was taken down."""
        home, gone = self.home, set(self.corrections.get("take_down", ()))
        gone -= {url for url in self.twins if not self._is_traced(url)}  # The copy of a text that never came may stay.
        titles = {row["title"] for row in self.rows if row["url"] in gone}
        tables = str(published(home, [name for (name,) in sql(home, "show tables")]))
        messages = str(home.lake.read_many(MESSAGES, home.lake.names(MESSAGES)).to_pylist())
        return [f"{title} is still quoted" for title in titles if title in tables or title in messages]

    def _lost_rows(self):
        """Every imported row must be an article, a recorded version or a reject."""
        home = self.home
        texts = {row["text"] for row in tables_of(home)["article_texts"]}
        texts |= {text for (text,) in sql(home, "select text from article_versions")}
        lost = [path.name for path in self.imported for row in self.exports.get(path, ()) if row["text"] not in texts]
        ((rejects,),) = sql(home, "select count(*) from rejects where stage = 'import' and reason <> 'taken down'")
        return [f"a row of {name}" for name in lost] + ["the rejects"] * (rejects != len(self.imported))

    def _lost_briefings(self):
        """Once the service answers, the day's briefing has arrived, and any further one is marked as its repeat."""
        self._send()
        arrived = self.services.arrived["webhook"]
        is_due = bool(sql(self.home, "from hot_daily where day = ?", self.days[-1]))
        faults = {
            "the briefing never arrived": is_due and not arrived,
            "a repeat was not marked": any(not message["is_repeat"] for message in arrived[1:]),
        }
        return [fault for fault, holds in faults.items() if holds]


def counts_of(home):
    """The numbers of articles that a reader finds in one edition's tables, by the manifest."""
    with suppress(FileNotFoundError):  # The reader was too slow for this edition, and would start again.
        if manifest := latest_manifest(home.storage):
            counts = dict.fromkeys(("articles", "article_texts"), 0)
            for file in (file for file in manifest.files if file.table in counts):
                counts[file.table] += pq.read_metadata(home.storage.open(file.path)).num_rows
            return set(counts.values())
    return set()


def counts_in_published(home):
    """The same in a folder's `published/`, for a reader who resolves the link once."""
    view = home.published.resolve()
    with suppress(OSError, ArrowInvalid):
        counts = {pq.read_table(view / table, columns=["day"]).num_rows for table in ("articles", "article_texts")}
        return counts if view == home.published.resolve() else set()  # A takedown deletes the old view at once.
    return set()


def tables_of(home):
    """Those of the database, and the texts, which are published only as Parquet."""
    listed = latest_manifest(home.storage).files
    files = (home.storage.get(file.path) for file in listed if file.table == "article_texts")
    texts = [row for file in files for row in pq.ParquetFile(io.BytesIO(file)).read().to_pylist()]
    return published(home) | {"article_texts": sorted(texts, key=str)}
