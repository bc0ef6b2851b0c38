"""What a title's wording says of its report: whether it tells of a development, and of which step in a story.

Every function takes a title that has been folded, so its marks are half-width and its characters simplified.
The patterns here are not in `include/cues/`, because no stage uses them, and a change there makes every stage stale.
"""

import math
import re
from functools import lru_cache
from itertools import pairwise

from redian.algorithms.cues import cues
from redian.algorithms.linear import Linear

_STEPS = {
    "inquiry": "立案|调查组|联合调查|被查|介入调查|接受.{0,6}调查|启动.{0,4}调查|约谈",
    "findings": "调查(?:结果|报告)|原因(?:公布|查明)|(?:检测|鉴定)结果",
    "arrest": "[刑行]拘|拘[留捕]|[逮被批]捕|落网|抓获|自首",
    "charge": "起诉|公诉|被控|索赔",
    "trial": "开庭|受审|出庭|认罪",
    "verdict": "宣判|获刑|判[处刑决赔了]|被判|裁[定决]|[胜败]诉",
    "appeal": "上诉|二审|再审",
    "execution": "执行死刑",
    "penalty": "处罚|被罚|罚款|问责|处分|禁赛|吊销",
    "leaving office": "辞[职任去]|免职|被免|下台|卸任|停职|开除|解约",
    "taking office": "当选|就[职任]|任命|接任",
    "apology": "[道致]歉",
    "denial": "否认|辟谣|不实|捏造",
    "recall": "召回|下架",
    "opening": "开幕|揭幕|开始(?:谈判|会谈)|(?:谈判|会谈)已?(?:开始|启动)",
    "closing": "闭幕|结束|落幕",
    "arrival": "抵[达京沪]|到达|降落",
    "departure": "启程|离开|返[回美]|回国",
    "agreement": "达成|和解|停火|[建复断]交",
    "signing": "签[署订约字]",
    "halt": "推迟|取消|暂停|中止|终止|叫停|延期|停[产牌运业]",
    "resumption": "恢复|重[启开]|解除|复[产牌工]",
    "approval": "批准|获批|表决通过|聆讯通过|通过.{0,6}(?:法|案|聆讯)",
    "launch": "正式(?:发布|上市)|上线|开源|发射|生效",
    "death": "去世|逝世|病逝|离世",
    "rescue": "获救|扑灭|救出|找到",
    "failure": "破产|倒闭|接管|退市|被关闭",
    "purchase": "收购|出售",
}
_STEP = re.compile(f"(?:{'|'.join(_STEPS.values())})(?!后|前|在即|仪式|计划)")
_NOT_YET = re.compile(
    "(?:呼吁|敦促|要求|希望|欢迎|寻求|接近|有信心|力争|尚未|从未|没有|不会|是否|不排除|如果?被|若|计划|准备|拟|预计|可能|威胁|(?<![大上中少名老小主])将)"
    "[^,;!: ]*"
)
"""The rest of a clause after one of these words tells of what has not happened."""

_PREVIEW = re.compile(
    r"前瞻|倒计时|在即|即将|前夕|看点|有望|或[将于迎]|料将|预告|明[日天晨]|下[周月]|最[快早]|筹备|正?在?(?:考虑|酝酿)"
    r"|(?<![大上中少名老小主])将(?![军领士]).{0,18}(?:举行|召开|开幕|出席|访|发表|发声|前往|赴|开庭|签署|会[见谈晤]|抵|播出|亮相)"
    r"|\d日(?:至|-)\d+日.{0,6}(?:举行|召开)|不排除|或面临|[说称].{0,12}\d日.{0,8}(?:举行|签署|会晤)|下半年.{0,4}计划"
)
_COMMENT = re.compile(
    r"^(?:人民日报|新华社|央视|[^:]{0,4}(?:日报|证券|机构|业内|媒体人))[^:]{0,2}:|是谁|何许人|传奇|一生|生平|回顾|综述|侧记|述评"
    r"|别让|莫让|何去何从|几个|[何啥]|吗|看[好涨空]|目标价|评级|概念股|[涨跌](?:[超逾近停幅]|\d)|盘[前中后初]|[高低]开"
    r"|爆.{0,4}[猛黑]料|放话|打赌|坚称|炒作|释放.{0,8}信号|脱水|[迎引]来?.{0,4}(?:机遇|大考|变局)"
)
_ONLY_WORDS = re.compile(
    "呼吁|敦促|希望|欢迎|认为|警告|支持|坚[决持]|加快|深入|推动|抓紧|必须|不会|聚焦|(?<![名简])称|(?<![小传])说|表示"
)
_DECIDES = re.compile("宣布|决定|官宣")
_OWN_CUES = {
    "is under way or done": re.compile("已|正式|首次|[升增]至"),
    "is an official act": re.compile("通报|印发|出台|[发公]布|宣布|启动|下达|调拨|征求意见|提请|通电?话|[上下]调"),
    "tells of what has not happened": _NOT_YET,
    "is a wish": re.compile("希望|愿|应当?|必须|支持|推动|加快|坚持|持续|引导|继续|欢迎|预计|认为"),
}
_SHARED_CUES = {
    "titles": ("tells of no development", "tells of a deed", "reports words", "names a speaker", "looks ahead"),
    "headlines": ("exclaims", "quotes", "is hearsay", "tells of harm", "has a sum", "tells two things"),
}


def news_value(title: str) -> float:
    """Return the chance that a title tells of a development. It is 0 for a preview, a profile or a comment."""
    if cues("titles")["tells of no development"].search(_news_of(title)) or _COMMENT.search(_news_of(title)):
        return 0
    if cues("titles")["names a digest"].search(title) or is_preview(title):
        return 0
    return 1 / (1 + math.exp(-Linear.bundled("milestone").score(features_of(title))))


def is_labelled_comment(title: str) -> bool:
    """Say whether a title, with its column's label still on, is marked as comment or as an explainer."""
    return any(cues("titles")[cue].search(_news_of(title)) for cue in ("comments", "explains"))


@lru_cache(1024)
def _news_of(title: str) -> str:
    """Return a title's first clause if that takes a step, since a relative's words or a detail often follow it."""
    title = re.sub("(?<=回应|否认|辟谣)(?:网传|传闻)", "", title)  # To answer a rumour is not to spread one.
    first = re.split("[,!; ]", title, maxsplit=1)[0]
    return first if len(first) >= 10 and steps_of(first) else title


def is_preview(title: str) -> bool:
    """Say whether a title only looks ahead. What is announced, or follows a step that was taken, is more than that."""
    found = _PREVIEW.search(title)
    return bool(found and not (_DECIDES.search(before := title[: found.start()]) or steps_of(before)))


@lru_cache(1024)
def steps_of(title: str) -> frozenset[str]:
    """Return the steps that a title tells of, such as an arrest or a verdict."""
    return frozenset(map(_step_named, _STEP.findall(_NOT_YET.sub(" ", title))))


@lru_cache(1024)
def _step_named(words: str) -> str:
    return next(step for step, pattern in _STEPS.items() if re.fullmatch(pattern, words))


def features_of(title: str) -> list[str]:
    """Return a title's cues, characters and pairs of characters, for the model."""
    steps = ["takes a step"] if steps_of(title) else ["is only words"] if _ONLY_WORDS.search(title) else []
    patterns = {cue: cues(file)[cue] for file, own in _SHARED_CUES.items() for cue in own} | _OWN_CUES
    form = re.sub(r"\d+", "0", title)
    runs = dict.fromkeys([*form, *(a + b for a, b in pairwise(f"{form}$"))])
    return [*steps, *(cue for cue, pattern in patterns.items() if pattern.search(title)), *runs]
