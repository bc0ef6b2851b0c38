from datetime import date

import pytest

from redian.algorithms.dedup.traces import Trace, is_quoted
from redian.algorithms.lines.dating import with_dates
from redian.algorithms.lines.house_style import HouseStyle
from redian.user_files.names import OwnNames

SIMPLIFIED, TRADITIONAL = HouseStyle(), HouseStyle("traditional")


@pytest.mark.parametrize(
    ("written", "styled"),
    [
        ("川普：將與普丁會面", "特朗普：将与普京会面"),
        ("美国总统川普通过新法案", "美国总统特朗普通过新法案"),
        ("輝達稱「需求『瘋狂』」", "英伟达称“需求‘疯狂’”"),
        ("著名學者看著乾隆年間的衞所", "著名学者看着乾隆年间的卫所"),
        ("乾照光电回应“問題”", "乾照光电回应“问题”"),
        ("乾淨能源计划", "干净能源计划"),
        ("於是计划搁浅，对於饼乾的检查定於3日", "于是计划搁浅，对于饼干的检查定于3日"),
        ("金輝達公司與明輝達電子", "金辉达公司与明辉达电子"),
        ("美國范斯高與Vans范斯", "美国范斯高与Vans范斯"),
        ("美國副總統范斯訪問輝達", "美国副总统万斯访问英伟达"),
        ("地震後重建", "地震后重建"),
        ("聯準會主席鮑爾談降息", "美联储主席鲍威尔谈降息"),
        ("唐納‧川普抵達紐西蘭", "唐纳德·特朗普抵达新西兰"),
    ],
)
def test_simplified(written, styled):
    assert SIMPLIFIED.text(written) == styled


@pytest.mark.parametrize(
    "text",
    [
        *("乾隆", "著名的显著成果", "哪吒", "华为昇腾", "於梨华的小说", "四川普通高校招生", "银川普降大雨"),
        *("他说一口川普", "鲍尔砍下三十分", "奥特曼卡片热卖", "英伟达（辉达）发布新品", "川普，又译特朗普"),
        *("金辉达公司", "明辉达电子", "焦糖布丁/普丁", "美国范斯高", "美国Vans范斯", "用OpenAI生成奥特曼图片"),
        *("萧乾的书", "扭转乾坤", "乾县", "华为乾崑智驾"),
        *("郭明錤", "记者周頔"),
        *("央行降准", "资本主义大利好", "显卡达到新高，伊朗市场缺货", "增加萨克斯课程", "全网飞速传播"),
    ],
)
def test_simplified_text_is_not_damaged(text):
    assert SIMPLIFIED.text(text) == text


@pytest.mark.parametrize(
    ("written", "styled"),
    [
        ("台积电称“头发‘发展’很快”，it’s ok", "台積電稱「頭髮『發展』很快」，it’s ok"),
        ("川普談范雲與里長", "特朗普談范雲與里長"),
        ("于正回应，作家余华与涂磊谈游本昌", "于正回應，作家余華與涂磊談游本昌"),
        ("导演于正称于和伟将于明年见余先生", "導演于正稱于和偉將於明年見余先生"),
        ("三十余名游客于周一游余杭，余温尚在", "三十餘名遊客於週一遊餘杭，餘溫尚在"),
        ("记者于北京报道，由于正在施工", "記者於北京報道，由於正在施工"),
        ("余承东谈英伟达", "余承東談英偉達"),
    ],
)
def test_traditional(written, styled):
    assert TRADITIONAL.text(written) == styled


def test_own_names_win_and_short_forms_stay():
    own = OwnNames(people={"川普": ["特朗普"]}, organisations={"青岚港务": ["青港", "Qinglan"], "辉达": ["英伟达"]})
    style = HouseStyle("simplified", own.spellings())
    assert (
        style.text("特朗普访青港，Qinglan与英伟达签约，Qinglander缺席")
        == "川普访青港，青岚港务与辉达签约，Qinglander缺席"
    )


def test_two_spellings_are_one_keyword():
    assert SIMPLIFIED.keywords("川普, 关税, 特朗普") == "特朗普, 关税"
    assert SIMPLIFIED.keywords("辉达, 芯片", "英伟达发布芯片") == "英伟达, 芯片"
    assert SIMPLIFIED.keywords("辉达, 芯片", "金辉达发布芯片") == "辉达, 芯片"


@pytest.mark.parametrize("style", [SIMPLIFIED, TRADITIONAL])
@pytest.mark.parametrize("title", ["川普普丁談輝達", "漁民守著空港等著開海", "渔民守着空港等着开海"])
def test_a_styled_title_is_still_recognised(style, title):
    traces = [Trace.of(title, "")]
    assert is_quoted(style.with_former_spellings(f"1. {style.text(title)}\n2. 大雾封航"), traces)
    assert not is_quoted(style.with_former_spellings("特朗普看着普京"), traces)


def test_traditional_lines_are_dated_too():
    assert with_dates("剛剛，報告說明天然氣昨夜漲價", date(2026, 3, 2)) == "報告說明天然氣3月1日夜間漲價"
