"""Corrections that merge and split stories, and ids that go on leading to today's story."""

import re
import shutil

import pytest

from redian.cli.diagnose.status import status
from redian.errors import RedianError
from redian.home import Home
from redian.stages.planner import build
from tests.news import add, built, report, row, sets_of, write
from tests.support import ROOT, published, sql
from tests.unpublished import grouped_by, in_lake

pytestmark = pytest.mark.slow

RESOLVE = (ROOT / "sql/examples/todays_story.sql").read_text()


def news(topic, *days, each=1):
    """Their ids read topic, day and number: a1 or a1', and so on."""
    return [
        row(f"{topic}{day}" + "'" * n, *report(topic, f"{day} {n}"), day, f"{topic}{n}", f"{9 + n:02}:00")
        for day in days
        for n in range(each)
    ]


def write_corrections(home, text):
    """Imported ids in the text become article ids."""
    ids = dict(in_lake(home, "select external_id, article_id from articles"))
    write(home.corrections_file, re.sub(r"\b[a-z]\d+'*", lambda match: ids[match[0]], text))
    return ids


def correct(home, text, until=None):
    ids = write_corrections(home, text)
    build(home, until)
    return ids


def todays_story(home, old_id):
    return sql(home, re.sub(r"'[0-9a-f]{16}'", f"'{old_id}'", RESOLVE))[0][0]


def assert_consistent(home):
    """Each event and story has the id of its earliest article and counts its articles, and an event has one story."""
    for kind, table in (("event_id", "events"), ("story_id", "stories")):
        earliest = "first(article_id order by day, not time_is_known, published_at, article_id)"
        counted = f"select {earliest}, count(*) from articles group by {kind}"
        assert sorted(sql(home, counted)) == sorted(sql(home, f"select {kind}, article_count from {table}"))
    own = "select event_id from events join articles using (event_id, story_id) where headline = title group by all"
    assert len(sql(home, own)) == len(sql(home, "from events"))
    assert sql(home, "from articles anti join events using (event_id, story_id)") == []


def rebuilt(home):
    other = Home(shutil.copytree(home.path, home.path.with_name("other"), ignore=shutil.ignore_patterns(".*")))
    for table in ("events", "story_links", "stories", "placements", "hot_daily", "hot_weekly"):
        shutil.rmtree(other.path / "lake" / table)
    build(other)
    return other


def test_a_merge_sums_two_stories_takes_later_news_of_either_and_can_be_undone(home):
    built(home, news("a", 1, 2) + news("b", 2, 3, each=2) + news("c", 2, each=2))
    before = published(home)
    ids = correct(home, "merge: [[b3, a1]]")
    day = "select rank, story_id, article_count, heat from hot_daily where day = '2026-06-02' order by rank"
    assert sql(home, day) == [(1, ids["a1"], 3, 3), (2, ids["c2"], 2, 2)]
    assert sql(home, "select article_count, source_count, event_count from stories order by 1") == [
        (2, 2, 1),
        (6, 3, 4),
    ]
    assert todays_story(home, ids["b2"]) == ids["a1"]
    assert sql(home, "select alias_id, story_id from story_aliases") == [(ids["b2"], ids["a1"])]

    merged = home.corrections_file.read_text()
    correct(home, "")
    assert published(home) == before
    write(home.corrections_file, merged)
    built(home, news("a", 4) + news("b", 5))
    assert sql(home, "select article_count from stories order by 1") == [(2,), (8,)]
    assert published(home) == published(rebuilt(home))


def test_corrections_reach_a_story_that_has_long_been_closed(home):
    settings = "stories: {quiet_days: 2}\nduplicates: {window_days: 2}"
    built(home, news("a", 1) + news("b", 16, 17) + news("c", 3) + news("d", 25) + news("e", 30), settings)
    correct(home, "merge: [[a1, b16], [b17, e30]]\nsplit: [[c3, d25]]")
    stories = "select day(first_day), day(last_day), article_count from stories order by 1"
    assert sql(home, stories) == [(1, 30, 4), (3, 25, 2)]


SPLITS = {
    "[a1]": ["a1 a1'", "a2 a2' a3 a3'"],
    "[b3]": ["b1 b1' b2 b2'", "b3 b3'"],
    "[c3']": ["c1 c1' c2 c2' c3", "c3'"],
    "[d1', d3']": ["d1 d2 d2' d3", "d1' d3'"],
    "{articles: [e1]}": ["e1", "e1' e2 e2' e3 e3'"],
    "{articles: [f2, f1']}": ["f1 f2' f3 f3'", "f1' f2"],
}
"""Each line splits a story of its own, with two articles on each of three days, into these parts."""


def test_a_split_takes_articles_or_events_out_and_can_be_undone(home):
    built(home, [item for topic in "abcdef" for item in news(topic, 1, 2, 3, each=2)])
    before = published(home)
    assert len(before["stories"]) == len(SPLITS)
    correct(home, f"split: [{', '.join(SPLITS)}]")
    assert sets_of(home, "story_id") == [story.split() for stories in SPLITS.values() for story in stories]
    assert_consistent(home)
    assert published(home) == published(rebuilt(home))
    correct(home, "")
    assert published(home) == before


def both(topic, day):
    title, text = report(topic, day)
    common = report("both", f"{topic} {day}")
    return row(f"{topic}{day}", f"{title} {common[0]}", text + common[1], day)


@pytest.fixture(scope="module")
def two_topics(tmp_path_factory):
    reprint = both("b", 2) | {"id": "r3", "source": "beta", "published_at": "2026-06-03 10:00"}
    built(home := Home(tmp_path_factory.mktemp("two-topics")), [both("a", 1), both("b", 2), reprint], until="stories")
    assert grouped_by(home, "story_id") == [["a1", "b2", "r3"]]
    return home


@pytest.mark.parametrize(
    ("line", "stories"),
    [
        ("[r3]", ["a1 a5", "b2 b4 r3"]),
        ("{articles: [b2], follow: true}", ["a1 a5", "b2 b4 r3"]),
        ("{articles: [b2]}", ["a1 a5 b4", "b2 r3"]),
    ],
)
def test_a_split_takes_reprints_along_and_later_news_only_if_it_says_so(two_topics, home, line, stories):
    shutil.copytree(two_topics.path, home.path, symlinks=True)
    correct(home, f"split: [{line}]", until="stories")
    built(home, [both("b", 4), both("a", 5)], until="stories")
    assert grouped_by(home, "story_id") == [story.split() for story in stories]


def test_splits_and_merges_combine_and_a_build_names_those_that_contradict(home, caplog):
    rows = news("a", 1, 2) + news("b", 2, 3)
    built(home, [*rows, rows[1] | {"id": "r3", "source": "beta", "published_at": "2026-06-03 10:00"}], until="stories")
    for text, stories, complaint in [
        ("split: [{articles: [b3]}]\nmerge: [[a1, b3]]", ["a1 a2 b3 r3", "b2"], None),
        ("split: [{articles: [b2]}]\nmerge: [[a1, b2]]", ["a1 a2 b3 r3", "b2"], "merge {b2} contradicts the split"),
        ("split: [{articles: [b3]}]\nmerge: [[b2, b3]]", ["a1 a2 r3", "b2 b3"], "split {b3} contradicts a merge"),
        ("split: [{articles: [a2, b3]}, [r3]]", ["a1", "a2 b3 r3", "b2"], "split {r3} contradicts split {a2}"),
    ]:
        caplog.clear()
        ids = correct(home, text)
        assert sets_of(home, "story_id") == [story.split() for story in stories]
        assert_consistent(home)
        assert [complaint.format(**ids) in message for message in caplog.messages] == [True] * bool(complaint)


def test_a_rename_can_start_from_a_day(home):
    built(home, news("a", 5, 6, 7, 8), until="stories")
    correct(home, "rename:\n  a5:\n  - {headline: 起火, from: 2026-06-06}\n  - {headline: 扑灭, from: 2026-06-08}")
    first = news("a", 5)[0]["title"]
    assert sql(home, "select list(headline order by day) from hot_daily") == [([first, "起火", "起火", "扑灭"],)]
    assert sql(home, "select list(headline order by week_start) from hot_weekly") == [(["起火", "扑灭"],)]
    assert sql(home, "select headline from stories") == [("扑灭",)]


def test_an_edit_changes_one_period_and_a_build_names_those_that_cannot_all_hold(home, caplog):
    built(home, news("a", 1, 2, 8) + news("b", 2))
    lines = "select day(day), headline, summary from hot_daily where story_id = (select story_id from articles"
    lines += " where external_id = 'a1') order by day"
    weeks = "select day(week_start), headline, summary from hot_weekly where rank = 1 order by week_start"
    days_before, weeks_before = sql(home, lines), sql(home, weeks)
    edits = """
rename: {a1: {headline: 改名, from: 2026-06-08}}
edit:
  - {story: a2, day: 2026-06-01, headline: 周一的标题, by: 林, why: 旧闻}
  - {story: a1, day: 2026-06-01, summary: 周一的摘要。}
  - {story: a1, week: 2026-W24, headline: 次周的标题, summary: 次周的摘要。}
"""
    correct(home, edits)
    assert sql(home, lines) == [(1, "周一的标题", "周一的摘要。"), days_before[1], (8, "改名", days_before[2][2])]
    assert sql(home, weeks) == [weeks_before[0], (8, "次周的标题", "次周的摘要。")]
    assert caplog.messages == []

    more = """  - {story: a8, day: 2026-06-01, headline: 另一个标题}
  - {story: a1, day: 2026-06-03, headline: 没有文章}
  - {story: b2, day: 2026-06-02, headline: 已经隐藏}
hide: [b2]
"""
    ids = correct(home, edits.replace("rename: {", "rename: {a2: {headline: 别名, from: 2026-06-08}, ") + more)
    assert sql(home, lines)[0] == (1, "另一个标题", "周一的摘要。")
    assert [re.split("[:,] ", message)[1] for message in caplog.messages] == [
        "rename {a1} contradicts rename {a2}".format(**ids),
        "edit {a8} of 2026-06-01 contradicts edit {a2} of 2026-06-01 by 林".format(**ids),
        "edit {a1} of 2026-06-03 changes nothing".format(**ids),
        "edit {b2} of 2026-06-02 contradicts a hide".format(**ids),
    ]


def test_status_plans_a_correction_of_days_that_are_not_clustered_yet(home):
    built(home, news("a", 1, 2), until="stories")
    correct(home, "split: [{articles: [a1], follow: true}]", until="stories")
    add(home, [*news("a", 3), *news("b", 1)])
    for stage in ("articles", "duplicates", "events"):
        build(home, until=stage)
        assert all("stories" in causes for causes in status(home).days.values())


@pytest.mark.parametrize("was_published", [True, False])
def test_taking_down_a_first_article_keeps_its_corrections_and_its_id(home, was_published):
    rows = news("a", 1, 2, 3) + news("b", 1, 2)
    source = home if was_published else Home(home.path.with_name("source"))
    built(source, rows, until=None if was_published else "stories")
    ids = write_corrections(source, "hide: [a1]\nrename: {b1: 编辑写的标题}\ntake_down: [a1, b1]")
    if not was_published:
        add(home, rows)
        write(home.corrections_file, source.corrections_file.read_text())
    build(home)
    assert sql(home, "select distinct story_id, headline from hot_daily") == [(ids["b2"], "编辑写的标题")]
    assert todays_story(home, ids["a1"]) == ids["a2"]

    write(
        home.corrections_file, home.corrections_file.read_text().replace("take_down: [", f"take_down: [{ids['a2']}, ")
    )
    build(home)
    assert sql(home, "select story_id from stories where is_hidden") == [(ids["a3"],)]
    assert todays_story(home, ids["a1"]) == todays_story(home, ids["a2"]) == ids["a3"]


def test_an_id_leads_to_its_story_after_an_earlier_article_arrives(home):
    built(home, news("a", 2, 3))
    ((old,),) = sql(home, "select story_id from stories")
    built(home, news("a", 1))
    assert sql(home, "select story_id from stories") == [(todays_story(home, old),)] != [(old,)]


def test_every_build_names_each_correction_that_matches_nothing(home, caplog):
    built(home, news("a", 1), until="stories")
    kinds = {"rename": "{%s: 标题}", "hide": "[%s]", "merge": "[[a1, %s]]", "split": "[[%s]]", "take_down": "[%s]"}
    text = "\n".join(f"{kind}: {form % (str(n) * 16)}" for n, (kind, form) in enumerate(kinds.items()))
    for _ in range(2):
        caplog.clear()
        correct(home, text)
        expected = [f"corrections.yaml: {kind} {str(n) * 16} matches no article" for n, kind in enumerate(kinds)]
        assert caplog.messages == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("merge: [A, B]", "merge.0: each line is a list of ids"),
        ("merge: [[A]]", "merge.0: .*at least 2 items"),
        ("edit: [{story: A, headline: 标题}]", "edit.0: give either a day or a week"),
        ("edit: [{story: A, week: 2026-W23, by: 林}]", "edit.0: give a headline, a summary or an article"),
        ("edit: [{story: A, week: 23, headline: 标题}]", "edit.0.week: '23' is not a week"),
        ("split: [A]", "split.0: each line names its articles"),
        ("split: [[A, 青岚]]", "split.0.*'青岚' is not an id"),
        ("split: [{articles: [A], folow: true}]", "folow: unknown key"),
        ("split: [[A], [A, B]]", "a{16} is on two lines"),
        ("rename: {A: {headline: 标题, from: 明天}}", "from: .*明天"),
        ("rename: {A: {headline: 标题, since: 2026-06-01}}", "since: unknown key"),
    ],
)
def test_a_bad_line_is_named(home, text, cause):
    write(home.corrections_file, text.replace("A", "a" * 16).replace("B", "b" * 16))
    with pytest.raises(RedianError, match=cause):
        build(home)
