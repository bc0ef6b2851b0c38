"""The report's own words, in Chinese and in English."""

from redian.core.choices import Language
from redian.presentation.briefing import words

_WORDS = {
    "title": ("{} 媒体监测报告", "Media report: {}"),
    "period": ("{} 至 {}", "{} to {}"),
    "period before": (" · 上期为 {} 至 {}", ", against {} to {}"),
    "overview": ("概览", "Overview"),
    "lead gravest": ("最需关注的负面消息是“{}”（{}，{}）。", "The gravest news is “{}” ({}, {}). "),
    "denied": ("同一话题中有否认的报道：“{}”（{}）。", "The same story has a denial: “{}” ({}). "),
    "lead nothing": ("本期没有关于“{}”的报道。", "This period has no article about {}."),
    "lead": ("本期关于“{1}”共有 {0}", "This period has {} about {}"),
    "lead no bad news": (
        "。其中正面 {1:,} 篇，没有发现负面报道。",
        ". It has {1:,} positive, and no bad news was found.",
    ),
    "lead before": ("，上期为 {:,} 篇", ", against {:,} in the period before"),
    "lead tones": ("。其中负面 {:,} 篇，正面 {:,} 篇。", ". It has {:,} negative and {:,} positive."),
    "by model": ("【AI 生成】", "[AI-generated] "),
    "lead story": ("最热的话题是“{}”。", " The top story is “{}”."),
    "comma": ("，", ", "),
    "figure": ("指标", "Figure"),
    "this period": ("本期", "This period"),
    "before": ("上期", "Period before"),
    "change": ("环比", "Change"),
    "articles": ("报道量", "Articles"),
    "originals": ("原创", "Originals"),
    "negative": ("负面", "Negative"),
    "neutral": ("中性", "Neutral"),
    "positive": ("正面", "Positive"),
    "stories": ("话题数", "Stories"),
    "outlets": ("媒体数", "Outlets"),
    "passing": ("顺带提及", "In passing"),
    "volume": ("每日报道量", "Volume by day"),
    "volume note": ("柱为本期每日的报道量，按倾向分色。", "The columns are each day's articles, by tone."),
    "volume line": ("折线为上期，从首日起逐日对齐。", " The line is the period before, matched from its first day."),
    "day": ("日期", "Day"),
    "day before": ("上期日期", "Matching day"),
    "top": ("热门话题", "Top stories"),
    "top note": (
        "按热度排序：报道的媒体越多，热度越高。",
        "Ranked by heat, which grows with the number of outlets that carry a story.",
    ),
    "rank": ("#", "#"),
    "story": ("话题", "Story"),
    "summary": ("摘要", "Summary"),
    "since": ("始于", "From"),
    "bad news": ("负面报道", "Negative coverage"),
    "gravest": ("重点负面", "Gravest news"),
    "gravest note": (
        "每个话题列一次，先按严重程度、再按报道的媒体数排序。",
        "Each story once, by its severity and then by the number of outlets that carried the bad news.",
    ),
    "severity": ("程度", "Severity"),
    "concern": ("类别", "Concern"),
    "of concern": ("{} {:,} 篇", "{} {:,}"),
    "bad news note": ("{}。转载已合并。", "Articles by concern: {}. Reprints are folded in."),
    "evidence note": ("所引的是正文中最能体现倾向的一句。", " A quotation is the sentence that best shows the tone."),
    "rivals": ("竞品热门话题", "Top stories of rivals"),
    "rivals note": (
        "每家最多列 {} 个，按热度排序。负面指对该竞品的倾向。",
        "Up to {} of each, by heat. Negative is the tone toward that rival.",
    ),
    "outlet": ("媒体", "Outlet"),
    "headline": ("标题", "Title"),
    "evidence": ("依据", "Evidence"),
    "copies": ("篇数", "Copies"),
    "voice": ("声量份额", "Share of voice"),
    "voice note": ("各方的报道量在合计中所占的比例。", "Each one's share of the articles about any of them, added up."),
    "subject": ("对象", "Subject"),
    "share": ("份额", "Share"),
    "share before": ("上期份额", "Share before"),
    "classes": ("媒体类型", "Outlets by class"),
    "class": ("类型", "Class"),
    "media": ("媒体分布", "Outlets"),
    "media note": ("按报道量排序。", "By their number of articles."),
    "person": ("相关人物", "People"),
    "organisation": ("相关机构", "Organisations"),
    "names note": (
        "出现在这些报道的标题或开头。负面指报道对“{}”的倾向。",
        "Named in these articles' titles or openings. Negative is the article's tone toward {}.",
    ),
    "name": ("名称", "Name"),
    "all": ("全部报道", "All articles"),
    "all note": ("本期的每一篇报道，含转载。", "Every article of the period, reprints included."),
    "tone": ("倾向", "Tone"),
    "move": ("中性（股价日常波动）", "Neutral (share move)"),
    "shortened": ("共 {1:,} 项，此处列出 {0:,} 项。", " {:,} of {:,} are listed."),
    "lacks days": (
        "本期 {1} 天中有 {0} 天没有数据。",
        "There is no data for {} of this period's {} days.",
    ),
    "before lacks days": (
        "上期 {1} 天中有 {0} 天没有数据。",
        "There is no data for {} of the {} days of the period before.",
    ),
    "lacks source": (
        "本期 {2} 天中有 {1} 天缺少来源 {0} 的文章，数字可能偏低。",
        "Articles from {} are absent on {} of this period's {} days, so figures may be low.",
    ),
    "before lacks source": (
        "上期 {2} 天中有 {1} 天缺少来源 {0} 的文章。",
        "Articles from {} are absent on {} of the {} days of the period before.",
    ),
    "no change": ("两期数据不可比，因此不与上期比较。", "The two periods are not alike, so they are not compared."),
    "still open": (
        "本期尚未结束或尚未抓全，数字仍可能变化。",
        "This period is partial, so its figures may still change.",
    ),
    "method": ("说明", "Method"),
    "method moves": (
        "股价的日常涨跌与声誉无关：计入报道量，但不算正面或负面，也不列为热门话题。",
        "An everyday rise or fall of a share price is no matter of reputation. It counts as an article, but as neither "
        "good nor bad news, and makes no top story.",
    ),
    "method severity": ("负面消息分为轻微、较重、严重三级。", "Bad news is slight, notable or grave."),
    "method about": (
        "报道量只计以监测对象为主题的文章，含转载。行情列表等顺带提及不计在内。",
        "Only articles that are about the subject are counted, reprints included. A mention in passing, "
        "as in a list of share prices, is not.",
    ),
    "method tone": (
        "主题、倾向、类别、程度和名称由模型判断，可能有误，请以原文为准。",
        "A model judges what an article is about, its tone, concern, severity and names. It can be wrong, so check "
        "the original.",
    ),
    "method basis": ("本期共监测 {}，来自 {}。", "This period's news is {}, from {}."),
}


def say(language: Language, key: str, *values: object) -> str:
    """Return the words for `key`, filled with `values`."""
    return _WORDS[key][language == "en"].format(*values)


def counted(language: Language, noun: str, count: int) -> str:
    """Return a number of articles or of sources, as a briefing words it."""
    return words.say(language, noun, count)
