"""A home that a release wrote opens whole, and what that release published is still there."""

import json
import shutil
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from redian.home import Home
from tests.compatibility.releases import RELEASES, released_command, unpack
from tests.delivery.services import SECRET, Services
from tests.news import FOG, MUSEUM, RAIL, add, row, stream, write
from tests.support import RECORD, published, redian, sql

pytestmark = [pytest.mark.history, pytest.mark.slow]

SETTINGS = "hot: {top: 50}\nidf: {window_days: 20}\ncategories: {channels: {港口: 交通}}\n"
TAKEN_DOWN = "https://news.example/gone"
INGESTED = ("imports", "links", "pages", "crawls")
SUBSCRIPTIONS = """
channels:
  hook: {type: webhook, address_env: HOOK_URL, secret_env: HOOK_KEY}
subscriptions:
  today: {channel: hook, send: daily, at: "%H:%M", so_far: true}
  alerts: {channel: hook, send: alerts, watchlist: news}
"""
"""The briefing falls due at the time that is filled in, so the next is a whole day away."""


def now():
    return datetime.now(ZoneInfo("Asia/Shanghai"))


def of_today(key, title, text):
    return row(key, title, text) | {"published_at": f"{now():%Y-%m-%d %H:%M}"}


@pytest.fixture(scope="module")
def hook(code):
    """The messages that have arrived from this release's home."""
    with Services(time) as services, pytest.MonkeyPatch.context() as patch:
        for name, value in {"no_proxy": "*", "HOOK_URL": services.address("webhook"), "HOOK_KEY": SECRET}.items():
            patch.setenv(name, value)
        services.banned_agents = ()  # Release 0b137fd sent under the name of urllib.
        yield services.arrived["webhook"]


@pytest.fixture(scope="module", params=RELEASES)
def code(request, tmp_path_factory):
    return unpack(request.param, tmp_path_factory.mktemp(request.param))


def delivers(code):
    return not code.name.startswith(RELEASES[0])


@pytest.fixture(scope="module")
def released(code, hook):
    """The release's command. It starts after the hook, whose address it reads from its environment."""
    with released_command(code) as run:
        yield run


@pytest.fixture(scope="module")
def old(code, released, tmp_path_factory):
    """Crawled with rules of its own and imported, with settings, corrections and subscriptions, all by the release."""
    folder = tmp_path_factory.mktemp("old")
    home, news = Home(folder / "home"), folder / "news.jsonl"
    days = ["--anchor", "2026-06-08", "--from", "2026-06-07", "--to", "2026-06-08"]
    released("run", "--demo", "--home", home.path, *days, "--source", "linxi", "--source", "jichuan")
    rows = [*stream(2), row("gone", "青岚港封航", FOG, url=TAKEN_DOWN, channel="港口"), row("bad", "没有正文", "")]
    rows.append(of_today("rail", "云溪至白鹭高铁开通", RAIL))
    write(home.watchlists_file, "news: {match: 云溪 OR 苍梧博物馆}")
    write(home.subscriptions_file, now().strftime(SUBSCRIPTIONS))
    write(news, "".join(json.dumps(item) + "\n" for item in rows))
    write(home.settings_file, home.settings_file.read_text("utf-8") + SETTINGS)
    released("import", news, "--home", home.path)
    released("build", "--home", home.path)
    if delivers(code):
        released("deliver", "--home", home.path)
    (hidden,), (renamed,) = sql(home, "select story_id from stories order by article_count desc, story_id limit 2")
    write(home.corrections_file, f"hide: [{hidden}]\nrename: {{{renamed}: 编辑写的标题}}\ntake_down: [{TAKEN_DOWN}]\n")
    released("build", "--home", home.path)
    return home


@pytest.fixture(scope="module")
def upgraded(old, tmp_path_factory):
    home = Home(shutil.copytree(old.path, tmp_path_factory.mktemp("upgraded") / "home", symlinks=True))
    redian("build", "--home", home.path)
    return home


def readings(home):
    """Each command that reads, with words that its output must hold."""
    ((story, headline),) = sql(home, "select story_id, headline from hot_daily order by day desc, rank limit 1")
    return [
        (["hot"], headline),
        (["story", story], story),
        (["brief"], "### 1."),
        (["search", "大桥"], "汐江大桥"),
        (["report"], story),
    ]


def output_of(words, done, home):
    return (home / "report.html").read_text("utf-8") if words == ["report"] else done.stdout


def test_before_any_build_a_command_answers_or_asks_for_one(old, tmp_path):
    home = shutil.copytree(old.path, tmp_path / "home", symlinks=True)
    for words, expected in readings(old):
        done = redian(*words, "--home", home, check=False)
        if done.returncode:
            assert done.stderr.startswith("error:") and "run `redian build`" in done.stderr
        else:
            assert expected in output_of(words, done, home)


def test_after_a_build_every_command_answers(upgraded, tmp_path):
    home = shutil.copytree(upgraded.path, tmp_path / "home", symlinks=True)
    for words, expected in readings(upgraded):
        assert expected in output_of(words, redian(*words, "--home", home), home)


def test_every_article_and_reject_is_still_there(old, upgraded):
    articles = "select article_id, external_id, url, source, title, published_at, day from articles order by all"
    assert {source for _, _, _, source, *_ in sql(old, articles)} >= {"linxi", "jichuan", "site0"}
    for query in (
        articles,
        "select article_id, reason from rejects order by all",
        "select day, status from days where day <= '2026-06-08' order by all",
    ):
        assert sql(upgraded, query) == sql(old, query)


def test_every_published_column_keeps_its_place_and_type(old, upgraded):
    for (table,) in sql(old, "show tables"):
        before, after = ([column[:2] for column in sql(home, f"describe {table}")] for home in (old, upgraded))
        assert after[: len(before)] == before


def test_the_database_is_a_plain_file(upgraded):
    assert upgraded.database.is_file() and not upgraded.database.is_symlink()


def test_no_line_of_the_record_is_lost(old, upgraded):
    """An upgrade may end a version that still stood, and begin another. Releases before 1fbb5b9 kept no record."""
    for table in {name for (name,) in sql(old, "show tables")} & set(RECORD):
        columns = ", ".join(name for name, *_ in sql(old, f"describe {table}") if name != "valid_to")
        query = f"select {columns} from {table}"
        assert set(sql(upgraded, query)) >= set(sql(old, query)) != set()
        if table != "sent_messages":
            ended = f"select {columns}, valid_to from {table} where valid_to is not null"
            assert set(sql(upgraded, ended)) >= set(sql(old, ended)) != set()


def test_only_what_the_release_has_not_sent_is_sent(code, hook, upgraded, tmp_path):
    home = Home(shutil.copytree(upgraded.path, tmp_path / "home", symlinks=True))
    assert len(hook) == (2 if delivers(code) else 0)
    redian("deliver", "--home", home.path)
    assert len(hook) == 2

    add(home, [of_today("art", "苍梧博物馆新馆落成", MUSEUM)])
    for verb in ("build", "deliver"):
        redian(verb, "--home", home.path)
    (alert,) = (message["markdown"] for message in hook[2:])
    assert "苍梧博物馆" in alert and "高铁" not in alert


def test_the_corrections_still_hold(old, upgraded):
    corrected = "select story_id, is_hidden from stories where is_hidden or headline = '编辑写的标题' order by all"
    assert len(sql(old, corrected)) == 2
    assert sql(upgraded, corrected) == sql(old, corrected)
    assert sql(upgraded, "select reason from rejects where url = ?", TAKEN_DOWN) == [("taken down",)]


def test_the_upgrade_gives_the_tables_of_a_build_from_the_batches_alone(old, upgraded, tmp_path):
    fresh = Home(tmp_path / "home")
    shutil.copytree(old.path, fresh.path, ignore=shutil.ignore_patterns(".*", "published", "*.duckdb"))
    for folder in (fresh.path / "lake").iterdir():
        if folder.is_dir() and folder.name not in INGESTED:
            shutil.rmtree(folder)
    redian("build", "--home", fresh.path)
    # Only a home that has published an id can remember it.
    tables = [name for (name,) in sql(old, "show tables") if name not in ("story_aliases", *RECORD)]
    assert published(upgraded, tables) == published(fresh, tables)
    redian("status", "--verify", "--home", upgraded.path)


def test_a_crawl_goes_on_where_the_release_stopped(upgraded, tmp_path):
    home = shutil.copytree(upgraded.path, tmp_path / "home")
    done = redian("run", "--demo", "--home", home, "--day", "2026-06-08", "--source", "linxi")
    assert " 0 pages fetched" in done.stderr


def test_the_released_fields_of_json_are_still_printed(released, old, upgraded):
    before = json.loads(released("hot", "--json", "--home", old.path))
    after = json.loads(redian("hot", "--json", "--home", upgraded.path).stdout)
    assert before[0].keys() <= after[0].keys()
