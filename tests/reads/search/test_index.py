"""The index as a stage, and a search that uses it or does without."""

import random
import shutil
from datetime import date

import pytest

from redian.algorithms.search.matching import Matcher
from redian.home import Home
from redian.lake.store import Table
from redian.lake.tables import ARTICLES, TEXTS
from redian.reads.filters import filter_of
from redian.reads.periods import ALL_DAYS
from redian.reads.reader import reading
from redian.reads.search import search
from redian.stages.analysis.search_index import SEARCH_INDEX
from redian.stages.planner import build
from tests import buckets
from tests.news import FOG, MUSEUM, RAIL, add, built, row, write
from tests.support import sql

pytestmark = pytest.mark.slow

DAY = date(2026, 6, 1)
ROWS = [row("fog", "青岚港封航", FOG), row("rail", "云溪高铁开通", RAIL), row("museum", "新馆落成", MUSEUM, day=2)]


@pytest.fixture
def home(made_once):
    return made_once("indexed", lambda home: built(home, ROWS))


def found(home, query):
    with reading(home) as reader:
        answer = search(reader, Matcher(query), ALL_DAYS, filter_of(reader, None, None, None, None))
        return sorted(answer.arrow()["external_id"].to_pylist())


def test_a_search_reads_only_the_articles_that_the_index_names(home, monkeypatch):
    read, matches = [], Matcher.matches
    monkeypatch.setattr(
        Matcher, "matches", lambda self, rows: read.extend(rows["title"].to_pylist()) or matches(self, rows)
    )
    assert (found(home, "海事局"), read) == (["fog"], ["青岚港封航"])


def test_a_new_day_leaves_the_index_of_the_others_alone(home):
    before = home.lake.versions(SEARCH_INDEX)
    built(home, [row("library", "图书馆延长夜间开放", "市立图书馆宣布，读者可以借阅到深夜。", day=3)])
    assert home.lake.versions(SEARCH_INDEX).items() > before.items()
    assert found(home, "借阅 OR 高铁") == ["library", "rail"]


@pytest.mark.parametrize("fault", ["stale", "missing", "damaged", "no texts"])
def test_a_day_whose_index_cannot_be_used_is_read_in_full(home, fault):
    if fault == "stale":  # The earlier article moves every row of the day.
        add(home, [row("early", "早间消息", MUSEUM[:40], time="06:00")])
        build(home, until="articles")
    elif fault == "missing":
        shutil.rmtree(home.lake.root / SEARCH_INDEX.name)
    elif fault == "no texts":  # The first two releases kept them among the articles.
        rows = home.lake.read(TEXTS, DAY)
        home.lake.write(Table(ARTICLES.name, rows.schema), DAY, rows)
        shutil.rmtree(home.lake.root / TEXTS.name)
    else:
        home.lake.path(SEARCH_INDEX, DAY).write_bytes(b"half")
    assert found(home, "海事局") == ["fog"]


def test_a_takedown_leaves_the_index_of_a_home_that_never_had_the_article(home, tmp_path):
    ((article_id,),) = sql(home, "select article_id from articles where external_id = 'fog'")
    write(home.corrections_file, f"take_down: ['{article_id}']")
    build(home)
    built(without := Home(tmp_path / "without"), ROWS[1:], until="index")
    assert home.lake.read(SEARCH_INDEX, DAY) == without.lake.read(SEARCH_INDEX, DAY)
    assert found(home, "海事局") == []


@pytest.mark.bucket
def test_a_bucket_sends_only_parts_of_a_large_day(proxy):
    chance, home = random.Random(0), Home(buckets.new_address())
    texts = ("".join(map(chr, chance.choices(range(0x5000, 0x6000), k=2000))) for _ in range(1000))
    built(home, [ROWS[0], *(row(f"r{n}", text[:12], text) for n, text in enumerate(texts))])
    sizes = [len(home.storage.get(home.lake.file(table, DAY))) for table in (TEXTS, SEARCH_INDEX)]
    found(home, "海事局")  # This brings the database.
    proxy.bytes.clear()
    assert found(home, "海事局") == ["fog"]
    assert 0 < proxy.bytes.total() < min(sizes)
