"""A takedown withholds the same words from all that is published, whoever carried them."""

import zlib
from dataclasses import replace

import numpy as np
import pytest

from redian.algorithms.dedup.traces import Trace, find_copies, is_quoted
from redian.algorithms.dedup.verification import Copy, is_reprint
from redian.presentation.page.html import render_page
from redian.stages.planner import build
from tests.news import FOG, FOG_AGAIN, MUSEUM, RAIL, add, built, row, write
from tests.stages.upkeep.test_takedown import holders
from tests.support import redian, sql

TEXT = f"{FOG}麒麟瓜的运输也因此中断。"
TITLE = "大雾致青岚港封航 麒麟瓜断供"
ORIGINAL = row("original", TITLE, TEXT, url="https://a.test/1")
OTHERS = [row("own words", "青岚港因大雾停航", FOG_AGAIN, time="11:00"), row("rail", "云溪高铁开通", RAIL)]
TAKE_DOWN = "take_down: [https://a.test/1]\n"
NOTICE = "{0}公告，公司股东计划自公告披露之日起十五个交易日后的三个月内，通过集中竞价方式减持公司股份，减持价格将按照市场价格确定，本次减持不会导致控制权变更。"


def published_ids(home):
    return sorted(key for (key,) in sql(home, "select external_id from articles"))


@pytest.mark.parametrize(
    ("title", "text", "is_copy"),
    [
        ("港口今天停摆", f"据汐江晚报消息：{TEXT}（责任编辑：某某）", True),
        (TITLE, TEXT.replace("雾", "霧").replace("运", "運").replace("，", ","), True),
        ("今日要闻", f"{RAIL}\n{TEXT}\n{MUSEUM}", True),
        ("青岚港封航", TEXT[:45], True),
        (TITLE, "", True),
        (TITLE, FOG_AGAIN, False),
        ("另一条快讯", "", False),
    ],
    ids=["retitled", "traditional", "in a round-up", "excerpt", "bare title", "own words", "other bare title"],
)
def test_what_counts_as_a_copy(title, text, is_copy):
    assert Trace.of(title, text).is_copy_of(Trace.of(TITLE, TEXT)) == is_copy


@pytest.mark.parametrize(
    ("one", "other"),
    [("滞留旅客达3千人", "封航已有5小时"), ("损失约12万元", "3千人滞留"), ("能见度不足2百米", "损失12万")],
)
def test_a_reprint_is_a_copy_though_each_title_rounds_a_figure(one, other):
    text = f"{FOG}共3200人受阻，封航5.5小时，能见度最低200米，损失12.6万元。"
    assert is_reprint(Copy(one, text), Copy(other, text), 0.7)
    assert list(find_copies([one], [text], [Trace.of(other, text)])) == [0]


@pytest.mark.slow
def test_two_reprints_that_kept_different_parts_of_their_original_go_together(home):
    whole, title = FOG + RAIL, "今日两件事"
    ends = [
        row("head", title, whole[:110], time="10:00", url="https://a.test/1"),
        row("tail", title, whole[-110:], time="11:00"),
    ]
    built(home, [row("whole", title, whole), *ends, row("museum", "新馆落成", MUSEUM)])
    assert sql(home, "select count(*) from articles where is_reprint") == [(2,)]
    write(home.corrections_file, TAKE_DOWN)
    build(home)
    assert published_ids(home) == ["museum"]


@pytest.mark.parametrize("title", ["港口封航", "C罗 退役", "停航了！", "封航"])
def test_a_title_of_a_few_characters_is_known_as_an_entry_of_a_board(title):
    traces, entries = [Trace.of(title, TEXT)], ["油价上调", title, "某地港口封航三天"]
    assert list(find_copies(entries, [""] * 3, traces)) == [1]
    assert [is_quoted(entry, traces) for entry in entries] == [False, True, False]


def test_a_flash_is_still_known_by_the_trace_that_an_earlier_release_stored():
    pieces = np.unique(
        [zlib.crc32(piece.encode()) & 0xFFFF for piece in ("快讯", "矿难", "难致", "12", "人死", "死亡")]
    )
    stored = replace(Trace.of("快讯", "矿难致12人死亡"), title=np.array([], np.uint32), pieces=pieces)
    assert list(find_copies(["快讯", "快讯"], ["矿难致21人死亡", "矿难致12人死亡"], [stored])) == [1]


def test_a_message_that_has_a_short_title_as_a_line_quotes_it():
    assert is_quoted("今日热点\n1. 港口封航\n2. 油价上调", [Trace.of("港口封航", TEXT)])


def test_another_firms_notice_from_the_same_template_is_no_copy():
    one, other = (Trace.of(f"{firm}股东拟减持", NOTICE.format(firm)) for firm in ("汐江银行", "苍梧电子"))
    assert not one.is_copy_of(other)


@pytest.mark.slow
def test_copies_are_withheld_and_named_until_the_editor_spares_or_deletes_them(home, caplog):
    earlier = row("earlier", "港口今天停摆", f"消息：{TEXT}", source="beta", time="08:00", url="https://b.test/1")
    built(home, [ORIGINAL, earlier, *OTHERS])
    ((story_id,),) = sql(home, "select story_id from articles where external_id = 'original'")
    page = render_page(home)
    home.export(home.path / "report.html", page.encode())
    home.export(home.path / "old/2026/june.html", "<li>港口今天停摆</li>".encode())
    home.export(home.path / "rail.html", "<li>云溪高铁开通</li>".encode())
    write(home.path / "earlier release.html", page)
    write(home.path / "my own.html", "港口今天停摆")

    write(home.corrections_file, TAKE_DOWN)
    build(home)
    built(home, [row("again", TITLE, TEXT, day=28, source="gamma", url="https://c.test/1")])
    assert published_ids(home) == ["own words", "rail"]
    assert all("/lake/imports/" in name for name in holders(home))
    assert sorted(path.name for path in home.path.rglob("*.html")) == ["my own.html", "rail.html"]
    assert all(url in caplog.text for url in ("b.test/1", "c.test/1"))
    assert sql(home, "select count(*) from story_aliases where alias_id = ?", story_id) == [(1,)]

    write(home.corrections_file, f"{TAKE_DOWN}spare: [https://b.test/1]")
    build(home)
    assert published_ids(home) == ["earlier", "own words", "rail"]
    assert sql(home, "from story_aliases where alias_id = ?", story_id) == []

    write(home.corrections_file, "take_down: [https://a.test/1, https://b.test/1, https://c.test/1]")
    build(home)
    assert holders(home) == []


def test_copies_are_withheld_even_if_the_takedown_came_before_the_article(home):
    write(home.corrections_file, TAKE_DOWN)
    add(home, [row("reprint", TITLE, TEXT, source="beta"), ORIGINAL, *OTHERS])
    build(home)
    assert published_ids(home) == ["own words", "rail"]
    assert sql(home, "select reason from rejects order by 1") == [("copy of a taken-down article",), ("taken down",)]


@pytest.mark.slow
@pytest.mark.parametrize("headline", [TITLE, "港口封航"])
def test_a_board_that_lists_the_headline_does_not_publish_it(home, tmp_path, headline):
    lines = [f"weibo,2026-06-01 12:00,{rank},{title}" for rank, title in enumerate([headline, "云溪高铁开通"], 1)]
    write(seen := tmp_path / "seen.csv", "\n".join(["board,seen_at,rank,title", *lines]))
    write(home.corrections_file, TAKE_DOWN)
    redian("import", seen, "--boards", "--home", home.path)
    built(home, [ORIGINAL | {"title": headline}, *OTHERS])
    assert sql(home, "select title from board_entries") == [("云溪高铁开通",)]
