"""A briefing's own words, in Chinese and in English."""

from redian.core.choices import Language
from redian.presentation.labels import BY_MODEL

_WORDS = {
    "daily": ("热点日报", "Daily briefing"),
    "weekly": ("热点周报", "Weekly briefing"),
    "by model": BY_MODEL,
    "has model words": ("本消息含 AI 生成的标题或摘要。", "This message has AI-generated headlines or summaries."),
    "alert": ("关注提醒", "Alert"),
    "breaking": ("突发", "Breaking"),
    "breaking overview": (
        "过去 {} 小时内，{}的传播远超平时。",
        "Spreading far more than usual in the last {} hours: {}.",
    ),
    "board alert": ("热搜提醒", "On the boards"),
    "on board": ("{}第 {}", "No. {1} on {0}"),
    "entry": ("“{}”（{}）", "“{}” ({})"),
    "between entries": ("；", "; "),
    "unreported": ("已上榜、尚无报道：{}。", " On the boards, with no story yet: {}."),
    "failure": ("redian 运行故障", "redian needs attention"),
    "test": ("redian 测试消息", "redian test message"),
    "continued": ("（续）", " (continued)"),
    "is a test": ("订阅 {} 的消息会发到这里。", "The subscription {} will arrive here."),
    "overview": ("共 {}，以下是最热的 {}。", "From {}, the hottest {}."),
    "watched overview": ("{}报道 {}，占全部新闻的 {:.1%}，涉及 {}。", "{} on {}, or {:.1%} of all news, in {}."),
    "in passing": ("另有 {}只是顺带提及。", " Not counted: {} with only a mention in passing."),
    "negative alert": ("负面提醒", "Negative news"),
    "list surges": ("{} 的报道量远高于平日。", " Coverage on {} was far above the usual."),
    "alert overview": ("{}新出现或报道激增。", "New or surging: {}."),
    "more to come": ("另有 {}将在下一条提醒中发送。", " The next alert will have {} more."),
    "nothing": ("本期没有热点。", "There are no hot topics in this period."),
    "nothing watched": ("本期没有文章报道 {}。", "No article in this period is about {}."),
    "is partial": (
        "本期尚未结束或尚未抓全，排名仍可能变化。",
        "This period is partial, so its ranking may still change.",
    ),
    "distrust": ("此排名不可信：{} {}。", "Distrust this ranking: on {}, {}."),
    "sources failed": ("多数来源抓取失败", "most sources failed"),
    "sources absent": ("缺少常有的来源", "usual sources are absent"),
    "absent on day": ("缺少来源 {} 的文章，报道可能不全。", "Articles from {} are absent, so news may be missing."),
    "absent on days": (
        "{2} 天中有 {1} 天缺少来源 {0} 的文章，报道可能不全。",
        "Articles from {} are absent on {} of {} days, so news may be missing.",
    ),
    "check failed": ("数据检查未通过", "a data check failed"),
    "lacks sources": (
        "以下来源抓取失败，报道可能不全：{}。",
        "News may be missing from these sources, which failed: {}.",
    ),
    "lacks days": ("本期缺少 {} 的文章，报道可能不全。", "There are no articles of {}, so news may be missing."),
    "bad day": ("{} 的数据不可信：{}。", "The data of {} cannot be trusted: {}."),
    "failed sources": ("{} 抓取失败的来源：{}", "Sources that failed for {}: {}"),
    "sections overview": ("共 {}，以下是其中的 {}。", "From {}, {}."),
    "empty sections": ("以下栏目本期没有内容：{}。", " Nothing in this period for: {}."),
    "draft waits": ("待审：{}", "To approve: {}"),
    "draft still waits": ("仍未审批：{}", "Still to approve: {}"),
    "draft overview": ("订阅 {} 的草稿正在等待审批。", "The draft of {} waits for approval."),
    "draft lines": ("共 {}，其中 {} 个建议细看。", " It has {}, with {} marked for a look."),
    "goes anyway": ("如无人审批，将在 {} 照常发送。", " If no one approves it, it goes as it is at {}."),
    "goes only approved": ("未经审批不会发送。", " It is not sent until it is approved."),
    "draft command": ("查看草稿：redian approve {} --show", " To read it, run: redian approve {} --show"),
    "draft lapsed": ("{} 的草稿无人审批，已作废。", "No one approved the draft of {}, so it will not be sent."),
    "approval void": (
        "已批准的草稿已作废（如含有已下架的文章），请重新审批。",
        "The approved draft no longer stands, as after a takedown. Please approve this one.",
    ),
    "reviewers test": ("订阅 {} 的待审提醒会发到这里。", "Notices of the drafts of {} will arrive here."),
    "new": ("★ 新话题", "★ new"),
    "rising": ("▲ 上升", "▲ rising"),
    "continuing": ("● 持续", "● continuing"),
    "fading": ("▼ 回落", "▼ fading"),
    "surging": ("▲ 激增", "▲ surging"),
    "first": ("首发 {}，{}", "first in {}, {}"),
    "since": ("始于 {}", "since {}"),
    "first in period": ("本期首发 {}，{}", "first this period in {}, {}"),
    "neutral evidence": ("提及：{}", "Mention: {}"),
    "positive evidence": ("提及：{}", "Mention: {}"),
    "negative evidence": ("负面依据：{}", "Negative: {}"),
    "negative count": ("{:,} 篇负面", "{:,} negative"),
    "article": ("{:,} 篇文章", "{:,} article|{:,} articles"),
    "original": ("{:,} 篇原创", "{:,} original|{:,} originals"),
    "source": ("{:,} 个来源", "{:,} source|{:,} sources"),
    "story": ("{:,} 个话题", "{:,} story|{:,} stories"),
}


def say(language: Language, key: str, *values: object) -> str:
    """Return the words for `key`, filled with `values`. Those with a bar have a singular and then a plural."""
    forms = _WORDS[key][language == "en"].split("|")
    return forms[0 if values == (1,) else -1].format(*values)
