"""The words of a story's report, in Chinese and in English."""

from redian.core.choices import Language
from redian.reads.reader import Row

_WORDS = {
    "period": ("话题报告 · {} 至 {}", "Story report · {} to {}"),
    "rising": ("升温", "Rising"),
    "lasting": ("持续", "Lasting"),
    "fading": ("降温", "Fading"),
    "over": ("已平息", "Over"),
    "share on": ("{}：{} 占当日新闻的 {:.2%}", "{0}: {2:.2%} of the news on {1}"),
    "share before": ("，此前为 {:.2%}", ", against {:.2%} before"),
    "quiet": ("{0}：截至 {1}，已有 {2} 天没有报道", "{0}: no article for {2} days, up to {1}"),
    "peak": ("。峰值为 {0} 的 {1:.2%}。", ". Its peak was {1:.2%}, on {0}."),
    "left out": ("有 {} 天数据不全，未计入。", " Incomplete days left out: {}."),
    "columns": ("柱为每日的报道量。", " The columns are each day's articles."),
    "overview": ("概览", "Overview"),
    "figure": ("指标", "Figure"),
    "count": ("数值", "Value"),
    "articles": ("报道量", "Articles"),
    "originals": ("原创", "Originals"),
    "outlets": ("媒体数", "Outlets"),
    "time": ("时间", "Time"),
    "first time": ("首次报道", "Joined"),
    "outlet": ("媒体", "Outlet"),
    "first outlet": ("最早的媒体", "First outlet"),
    "class": ("类别", "Class"),
    "article": ("报道", "Article"),
    "new": ("{} 以来的新情况", "New since {}"),
    "new note": ("新增报道 {:,} 篇，来自 {:,} 家媒体。", "Articles since then: {:,}. Outlets: {:,}."),
    "nothing new": ("其中没有新的进展。", " None tells of a new development."),
    "milestones": ("主要进展", "Milestones"),
    "milestones note": ("每项进展取一篇报道，按时间排列。", "One article for each development, in time order."),
    "no milestones": ("没有标题报道了新的进展。", "No title tells of a development."),
    "no responses": (
        "在所读的报道中没有找到当事方的回应，但这不能证明其没有回应。",
        "No response was found in the articles that were read, which does not prove that there was none.",
    ),
    "between names": ("、", ", "),
    "responses": ("各方回应", "Responses"),
    "responses note": ("当事各方的表态，摘自报道原文。", "What each main party said, as an article reports it."),
    "silent": ("未找到以下各方的表态：{}。", " No words were found of {}."),
    "party": ("当事方", "Party"),
    "course": ("走势", "Course"),
    "day": ("日期", "Day"),
    "classes": ("各类媒体的跟进", "Classes of outlet"),
    "order": ("传播顺序", "Who carried it"),
    "order note": ("按首次报道的先后排列。", "In the order of their first articles."),
    "only first": ("共 {:,} 家，列出最早的 {} 家。", " Of {:,} outlets, these are the first {}."),
    "hidden": ("这个话题已被编辑从排行中隐藏。", "An editor has hidden this story from the rankings."),
    "method title": ("说明", "Method"),
    "method": (
        "进展与回应由程序根据标题和正文选出，引用前请核对原文。走势依据话题占当日全部新闻的比例。"
        "时间为 {} 时区；只有日期的报道排在当日最后。传播顺序只涵盖已收录的媒体。",
        "A program chose the milestones and the responses from titles and texts, so check the link before you quote. "
        "The course goes by the story's share of each day's news. Times are in {}, and an article with only a date "
        "comes last in its day. The order covers only the outlets that were collected.",
    ),
}


def say(language: Language, key: str, *values: object) -> str:
    return _WORDS[key][language != "zh"].format(*values)


def course_in_words(course: Row, language: Language) -> str:
    """Word a story's course, with the figures behind it."""
    state = say(language, course["state"])
    if course["state"] == "over":
        words = say(language, "quiet", state, course["day"], course["quiet_days"])
    else:
        words = say(language, "share on", state, course["day"], course["share"])
        words += "" if course["share_before"] is None else say(language, "share before", course["share_before"])
    words += say(language, "peak", course["peak_day"], course["peak_share"])
    return words + (say(language, "left out", course["days_left_out"]) if course["days_left_out"] else "")
