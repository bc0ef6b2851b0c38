"""A model's words are held to the articles that they cite."""

from datetime import date

import pytest

from redian.algorithms.lines.checking import Source, faults
from redian.algorithms.lines.house_style import HouseStyle

FIRE = Source(
    "青岚港务仓库起火",
    "昨日，青岚港务位于宁波的仓库起火，造成三人死亡、12人受伤，12,300名居民撤离。负责人周启明周一说，损失2亿元，"
    "吞吐量下降百分之五，两成泊位停用。美国总统川普表示慰问。公司去年发布《港口安全手册》，25日将启用PortX系统。",
    date(2025, 3, 12),
)


@pytest.mark.parametrize(
    "claim",
    [
        "青岚港务仓库火灾致3死12伤",
        "青嵐港務倉庫起火，１２人受傷",
        "浙江一仓库3月11日起火，1.23万名居民撤离",
        "仓库起火，逾1.2万名居民撤离",
        "周启明3月10日说，损失20000万元",
        "吞吐量下降5％，20%泊位停用，损失十分严重",
        "仓库起火，上万名居民撤离",
        "美方表示慰问，特朗普慰问居民",
        "公司2024年发布《港口安全手册》",
        "青岚港务3月25日将进一步启用PortX系统",
    ],
)
def test_a_true_claim_passes_in_any_form(claim):
    assert faults(claim, [FIRE], HouseStyle()) == []


@pytest.mark.parametrize(
    ("claim", "named"),
    [
        ("仓库起火造成12人死亡", "12人"),
        ("仓库起火造成一人死亡", "一人"),
        ("仓库起火，25人受伤", "25人"),
        ("仓库起火，损失2亿美元", "2亿美元"),
        ("仓库起火，损失5亿元", "5亿元"),
        ("仓库起火，三成泊位停用", "三成"),
        ("仓库起火，1.2万名居民撤离", "1.2万名"),
        ("仓库起火，近1.2万名居民撤离", "1.2万名"),
        ("仓库起火，数百人死亡", "百人"),
        ("仓库起火，过半泊位停用", "50%"),
        ("位于临溪县的仓库起火", "临溪"),
        ("仓库3月9日起火", "3月9日"),
        ("公司2023年发布《港口安全手册》", "2023年"),
        ("公司去年发布《消防手册》", "消防手册"),
        ("星澜科技的仓库起火", "星澜"),
        ("负责人张伟明说，损失2亿元", "张伟明"),
        ("位于青岛的仓库起火", "青岛"),
        ("俄方表示慰问", "俄"),
        ("青岚港务将启用DockY系统", "DockY"),
        ("仓库起火，详见example.com", "链接"),
        ("**仓库起火**", "标记"),
        ("=青岚港务仓库起火", "标记"),
        ("仓库起火\n居民撤离", "换行"),
        ("仓库起火仓库起火仓库起火", "重复"),
        ("抱歉，仓库起火不便讨论", "只写新闻"),
        ("A warehouse burned", "中文"),
        ("天气晴朗适合外出散步", "不符"),
    ],
)
def test_a_false_claim_is_told_its_fault(claim, named):
    assert named in "".join(faults(claim, [FIRE], HouseStyle()))
