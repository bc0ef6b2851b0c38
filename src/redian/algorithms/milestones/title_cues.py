"""What a title's wording says of its report: whether it tells of a development.

Every function takes a title that has been folded, so its marks are half-width and its characters simplified.
"""

import re

_NO_DEVELOPMENT = re.compile(
    "|".join(
        [
            # It asks, explains or comments.
            r"\?|为何|为什么|如何|怎么|怎样|哪些|是否|能否|几何|发问|追问|^[三四五六七八九十]问|意味着|一文|[看读]懂|问答|科普|解[读析密码]|[揭探]秘|起底|盘点|梳理|复盘",
            r"[时快锐社短热网]评|评论[:|丨员]|分析|观察[:|丨]|启示|警示|反思|(?:专家|学者|律师|教授|议员|研究员|[^:]{1,3}媒评)[^,:]{0,4}:|专家[称解]",
            # It gives background, or a view from the side.
            r"背后|往事|过往|内幕|真相|细节|其人|简历|曾[因被经出任]|(?:个多?月|多年|\d年)前",
            r"[专探走]访|实探|直击|亲历|目击|幸存者|讲述|回忆|自述|^对话|手记|特写",
            r"网友|网民|粉丝|[家亲]属|(?:市民|居民|民众|村民|游客|邻居)[:称]|热议|议论|热搜|泪[目奔]|感动|暖心|组图|图集|画面",
            # It is a rumour, a teaser or a round-up.
            r"网传|传闻|爆料|被扒|疑似|\.\.\.|→|这些|[早晚午]报|[早晚]餐|要闻|一周(?:回顾|大事)|昨夜今晨|\d点见",
        ]
    )
)

_FACTORS = {
    # Something has happened or has been decided.
    re.compile(
        r"(?:发生|爆发|突发|宣布|决定|[发公]布|通报|证实|批准|通过|签署|达成|启动|成立|设立|开[通幕庭工]|通车|闭幕|结束|完成|恢复|暂停|"
        r"取消|关闭|撤[离出侨销]|启程|抵达|降落|会[见谈]|举行|立案|调查结果|督办|起诉|出庭|受审|认罪|宣判|获刑|判[处刑]|被[判捕查免罚]|"
        r"刑拘|逮捕|落网|处罚|问责|[免辞]职|道歉|去世|获救|扑灭|破[产裂]|收购|接管|停火|[建断复]交|制裁|发射|当选|夺冠)(?!后)"
    ): 2.0,
    # It only reports what somebody says.
    re.compile(
        r"呼吁|敦促|欢迎|感谢|担忧|发推|发文|表示|回应|发声|表态|警告|提醒|[痛驳怒]斥|炮轰|喊话|放话|谴责|[^名简]称|[^小传]说"
    ): 0.5,
    re.compile(r"^(?:(?![发公宣]布|通报)[^:])*:"): 0.7,
    # It looks ahead, so later news will overtake it.
    re.compile(r"(?<![大上中少名老小主])将(?![军领士])|或[将于]|可能|拟|有望|考虑|预计|准备|在即|明[日天晨]"): 0.5,
    # It shouts, carries a column's label, or is a stub or a paragraph.
    re.compile(r"!"): 0.6,
    re.compile(r"[|丨【#]"): 0.6,
    re.compile(r"^.{0,9}$|^.{38,}$"): 0.6,
}


def news_value(title: str) -> float:
    """Rate how plainly a title tells of a development: 1 is neutral, and 0 is comment, background or a side angle."""
    if _NO_DEVELOPMENT.search(title):
        return 0
    value = 1.0
    for pattern, factor in _FACTORS.items():
        if pattern.search(title):
            value *= factor
    return value
