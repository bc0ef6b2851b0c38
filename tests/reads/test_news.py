"""`redian.open`."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pandas as pd
import pytest

import redian
from redian.delivery.scheduled import due_on
from redian.errors import NotBuiltError, NotFoundError, RedianError
from redian.home import Home
from redian.reads.reader import reading
from redian.stages.planner import build
from redian.user_files.subscriptions import Subscription
from tests.news import built
from tests.presentation.news import altered
from tests.reads.news import EARLY, LATE, PLANT, command, id_of, printed


@pytest.fixture(scope="module")
def opened(early):
    with redian.open(early.path) as news:
        yield news


@pytest.fixture(scope="module")
def unfiltered(opened):
    """A day and a week, each with its overall ranking."""
    return [(period, opened.hot(**period)) for period in ({"day": "2026-06-01"}, {"week": "2026-W23"})]


@pytest.mark.parametrize(
    ("only", "keys"),
    [
        ({}, "fog"),
        ({"category": "finance"}, "plant"),
        ({"category": "society"}, "fog"),
        ({"category": "财经"}, "plant"),
        ({"category": "國際"}, "show"),
        ({"category": "Finance"}, "plant"),
        ({"category": "sport"}, ""),
        ({"category": "world"}, "show"),
        ({"place": "四川省"}, "plant"),
        ({"place": "成都"}, "plant"),
        ({"place": "法國"}, "show"),
        ({"place": "fr"}, "show"),
        ({"place": "西藏"}, ""),
        ({"name": "青岚汽车"}, "plant"),
        ({"name": "Qinglan"}, "plant"),
        ({"name": "白鹭航空"}, ""),
        ({"watchlist": "cars"}, "plant"),
        ({"watchlist": "cars", "category": "domestic", "place": "CN"}, "plant"),
        ({"watchlist": "cars", "place": "法国"}, ""),
    ],
    ids=str,
)
def test_a_filter_ranks_among_all_the_periods_stories(opened, unfiltered, only, keys):
    for period, overall in unfiltered:
        found = opened.hot(**period, **only)
        assert list(zip(found["rank"], found["story_id"], strict=True)) == list(enumerate(map(id_of, keys.split()), 1))
        assert list(found) == list(overall) and (found.empty or found.dtypes.equals(overall.dtypes))


@pytest.mark.parametrize(
    ("only", "keys"),
    [
        ({"category": "finance"}, "plant plant-copy"),
        ({"place": "巴黎"}, "show"),
        ({"name": "Qinglan", "source": "gamma"}, "plant-copy"),
    ],
    ids=str,
)
def test_a_filter_narrows_a_search_to_its_articles(opened, only, keys):
    assert list(opened.search("今天", **only)["external_id"]) == keys.split()


def test_a_subscription_takes_a_filter_and_its_title_names_it(early):
    subscription = Subscription(channel="desk", send="daily", category="finance", place="四川省")
    with reading(early) as reader:
        due = due_on(reader, subscription, date(2026, 6, 2), ())
    assert due.briefing.title == "财经 · 四川 · 热点日报 · 2026-06-01"
    assert [topic.story_id for topic in due.briefing.topics] == [id_of("plant")]


def test_a_reader_stays_on_its_edition_until_it_is_refreshed(growth):
    _, news = growth

    def sizes():
        count = news.sql("select count(*) as n from articles")["n"][0]
        return len(news.days()), len(news.articles(id_of("plant"))), len(news.search("青岚汽车")), count

    assert sizes() == (1, 2, 2, 7)
    news.refresh()
    assert sizes() == (2, 8, 8, 13)
    assert news.hot()["day"][0] == pd.Timestamp("2026-06-08")
    assert len(news.hot(news.days()["day"][0])) == 1


@pytest.mark.bucket
@pytest.mark.slow
def test_a_reader_of_a_bucket_stays_on_its_edition_too(bucket_home):
    built(bucket_home, EARLY, "workers: 1")
    with redian.open(bucket_home.address) as news:
        built(bucket_home, LATE)
        with redian.open(bucket_home.address) as later:  # This replaces the copy of the database on this machine.
            assert [len(one.search("青岚汽车")) for one in (news, later)] == [2, 8]
        assert list(news.refresh().article(id_of("later0"))["day"]) == [pd.Timestamp("2026-06-08")]


def test_any_id_leads_to_the_story_and_times_are_local(opened):
    pasted = f" {id_of('fog-copy').upper()}\n"
    assert list(opened.story(pasted)["story_id"]) == list(opened.events(pasted)["event_id"]) == [id_of("fog")]
    assert [f"{time:%H:%M%z}" for time in opened.articles(pasted)["published_at"]] == [
        "08:00+0800",
        "09:00+0800",
        "10:00+0800",
    ]
    assert opened.timeline(pasted)["article_id"][0] == id_of("fog")
    assert list(opened.article(id_of("plant"))["text"]) == [PLANT]


def test_a_trend_counts_nothing_that_is_hidden(opened):
    assert opened.sql("select article_count from watchlist_days")["article_count"][0] == 3
    for subject in ({"watchlist": "cars"}, {"name": "青岚汽车"}):
        assert opened.trend(**subject)[["article_count", "about_count", "share"]].values.tolist() == [[2, 2, 0.285714]]


def test_sql_takes_values_and_frames_and_changes_nothing(opened):
    query = "select headline from stories semi join mine using (story_id) where article_count = $n"
    assert list(opened.sql(query, mine=opened.hot(), n=3)["headline"]) == list(opened.story(id_of("fog"))["headline"])
    assert str(opened.sql("select published_at from articles")["published_at"].dt.tz) == "Asia/Shanghai"
    opened.sql("create temp table hot_daily as select 1")
    with pytest.raises(RedianError, match="read-only"):
        opened.sql("delete from hot_daily")
    with pytest.raises(RedianError, match="is empty"):
        opened.sql("-- nothing")
    assert len(opened.hot()) == 1


@pytest.mark.parametrize(
    "query",
    [
        "from read_text('{folder}/secret.txt')",
        "from glob('{folder}/*')",
        "from read_blob('{database}')",
        "copy (select 1) to '{folder}/out.csv'",
        "export database '{folder}/out'",
        "attach '{folder}/out.duckdb'",
        "attach ':memory:' as other",
        "install httpfs",
        "set global TimeZone = 'UTC'",
        "set enable_external_access = true",
        "use memory; detach published",
        "explain analyze copy (select 1) to '{folder}/out.csv'",
        "alter database published set alias to other",
        "create table memory.kept as select 1",
        "explain analyze commit; create macro memory.kept() as 1",
        "commit; create macro memory.kept() as 1",
    ],
)
def test_sql_sees_the_edition_and_nothing_else(opened, early, tmp_path, query):
    (tmp_path / "secret.txt").write_text("secret")
    with pytest.raises(RedianError, match=r"only the published tables|locked|read-only"):
        opened.sql(query.format(folder=tmp_path, database=early.database))
    assert [path.name for path in tmp_path.iterdir()] == ["secret.txt"]
    assert str(opened.articles(id_of("fog"))["published_at"].dt.tz) == "Asia/Shanghai"


def test_sql_may_still_pivot_explain_and_use_a_temporary_table(opened):
    assert list(opened.sql("pivot (select source from articles) on source")) == ["alpha", "beta", "gamma"]
    assert len(opened.sql("explain analyze from days")) == 1
    assert len(opened.sql("create temp table own as from articles; delete from own where is_reprint; from own")) == 5


def test_a_chinese_category_takes_in_the_bundled_one_beside_the_homes_own(early, tmp_path):
    change = "".join(
        f"update {name} set category = '财经' where category = 'culture';" for name in ("articles", "story_days")
    )
    with redian.open(altered(early, tmp_path, change).path) as news:
        assert set(news.hot(category="财经")["story_id"]) == {id_of("plant"), id_of("show")}


@pytest.mark.slow
@pytest.mark.parametrize("place", ["home", pytest.param("bucket_home", marks=pytest.mark.bucket)])
def test_an_open_reader_moves_on_with_a_takedown_and_is_still_confined(request, place):
    built(home := request.getfixturevalue(place), EARLY[-2:], "workers: 1")
    with redian.open(home.address) as news:
        assert len(news.search("博物馆")) == 1
        home.save(home.corrections_file, f"take_down: [{id_of('gone')}]".encode())
        build(Home(home.address))
        assert "博物馆" not in news.sql("from articles").to_csv() + news.hot().to_csv() + news.search("博物馆").to_csv()
        with pytest.raises(RedianError, match="only the published tables"):
            news.sql("from read_text($path)", path=str(home.settings_file))


def test_threads_may_share_a_reader(opened):
    keys = ["fog", "plant", "show"] * 10
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda key: opened.story(id_of(key))["story_id"][0], keys)) == list(map(id_of, keys))


def test_a_search_is_paged(opened, early):
    everything = list(opened.search("青岚")["article_id"])
    assert list(opened.search("青岚", limit=2, offset=1)["article_id"]) == everything[1:3]
    assert [row["article_id"] for row in printed(early, "search", "青岚", "--offset=4")] == everything[4:]
    shown = command(early, "search", "青岚", "--limit=2")
    assert (shown.stdout.count("https://"), shown.stderr) == (
        2,
        "Showing 2 of the 5 matching articles; --offset 2 gives the next.\n",
    )


@pytest.mark.parametrize(
    ("ask", "kind", "message"),
    [
        (lambda news: news.hot(place="火星"), NotFoundError, "there is no place '火星'"),
        (lambda news: news.hot(place=""), NotFoundError, "there is no place ''"),
        (lambda news: news.hot(name="岚汽"), NotFoundError, "there are 青岚汽车"),
        (lambda news: news.hot(category="finanse"), NotFoundError, "there are world, domestic, culture, finance"),
        (lambda news: news.hot(limit=0), RedianError, "1 or more"),
        (lambda news: news.hot("yesterday"), RedianError, "is not a day"),
        (lambda news: news.trend(), RedianError, "either a watchlist or a name"),
        (lambda news: news.sql("from nothing"), RedianError, "the query failed.*nothing"),
    ],
)
def test_an_error_names_its_cause(opened, ask, kind, message):
    with pytest.raises(kind, match=message):
        ask(opened)


def test_a_closed_reader_and_a_home_of_an_earlier_release_say_what_to_do(early, tmp_path):
    with (
        redian.open(altered(early, tmp_path, "drop table story_days").path) as news,
        pytest.raises(NotBuiltError, match="needs a build"),
    ):
        news.hot(category="finance")
    with pytest.raises(RedianError, match="closed"):
        news.hot()


def test_importing_the_package_loads_nothing_else():
    code = "import sys; before = set(sys.modules); import redian; print(*set(sys.modules) - before)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.partition(".")[0] not in sys.stdlib_module_names] == ["redian"]
