from datetime import date

import pytest

from redian.cli.diagnose.explain import explain
from redian.cli.diagnose.status import WAITING, status
from redian.lake.tables import DOCUMENTS, EVENTS, READINGS, TERMS, VOCABULARY
from tests.news import FOG, FOG_AGAIN, RAIL, add, built, row, write
from tests.support import redian


def test_status_of_a_built_home(clean):
    lines = redian("status", "--verify", "--home", clean.path).stdout.splitlines()
    assert lines == [f"2026-06-{day:02}  articles…publish: built" for day in range(1, 11)]


def test_status_follows_a_late_article_and_a_new_day_and_writes_nothing(copy):
    add(copy, [row("late", "青岚港封航", FOG, day=9), row("new", "高铁开通", RAIL, day=12)])
    files = set(copy.path.rglob("*"))
    days = status(copy).days
    assert days[date(2026, 6, 7)] == {}
    assert days[date(2026, 6, 9)]["articles"] == "its inputs changed"
    assert (days[date(2026, 6, 10)].get("terms"), days[date(2026, 6, 10)]["idf"]) == (None, WAITING)
    assert days[date(2026, 6, 12)]["events"] == "missing"
    assert set(copy.path.rglob("*")) == files


def test_status_names_a_changed_setting_and_damage(copy):
    write(copy.settings_file, "stories: {quiet_days: 5}")
    copy.lake.path(EVENTS, date(2026, 6, 2)).write_text("damaged")
    days = status(copy).days
    assert days[date(2026, 6, 1)]["stories"] == "its settings changed"
    assert days[date(2026, 6, 2)]["events"] == "damaged"


def test_status_names_damage_among_the_terms_and_goes_on_to_the_later_days(copy):
    for day, table in ((2, DOCUMENTS), (3, TERMS)):
        copy.lake.path(table, copy.lake.names(table, f"2026-06-0{day}")[0]).write_text("damaged")
    copy.lake.path(VOCABULARY, date(2026, 6, 4)).write_text("damaged")
    days = status(copy).days
    assert [days[date(2026, 6, day)].get("terms") for day in range(1, 6)] == [None, *["damaged"] * 3, None]


def test_status_sees_a_missing_database_and_verify_sees_hidden_damage(copy):
    copy.database.unlink()
    assert {tuple(causes) for causes in status(copy).days.values()} == {("publish",)}
    path = copy.lake.path(READINGS, date(2026, 6, 2))
    path.write_bytes(path.read_bytes()[:60] + b"x" * 40 + path.read_bytes()[100:])
    done = redian("status", "--verify", "--home", copy.path, check=False)
    assert (done.returncode, str(path) in done.stdout) == (1, True)


@pytest.mark.parametrize(("settings", "measure"), [("", "chance of"), ("stories: {threshold: 0.3}", "(threshold 0.3)")])
def test_explain_says_why_a_near_story_was_not_joined(home, settings, measure):
    rows = [row("a", "大雾致青岚港全面封航", FOG), row("b", "云溪高铁开通", f"{RAIL}旅客很多。", day=2)]
    built(home, rows, settings, until="checks")
    story = "\n".join(line for _, line in explain(home, "b"))
    assert all(part in story for part in ("began a story", "did not join", "大雾致青岚港全面封航", measure, "旅客 0.0"))


@pytest.mark.slow
def test_explain(home):
    rows = [
        row("a", "大雾致青岚港全面封航", FOG),
        row("b", "青岚港因大雾停航", FOG_AGAIN, time="10:00", url="https://news.example/b"),
        row("c", "旅客注意", FOG, day=2),
        row("d", "青岚港大雾消散 航线复航", "大雾散去，青岚港客运航线全部复航，滞留旅客陆续登船。", day=2),
        row("e", "只有标题", "", url="https://news.example/e"),
    ]
    built(home, rows)

    def said(key):
        return "\n".join(f"{label} {line}" for label, line in explain(home, key))

    assert all(
        part in said("https://news.example/b?spm=1")
        for part in ("an original", "with 1 other", "大雾 0.0", "(threshold 0.22)")
    )
    assert all(part in said("c") for part in ("a reprint of", "100% of the shorter text", "follows its original"))
    story = said("d").partition("Story")[2]
    assert all(part in story for part in ("joined story", "chance of being one story", "for: ", "大雾 0.0"))
    assert "rejected at import: no text" in said("https://news.example/e")
    assert "no rule names its host" in said("https://news.example/z")
    assert "no article or reject" in redian("explain", "0123456789abcdef", "--home", home.path).stdout
