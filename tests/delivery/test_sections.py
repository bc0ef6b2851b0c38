"""Briefings with sections, briefings of several days, and the lines that are marked for a look."""

from dataclasses import replace
from datetime import date, timedelta
from types import SimpleNamespace

from redian.presentation.briefing import doubts
from redian.presentation.briefing.composing import _chosen
from redian.presentation.briefing.model import Briefing, Topic
from redian.presentation.briefing.rendering import Templates
from redian.reads.filters import Filter
from redian.reads.periods import Period
from redian.reads.reader import reading
from redian.user_files.subscriptions import WEEKDAYS
from redian.writer.writing import _subscribed
from tests.news import write

SECTIONS = "[{title: 港口, watchlist: 港口}, {title: 火星, watchlist: mars}, {title: 要闻, top: 2}]"
PLAIN = Topic(1, "a", "", "有摘要。", "new", 3, 3, 3, "", "", "", "", "", number=1)


def test_a_story_stands_in_the_first_section_that_takes_it(desk):
    desk.subscribe(f"morning: {{channel: webhook, send: daily, top: 1, sections: {SECTIONS}}}")
    assert desk.deliver("06-02 08:00") == "morning: sent 1 message"
    (message,) = desk.services.arrived["webhook"]
    assert [(one["number"], one["section"]) for one in message["topics"]] == [(1, "港口"), (2, "要闻"), (3, "要闻")]
    assert ["青岚港" in one["headline"] for one in message["topics"]] == [True, False, False]
    assert [line for line in message["markdown"].splitlines() if line.startswith("## ")] == ["## 港口", "## 要闻"]
    assert "以下栏目本期没有内容：火星。" in message["overview"]
    with reading(desk.home) as reader:
        assert _subscribed(reader, Period.day(date(2026, 6, 1))) == {Filter("港口"): 1, Filter("mars"): 2}


def test_a_section_keeps_its_heading_in_each_message(desk):
    desk.subscribe("morning: {channel: wecom, send: daily, sections: [{title: 要闻, top: 15}]}")
    desk.deliver()
    assert [text.count("\n## 要闻\n") for text in desk.services.texts("wecom")] == [1, 1]


def test_html_and_a_template_from_before_sections_name_them(tmp_path):
    briefing = Briefing("早报", "zh", topics=(replace(PLAIN, headline="封航", section="<港口>"),))
    assert "＜港口＞</h2>" in Templates().html(briefing)
    write(tmp_path / "briefing.md", "{% for topic in topics %}{{ topic.headline }}{% endfor %}")
    assert Templates(tmp_path).markdown(briefing) == "【＜港口＞】封航\n"


def test_a_briefing_on_weekdays_covers_the_days_since_the_last(desk):
    desk.subscribe("morning: {channel: webhook, send: daily, weekdays: [Monday, wednesday]}")
    assert desk.deliver("06-02 12:00") == "morning: nothing is due"
    assert desk.deliver("06-03 08:00") == "morning: sent 1 message"
    assert desk.deliver("06-04 08:00") == "morning: nothing is due"
    (message,) = desk.services.arrived["webhook"]
    assert message["title"] == "热点日报 · 2026-06-01 – 06-02"
    assert {topic["first_published"][:10] for topic in message["topics"]} >= {"2026-06-01", "2026-06-02"}


def test_several_days_need_the_last_and_name_those_that_are_missing(desk):
    with reading(desk.home) as reader:
        first, last = reader.days[0]["day"], reader.days[-1]["day"]
    late = last + timedelta(2)
    desk.subscribe(f"late: {{channel: webhook, send: daily, weekdays: [{WEEKDAYS[late.weekday()]}]}}")
    assert f"nothing is published for {last + timedelta(1)}" in desk.deliver(f"{late:%m-%d} 08:00")
    early = first + timedelta(1)
    desk.subscribe(f"early: {{channel: slack, send: daily, weekdays: [{WEEKDAYS[early.weekday()]}]}}")
    desk.deliver(f"{early:%m-%d} 08:00")
    assert f"{first - timedelta(1):%m-%d} 的文章，报道可能不全" in desk.services.texts("slack")[0]


def test_a_folded_line_gives_way_only_to_one_that_is_told():
    def told(top):
        offered = {"one": ([{"story_id": "a"}], 1), "two": ([{"story_id": "c"}, {"story_id": "b"}], top)}
        return [row["story_id"] for _, row in _chosen(offered, {"a": "b"}, {"a"})]

    assert [told(2), told(1)] == [["c", "b"], ["a", "c"]]


def marked(monkeypatch, *lines):
    topics = tuple(replace(PLAIN, story_id=str(n), number=n, **line) for n, (line, _) in enumerate(lines, 1))
    titles = {
        str(n): [{"title": title, "is_reprint": False, "is_routine": False} for title in own]
        for n, (_, own) in enumerate(lines, 1)
    }
    monkeypatch.setattr(doubts, "_articles", lambda *_: titles)
    reader = SimpleNamespace(home=SimpleNamespace(settings=SimpleNamespace(publish=SimpleNamespace(texts=True))))
    return doubts.doubts_about(reader, Briefing("", "en", topics=topics), Period.day(date(2026, 6, 1)), "en")


def test_only_the_gravest_lines_are_marked_and_what_most_share_is_said_once(monkeypatch):
    by_model = {"has_model_words": True}
    found = marked(
        monkeypatch,
        ({"headline": "云溪山洪致3人死亡", **by_model}, ["云溪山洪致3人死亡", "云溪山洪已致12人死亡"]),
        ({"headline": "青岚港因大雾封航", **by_model}, []),
        ({"headline": "青岚港因大雾全面封航", **by_model}, []),
        ({"headline": "图书馆延长开放", "summary": "", **by_model}, []),
        ({"headline": "白鹭高铁开通"}, ["白鹭高铁开通", "白鹭高铁今起运营", "机场新增航线", "码头扩建完工"]),
    )
    assert found.whole == ["A language model wrote most lines. Check their facts."]
    assert found.lines == {
        "1": ["The toll: this line says 3, and another title says 12."],
        "3": ["It is much like line 2, and may be the same news."],
        "5": ["It may hold other news too, such as “机场新增航线”."],
    }
