"""Two months of real news, with twenty watchlists. They are built once, since that takes a while."""

import json
import re
import unicodedata

import opencc
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from redian.home import Home
from tests.reads.search.test_command import search
from tests.support import SHARED, published, redian, sql

pytestmark = [pytest.mark.slow, pytest.mark.shared, pytest.mark.xdist_group("real_homes")]

STREAM = SHARED / "data/news/stream.parquet"


def word(latin, text):
    return re.search(rf"(?<![a-z]){latin}(?![a-z])", text)


# Each is given an article's folded title, and its folded title and text together.
QUERIES = {
    "特斯拉": lambda title, all: "特斯拉" in all,
    "小米": lambda title, all: "小米" in all,
    "蘇丹": lambda title, all: "苏丹" in all,
    "衡水": lambda title, all: "衡水" in all,
    "台湾": lambda title, all: "台湾" in all,
    "雾": lambda title, all: "雾" in all,
    "特斯拉 OR Tesla": lambda title, all: "特斯拉" in all or word("tesla", all),
    "mac": lambda title, all: word("mac", all),
    "ＡＩ": lambda title, all: word("ai", all),
    "chatgpt": lambda title, all: word("chatgpt", all),
    "A股": lambda title, all: re.search("(?<![a-z])a股", all),
    "50%": lambda title, all: re.search(r"(?<![0-9])(?<![0-9]\.)50%", all),
    '"Model Y"': lambda title, all: word(r"model\s+y", all),
    "华为 手机": lambda title, all: "华为" in all and "手机" in all,
    "火灾 AND 医院 NOT 北京": lambda title, all: "火灾" in all and "医院" in all and "北京" not in all,
    "title:地震": lambda title, all: "地震" in title,
    "银行 NOT title:银行": lambda title, all: "银行" in all and "银行" not in title,
    "title:(比亞迪 OR 蔚来)": lambda title, all: "比亚迪" in title or "蔚来" in title,
    "(马斯克 OR SpaceX) AND 星舰": lambda title, all: ("马斯克" in all or word("spacex", all)) and "星舰" in all,
    "NOT (的 OR 了)": lambda title, all: "的" not in all and "了" not in all,
}
WATCHLISTS = json.dumps({f"q{n}": {"match": query} for n, query in enumerate(QUERIES)}).encode()


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """The news without its labels. It is the file that the scorers import, so their home serves here too."""
    path = tmp_path_factory.mktemp("stream") / "news.parquet"
    pq.write_table(pq.read_table(STREAM).drop_columns("label"), path)
    return path


def filled(home, file, run):
    home.save(home.watchlists_file, WATCHLISTS)
    run("import", file, "--home", home.address)
    run("build", "--home", home.address)
    return home


@pytest.fixture(scope="module")
def home(file, real_homes, tmp_path_factory):
    return filled(Home(tmp_path_factory.mktemp("real-news")), file, real_homes.run)


@pytest.mark.bucket
def test_a_bucket_gives_the_tables_of_a_folder(file, bucket_home, tmp_path):
    news = pq.read_table(file)
    pq.write_table(news.filter(pc.field("published_at") < "2023-03-09"), days := tmp_path / "eight days.parquet")
    in_a_bucket, in_a_folder = (filled(home, days, redian) for home in (bucket_home, Home(tmp_path / "folder")))
    assert sql(in_a_folder, "select count(*) > 500 from articles") == [(True,)]
    assert published(in_a_bucket) == published(in_a_folder)


def test_search_and_watchlists_find_exactly_what_a_plain_scan_finds(home):
    simplifier = opencc.OpenCC("t2s")
    articles = {}
    for row in pq.read_table(STREAM).to_pylist():
        title, text = (
            simplifier.convert(unicodedata.normalize("NFKC", row[name])).lower() for name in ("title", "text")
        )
        articles[row["id"]] = (title, f"{title}|{text}")

    for n, (query, holds) in enumerate(QUERIES.items()):
        scanned = sorted(key for key, article in articles.items() if holds(*article))
        searched = sorted(row["external_id"] for row in json.loads(search(home, query, "--json").stdout))
        listed = sql(
            home, "select external_id from mentions join articles using (article_id) where watchlist = ?", f"q{n}"
        )
        assert scanned, query
        assert searched == sorted(key for (key,) in listed) == scanned, query
