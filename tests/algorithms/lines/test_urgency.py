"""Which titles are worth an interruption. All of them are invented."""

import pytest

from redian.algorithms.lines.urgency import first_rank_kind, is_remote, tell_the_same, title_features, urgency_of


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("云溪县发生山体滑坡", "a disaster"),
        ("白鹭镇一厂房起火 致4人死亡", "a disaster"),
        ("白鹭江一货船侧翻 五人失联", "a disaster"),
        ("白鹭镇一客车侧翻 司机死亡13人受伤", None),
        ("云溪县突发泥石流，当地回应", "a disaster"),
        ("白鹭镇山体垮塌，多栋房屋被埋，伤亡情况尚未明确", "a disaster"),
        ("白鹭镇火灾致12人死亡，调查报告公布", None),
        ("气象台警告，云溪县可能发生山体滑坡", None),
        ("苍梧今夏已有80人因高温死亡", None),
        ("云溪市高温已致12人死亡", None),
        ("云溪医院火灾致9名患者死亡", "a disaster"),
        ("云溪县暴雨致2死8失联", "a disaster"),
        ("云溪县一大巴坠崖致百余人死亡", "a disaster"),
        ("云溪化工厂爆炸死亡5人受伤12人", "a disaster"),
        ("云溪县300人连夜搜寻失联老人", None),
        ("云溪5名失联驴友全部获救", None),
        ("苍梧市发生6.1级地震", "a disaster"),
        ("苍梧市发生3.6级地震", None),
        ("央行宣布降准0.5个百分点", "a rate decision"),
        ("美联储宣布降息25个基点 符合市场预期", "a rate decision"),
        ("美联储下月降息25个基点的概率为80%", None),
        ("望嶼國首相宣佈辭職", "a leader's fall"),
        ("望屿国前总统夫人受贿案一审被判三年", "a leader's fall"),
        ("青岚犯罪集团12名罪犯被执行死刑", "a mass execution"),
        ("望屿国首相否认辞职", None),
        ("商务部：将三家外国公司列入不可靠实体清单", "a state's major measure"),
        ("云溪省将防汛应急响应提升至Ⅰ级", "a top emergency response"),
        ("云溪省启动防汛Ⅳ级应急响应", None),
        ("望屿与青岚同意停火", "a ceasefire"),
        ("美军对望屿发动空袭以回应商船遇袭", "a war's turn"),
        ("望屿呼吁各方实现停火", None),
        ("致12人死亡的白鹭镇火灾调查报告公布", None),
    ],
)
def test_the_first_rank(title, kind):
    assert first_rank_kind(title) == kind


def test_a_toll_abroad_must_be_greater():
    assert [bool(first_rank_kind(f"望屿一客车坠河致{toll}人死亡", True)) for toll in (4, 24, 54)] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(
    "title",
    [
        "望屿男士流行穿短裤上班",
        "青岚股份涨超5%",
        "青岚股份完成回购",
        "云溪高铁明天开通",
        "时评：封航不是小事",
        "青岚港为何封航",
    ],
)
def test_what_is_minor(title):
    assert urgency_of(title) < 0.15 < urgency_of("大雾致青岚港封航")


def test_urgency_grows_with_the_actor_s_rank():
    titles = ("云溪银行白鹭支行原行长被查", "云溪省委原书记被查")
    assert urgency_of(titles[0]) < 0.35 and urgency_of(titles[1]) > 0.65


def test_a_mishap_abroad_is_remote_unless_it_is_vast_or_touches_china():
    titles = ("望屿一直升机坠毁致12人死亡", "望屿一客机坠毁致120人死亡", "望屿一客车坠河致5名中国游客死亡")
    assert list(map(is_remote, titles)) == [True, False, False]


def test_a_new_toll_is_the_same_news_and_another_place_is_not():
    first = "云溪县发生山体滑坡 致5人死亡"
    assert tell_the_same(first, "云溪县山体滑坡已致9人死亡")
    assert not tell_the_same(first, "白鹭镇发生山体滑坡 致5人死亡")


def test_a_remark_on_a_ceasefire_is_none():
    titles = ["望屿总理称两国已达成停火", "望屿总统：增兵与达成和平协议并不矛盾", "望屿称邻国对停火破裂负有责任"]
    assert list(map(first_rank_kind, titles)) == ["a ceasefire", None, None]


def test_a_great_number_of_something_else_is_no_sum():
    titles = ("云溪投资90亿元建港", "云溪港融资90亿", "云溪春运出行90亿人次", "云溪发现储量2万亿吨")
    assert ["sum of 10" in title_features(title) for title in titles] == [True, True, False, False]
