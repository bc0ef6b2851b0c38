"""Whether a party is the speaker of a sentence.

To give someone else's words as a party's own is far worse than to miss some. So the patterns list what may stand before
the name, and between the name and its verb, and anything else means that the party is not speaking.
"""

import re
from functools import lru_cache

from redian.algorithms.text.folding import fold

RESPONDS = "回应|回复|答复|[致道]歉|否认|辟谣|澄清|声明"
_SAYS = "表示|称|说|强调|指出|宣布|通报|公告|告诉[^,:]{0,10}记者"
_NAME = "\0"
"""It stands for each character of a party's name, so that one pattern serves all parties."""

_TIME = (
    r"(?:\d{1,4}[年月日时点]|[今昨当本同次近][日天晚]|周[一二三四五六日末]|[上中下]午|[早晚]间|"
    "凌晨|深夜|连夜|日前|随[后即])"
)
_OFFICE = (
    "发言人|负责人|创始人|董事长|董秘|总裁|总经理|总监|首席[一-鿿]{2}官|c[eft]o|高管|主席|主任|秘书长|[部局院校市省外财]长|"
    "总统|总理|首相|教练|工作人员|客服|代表"
)
_SURNAME = (
    "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖"
    "石金贾夏方邹熊白孟秦邱侯江尹薛雷龙史陶贺毛郝顾龚邵万钱戴严莫孔常汤华耿]"
)
_HOLDER = rf"(?:{_SURNAME}\w{{1,2}}|\w{{1,5}}·\w{{1,5}}|\w{{1,3}}[斯克尔夫特森顿曼])"
_PART = (
    "方面|官方|官微|本人|工作室|账号|公司|集团|股份|控股|科技|汽车|平台|总部|中国区?|大中华区|全球|管理层(?:人员)?|"
    r"(?:公关|法务)(?:部|团队)?|(?:相关|有关|内部)人[士员]|旗下|[a-z]{2,8}(?![a-z])|\([^()]{1,30}\)"
)
_MANNER = (
    "[也则还又已均就]|再[次度]?|首[次度]|最新|独家|紧急|正式|公开|明确|立即|迅速|火速|很快|第一时间|最终|终于|集体|亲自|出面|实名|这样|"
    "进一步|[作做]出了?|予以|进行了?|发[布表出]?了?|长?文|视频|微博|[发回]帖|通报|公告|情况说明|严正|郑重"
)
_SETTING = (
    "(?:就|针?对)[^,:]{0,16}?(?:此|事|事件|问题|传闻|消息|报道|质疑|争议)|"
    "[对向][^,:]{0,12}?(?:记者|媒体|新闻|财经|[报网社》])|在?接受[^,:]{0,14}?[采专]访时?|"
    "(?:在|通过)[^,:]{0,10}?(?:[会博网特文明告信函件台体号][上中]?|访谈中?)"
)
_BETWEEN = re.compile(
    rf"(?:{_PART}|{_TIME}|{_MANNER}|[在于]|{_SETTING}|(?:相关|有关|一名?|新闻|联合|常务|副|兼)*(?:{_OFFICE}){_HOLDER}?)*"
)
_BEFORE = re.compile(
    rf"(?:^|[ ,:;?!]|{_TIME}|{_OFFICE}|[国省市县]|北京|上海|校友|演员|歌手|主播|网红|当事人|"
    "对此|此[前外后]|同时|不过|[而但]|的是)$",
)
_SHORT_NAME = re.compile(r"[^ ,:;?!()]+\((?:以?下)?简?称[:,]?[“\"]?$")
"""A full name, and the bracket that gives the party's name as short for it."""

_OTHERS = "网友|网民|专家|律师|分析|业内|家属|车主|用户|消费者|原告|受害"
_VERB = (
    rf"(?:{RESPONDS})(?![后前引])(?:[^,:?! ]{{0,28}}?:|(?:(?!{_OTHERS})[^,:?! ]){{0,28}}?(?:称,?|表示,?|说,))"
    rf"|(?:回应|回复),(?!.{{0,4}}(?:{_OTHERS}))|(?:{_SAYS})[,:]"
)
_VERB_AHEAD = re.compile(f"(?=({_VERB}))")
_LONGEST_BETWEEN = 24
# A title may leave out the verb, or the name before it.
_BARE_COLON = re.compile(rf"(?<![^ ,;?!]){_NAME}+:")
_NAME_LEFT_OUT = re.compile(rf"{_NAME}+[被遭疑涉因将要已又再][^:]{{3,40}}[,?! ](?:本人|公司)?回应:")


def speech_in(party: str, sentence: str) -> tuple[int, int] | None:
    """Return where in a sentence a party is named as the speaker, and where its words begin."""
    # Each character is folded alone, so that a place in the folded sentence is one in the written sentence.
    folded = "".join(map(_folded, sentence))
    if party not in folded:
        return None
    folded = folded.replace(party, _NAME * len(party))
    for name in re.finditer(f"{_NAME}+", folded):
        before, after = folded[: name.start()], name.end()
        full_name = _SHORT_NAME.search(before[-60:]) if "称" in before[-4:] else None
        if full_name:
            after = folded.find(")", after) + 1 or after
        if (full_name or _BEFORE.search(before[-8:])) and (end := _end_of_verb(folded, after, party)):
            return name.start() - (len(full_name[0]) if full_name else 0), end
    found = _BARE_COLON.search(folded) or _NAME_LEFT_OUT.match(folded)
    return found.span() if found else None


def _end_of_verb(folded: str, start: int, party: str) -> int | None:
    for verb in _VERB_AHEAD.finditer(folded, start):
        between = folded[start : verb.start()].replace(_NAME * len(party), party)
        if len(between) > _LONGEST_BETWEEN:
            break
        if _BETWEEN.fullmatch(between):
            return verb.end(1)
    return None


@lru_cache(8192)
def _folded(character: str) -> str:
    return fold(character)[:1] or character
