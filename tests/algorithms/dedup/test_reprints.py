import numpy as np
import opencc
import pytest

from redian.algorithms.dedup import candidates
from redian.algorithms.dedup.fingerprints import minhashes
from redian.algorithms.dedup.groups import find_reprints
from redian.algorithms.dedup.verification import Copy, is_reprint
from tests.news import FOG, MUSEUM, RAIL, built, report, row, sets_of
from tests.support import sql

TITLE = "大雾致青岚港全面封航"
NOTICE = "温馨提示：本平台所载内容仅供读者参考，不构成任何出行或投资建议，未经书面许可不得摘编或以其他方式使用。如对内容有异议，请在刊发之日起三十日内与我们联系，我们将在核实后及时处理。欢迎提供线索，一经采用即付报酬，我们会对提供者的个人信息严格保密。"
CLOSE = "{0}日收盘，青岚综合指数报{1}点，较上一交易日上涨{2}%，全天成交{3}亿元。盘面上，航运、港口和旅游板块涨幅居前，银行、保险板块表现平稳，个股涨多跌少，市场交投较为活跃。分析人士认为，短期内指数仍将维持震荡格局，投资者宜保持耐心。"
WARNING = "{0}市气象台今天下午发布暴雨黄色预警信号，预计未来六小时内本市大部分地区将出现强降水，局地伴有雷电和短时大风，请有关单位和人员做好防范准备，注意防御城乡积涝、山洪和地质灾害，驾驶人员应注意道路积水和交通阻塞。"

EDITS = {
    "a new title": ("旅客注意！这些航线今天走不了", FOG),
    "a dateline and credits": (TITLE, f"示例社青岚6月1日电（记者 某某）{FOG}（责任编辑：某某 来源：示例网）"),
    "a cut tail": (TITLE, FOG[:70]),
    "an added paragraph": (TITLE, f"{FOG}\n{MUSEUM}"),
    "an added lead": (TITLE, f"{MUSEUM}\n{FOG}"),
    "traditional characters": tuple(map(opencc.OpenCC("s2t").convert, (TITLE, FOG))),
    "other punctuation": (TITLE, FOG.replace("，", ", ").replace("。", ".\n")),
}

DIFFERENT = {
    "too short for a shingle": (("快讯", "停航"), ("快讯", "通车")),
    "one stock phrase under two titles": (("港口停航", "详见视频"), ("高铁通车", "详见视频")),
    "bulletins before one notice": (
        ("青岚港停航", f"受大雾影响，青岚港今早停航。{NOTICE}"),
        ("云溪高铁通车", f"云溪高铁今天上午通车。{NOTICE}"),
    ),
    "untitled bulletins before one notice": (
        ("简讯", FOG[:70] + NOTICE * 2 + MUSEUM),
        ("简讯", RAIL[:70] + NOTICE * 2 + MUSEUM),
    ),
    "two market closes": (
        ("股市收盘", CLOSE.format(1, 3120.5, 0.4, 812)),
        ("股市收盘", CLOSE.format(2, 3141.2, 0.7, 905)),
    ),
    "warnings for two cities": tuple((f"{city}发布暴雨预警", WARNING.format(city)) for city in ("青岚", "云溪")),
    "a long article that quotes a short one": ((TITLE, FOG[:50]), ("一周回顾", RAIL + FOG[:50] + MUSEUM + NOTICE)),
}


def test_every_edit_joins_the_original_and_names_it(home):
    edited = [row(name, *copy, day=1 + n, time="10:00") for n, (name, copy) in enumerate(EDITS.items())]
    built(home, [row("original", TITLE, FOG), row("other", "云溪高铁开通", RAIL), *edited])
    assert sets_of(home, "duplicate_group_id") == sorted([sorted(["original", *EDITS]), ["other"]])
    named = "select distinct o.external_id, a.overlap >= 0.7 from articles a join articles o on o.article_id = a.duplicate_group_id where a.is_reprint"
    assert sql(home, named) == [("original", True)]


@pytest.mark.parametrize("case", DIFFERENT)
def test_different_facts_are_no_reprint(case):
    one, other = (Copy(*copy) for copy in DIFFERENT[case])
    assert not is_reprint(one, other, 0.7)
    assert is_reprint(one, one, 0.7)


def test_a_group_does_not_drift_from_text_to_text():
    text = "".join(chr(0x4E00 + 7 * n) for n in range(400))
    copies = [Copy("", text[start : start + 200]) for start in range(0, 200, 20)]
    pairs = np.array([(n + 1, n) for n in range(len(copies) - 1)])
    reprints = find_reprints(pairs, np.ones(len(pairs)), np.array([]), copies.__getitem__, 0.7)
    assert {reprint.original for reprint in reprints.values()} == {0, 4, 8}


@pytest.mark.parametrize("method", ["minhash", "simhash", "sentences", "keywords"])
def test_each_method_finds_a_plain_copy_on_a_later_day(home, method):
    rows = [row("a", TITLE, FOG), row("b", "云溪高铁开通", RAIL), row("c", TITLE, FOG, day=3, source="beta")]
    built(home, rows, f"duplicates: {{method: {method}}}")
    assert sets_of(home, "duplicate_group_id") == [["a", "c"], ["b"]]


def test_simhash_tables_find_three_bits_apart_with_the_top_bit_set():
    base = 0xF123_4567_89AB_CDEF
    prints = np.array([base, base ^ (1 << 63 | 1 << 40 | 1 << 20), base ^ 0x0101_0101_0101_0101], np.uint64)
    assert np.unique(candidates.by_simhash(prints, 0), axis=0).tolist() == [[1, 0]]


def test_equal_texts_hash_alike_on_any_day_and_the_top_bit_is_kept(home):
    rows = [
        row(f"{day} {n}", f"第{day}版", report(n, 0)[1], day) for day, count in ((1, 12), (2, 30)) for n in range(count)
    ]
    built(home, rows)
    assert sql(home, "select count(distinct simhash), bool_or(simhash >= 9223372036854775808) from articles") == [
        (30, True)
    ]


def test_candidates_grow_in_step_with_the_reprints():
    pairs = candidates.by_minhash(minhashes([report(0, 0)[1]] * 2000), 0)
    assert set(pairs[:, 0]) == set(range(1, 2000))
    assert len(np.unique(pairs, axis=0)) <= 4 * 2000
