"""`redian brief`."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from redian.cli.commands.brief import app
from redian.delivery.messages import Message
from redian.errors import RedianError
from redian.presentation.briefing.composing import Composer
from redian.presentation.briefing.inert import inert_text, safe_url
from redian.presentation.briefing.rendering import Templates
from redian.reads.asking import Asked
from redian.reads.filters import Filter
from redian.reads.reader import reading
from tests.news import write
from tests.presentation.news import altered
from tests.support import sql


def brief(home, *words):
    return CliRunner().invoke(app, ["brief", *map(str, words), "--home", str(home.path)], catch_exceptions=False).stdout


def test_a_topic_has_its_headline_summary_trend_counts_first_publisher_and_link(week):
    ((headline, summary),) = sql(week, "select headline, summary from hot_daily order by day, rank limit 1")
    assert brief(week, "--day=2026-06-01", "--top=1").split("\n\n") == [
        "# 热点日报 · 2026-06-01",
        "共 5 篇文章，以下是最热的 1 个话题。",
        f"### 1. [{headline}](https://alpha.example/fog)",
        summary,
        "★ 新话题 · 3 篇文章 · 2 篇原创 · 首发 alpha，2026-06-01 08:10\n",
    ]


@pytest.mark.parametrize(
    ("change", "facts"),
    [
        ("", "始于 2020-06-01 · 本期首发 晚报，2020-06-02 10:00"),
        ("day = '2020-06-02', time_is_known = false where external_id = 'toll'", "本期首发 晚报，2020-06-02 10:00"),
        ("day = '2020-06-02' where external_id = 'copy'", "本期首发 晚报，2020-06-02 10:00"),
        ("time_is_known = false", "始于 2020-06-01 · 本期首发 晚报，2020-06-02"),
        (
            "day = '2020-06-02', time_is_known = false, duplicate_group_id = 'one'"
            " where external_id in ('toll', 'bus')",
            "始于 2020-06-01",
        ),
    ],
    ids=["timed", "beside an unknown time", "beside a reprint of older news", "one source", "undecided"],
)
def test_a_continuing_story_says_since_when_and_who_was_first_in_the_period(news, tmp_path, change, facts):
    home = altered(news, tmp_path, f"update articles set {change}") if change else news
    (line,) = [line for line in brief(home, "--day=2020-06-02").splitlines() if "始于" in line]
    assert line.endswith(f" · {facts}")


def test_a_partial_or_distrusted_period_says_so_at_the_top(week, tmp_path):
    trouble = """
        update days set status = 'check failed' where day = '2026-06-02';
        insert into source_health (source, day, status) values ('beta', '2026-06-01', 'no links')
    """
    assert brief(altered(week, tmp_path, trouble), "--week=latest", "--language=en").split("\n\n")[:4] == [
        "# Weekly briefing · 2026-W23 (06-01 – 06-07)",
        "> ⚠ Distrust this ranking: on 2026-06-02, a data check failed.",
        "> ⚠ This period is partial, so its ranking may still change.",
        "> ⚠ News may be missing from these sources, which failed: beta.",
    ]


def test_a_watchlists_briefing_only_counts_a_passing_mention(week):
    text = brief(week, "--day=2026-06-01", "--watchlist=rail")
    assert text.endswith("本期没有文章报道 rail。另有 1 篇文章只是顺带提及。\n")
    assert brief(week, "--watchlist=rail").endswith("本期没有文章报道 rail。\n")


def test_html_is_written_to_a_file(week, tmp_path):
    assert brief(week, "--day=2026-06-01", "--html", tmp_path / "a.html") == ""
    assert '<a href="https://alpha.example/fog"' in (tmp_path / "a.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("template", "fault"),
    [("\n{% for", r"briefing.md, line 2"), ("{{ titel }}", "'titel' is undefined"), ("", "an empty briefing")],
)
def test_a_broken_template_is_named(desk, template, fault):
    write(desk.home.templates / "briefing.md", template)
    with pytest.raises(RedianError, match=fault):
        brief(desk.home)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_template_as_windows_saves_it(desk, encoding):
    desk.home.save(desk.home.templates / "briefing.md", "内部资料\r\n{{ language }}\r\n".encode(encoding))
    assert brief(desk.home) == "内部资料\nzh\n"


MARKUP = st.lists(st.sampled_from([*"<>[]()!*_`~#\\|&;-+=.:/@1a中 \n\u200b", "&lt;", "http://", "1. ", "---"])).map(
    "".join
)


@given(MARKUP, MARKUP)
def test_no_text_or_address_becomes_markup(text, path):
    line, url = inert_text(text), safe_url(f"https://a.example/{path}")
    blocks = MarkdownIt().enable("strikethrough").parse(f"[a{line}]({url})\n\n{line}")
    assert {block.type for block in blocks} == {"paragraph_open", "inline", "paragraph_close"}
    inline = [token for block in blocks for token in block.children or ()]
    assert [token.type for token in inline] == ["link_open", "text", "link_close"] + ["text"] * bool(line)
    assert inline[1].content == f"a{line}"


def test_ordinary_text_is_left_alone():
    assert inert_text("3.5%的A&B公司：-2℃ (a_b)") == "3.5%的A&B公司：-2℃ (a_b)"


@pytest.mark.parametrize("name", ["Q.AI", "Booking.com", "Node.js", "iOS 26.0.1.2"])
def test_a_name_keeps_its_dot_wherever_it_cannot_become_a_link(week, name):
    with reading(week) as reader:
        whole = Composer(reader, week.settings.timezone, "zh").briefing(
            Asked("2026-06-01").ranking(reader, Filter()), 1
        )
    topic = replace(
        whole.topics[0], headline=f"收购 {name}", summary=f"{name} 见 www.a.example", url="https://a.example/1"
    )
    message, wide = Message(replace(whole, topics=(topic,)), Templates()), inert_text(name)
    assert f"[收购 {name}](" in message.markdown and f">收购 {name}</a>" in message.html
    assert wide != name and f"{wide} 见" in message.markdown and f"{wide} 见" in message.html
    assert name not in message.text
    assert f"{name} 见 www．a．example" in Templates().markdown(message.briefing, "nowhere")


def test_the_command_prints_dots_and_names_a_category_in_its_own_language(week, tmp_path):
    home = altered(week, tmp_path, "update hot_daily set headline = '收购 Q.AI', summary = 'Q.AI 被收购'")
    assert "Q.AI 被收购" in brief(home) and "．" not in brief(home)
    assert brief(week, "--category=finance").startswith("# 财经 · 热点日报")
    assert brief(week, "--category=finance", "--language=en").startswith("# finance · Daily")


def test_a_source_that_is_a_host_keeps_its_dots(week, tmp_path):
    assert "首发 news.alpha.example，" in brief(
        altered(week, tmp_path, "update articles set source = 'news.alpha.example'")
    )
