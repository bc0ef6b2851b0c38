"""Cutting the opening of an article into whole sentences of news, without datelines, credits or captions.

The patterns here describe forms that Chinese outlets share. What only one outlet does is learnt by `furniture.py`.
"""

import re
from collections.abc import Iterator, Sequence

from redian.algorithms.cues import pattern_of
from redian.algorithms.lines.titles import with_curled_quotes
from redian.algorithms.text.emoticons import without_emoticons
from redian.algorithms.text.hashtags import without_hashtags

READ_CHARACTERS = 900
"""News says what happened first, so only this much of a text is read."""
MOST_SENTENCES = 6
OPENING_CHARACTERS = 160
GAP = ""
"""Stands in a list of sentences where something was left out, so the next sentence does not follow the last."""

_SHORTEST = 10
_ENDS = "。！？!?"
_CLOSES = {"“": "”", "「": "」", "『": "』", "《": "》", "（": "）", "(": ")"}
_MARKS = re.compile("[。！？!?“”「」『』《》（）()]")
_PAIRED = re.compile('["“”「」《》（）()]')
_INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\ufeff"
_EMPTY_QUOTES = re.compile('""+')
_WRAPPED_WIDTHS = range(16, 81)

_PICTURE = (
    r"(?:(?<![主双三四单拍])[摄攝](?![像氏入取制])|(?<![上下如见附组地意企试力蓝版])[图圖](?![书書])|示意图|照片|社发)"
)
"""A word for a picture, or for taking one."""
_CREDIT = re.compile(rf"[^。，！？]{{0,30}}{_PICTURE}[^。，！？]{{0,16}}")
"""A picture's credit, however it is worded: a few words about a picture that are no sentence."""
_CAPTION = re.compile(
    r"""^(?:
        # A picture's credit ends its caption, or a line that stands in for the picture.
        .{0,150}?(?:[\s/／\w][摄攝](?:影报道)?|供图|[/／]图)[）)]?(?:\s|$)
        |.{0,150}?(?:(?<![上下如见])[图圖][：:/／]|图源|[图圖][片像][来來][源自]|资料(?:图片?|照片)|图为|圖為).{0,80}$
        # Some sites run the caption, its credit in brackets and the article together.
        |[^。]{6,120}。\s+[（(][^（()）]{2,20}[）)](?=\w)
        |.{0,150}?\w[/／][摄攝]影?
        # Whatever else names a picture after the last full stop, or in brackets just before it, is a credit too.
        |.{0,120}。\s*CREDIT$
        |[^。]{0,120}(?:[（(][^（()）]{0,30}PICTURE[^（()）]{0,12}[）)]|\s[摄攝]|(?:示意|效果)图)。$
    )""".replace("CREDIT", _CREDIT.pattern).replace("PICTURE", _PICTURE),
    re.VERBOSE,
)
_PHOTOGRAPHER = re.compile(r"[（(]?(?:[\w\s]{2,20}[\s/／][摄攝]影?|[摄攝]影?[\s:：/／|｜][\w\s]{2,16})[）)]?")
_SHORT_SENTENCE = re.compile(r"[^。，]{0,12}，?[^。，]{4,36}。")
_CREDIT_AFTER_STOP = re.compile(r"。\s+[（(]")
_DATELINE = re.compile(f"(?:{pattern_of('openings', 'comes before a sentence')})+")
_OUTLET = re.compile(rf"([^\W\d]{{3,8}})\s?(?:{pattern_of('openings', 'dates a dispatch')})")
_HOW_IT_WAS_LEARNT = re.compile(
    r"(?:^|(?<=[，,]))[^，,。：:“”]{0,44}(?:获悉|獲悉|获知|了解到|注意到)[，,：:]|(?:^|(?<=[，,]))据[^，,。]{0,10}了解[，,]"
)
_NEEDLESS_CREDIT = re.compile(
    r"([据據][^，,。]{0,16}[，,])(?=\1)"
    r"|[据據](?:[报報][道導]|悉)[，,](?=[据據][^，,。]{0,16}(?:[报報][道導]|消息|悉)[，,])"
    r"|(?<=[报報][道導][，,]|消息[，,])[据據](?:[报報][道導]|悉)[，,]"
)
"""An attribution that is given twice, or one that names no one and stands beside another."""
_ASIDE = re.compile(
    r"""\s?[（(](?:
        [^（()）]{0,20}(?:记者|通讯员|来源|供图|编辑|[\s\w]注[：:]|[摄攝](?=[）)]))[^（()）]{0,80}
        |[上下左右如]?[图圖][左右中]?\w?|[左右][一二三]?
        |(?:NYSE|NASDAQ|Nasdaq)[:：][^（()）]{1,20}
        |(?:\d{4,6}|[A-Z]{1,5})\.(?:SH|SZ|BJ|HK|US|[NO])\s?|\d{6}  # A share's code.
    )[）)]""",
    re.VERBOSE,
)
# Python searches many times faster if each alternative of a pattern starts with a plain character, so these are three.
_NOT_NEWS = re.compile(
    r"点击|扫码|二维码|关注我们|公众号ID|责任编辑|责编|原标题|来源[：:]|图源|图片来[源自]|资料图|供图|图为|截图|"
    r"版权所有|转载|免责声明|本文|小编|浏览器不|播放器|客户端查看|大家好|订阅后|记者 \w{2,3} |有记者.*问|获悉|"
    r"_\d+_|https?:|www\.|\||｜|丨|▲|△|↑|↓|＊|＿|【|】|如下.{0,12}$|以下是.{0,12}$"
)
_INNER_DATELINE = re.compile(pattern_of("openings", "ends a dateline"))
_FRAGMENT = re.compile(r"[，,、；;：:。）)”]|[^，,答]{0,14}记者(?:[^，,答]{0,60}提问|问[，,：:])|[二三四五六]是")
"""The start of a broken sentence, of a bare question, or of part of a list."""
_LEANS_ON_EARLIER = re.compile(
    r"""^(?:
        [但而并且或也还又更再即则故]|不[过仅]|然而|因[此为而]|所以|于是|随[后即]|其[中次后间余他它实]|另[外一据有]?|同[时日期样]|
        与此|对[此于被]|为此|由此|至此|据此|除[此了]|一[方是]|首先|最[后终]|总[之体]|综上|例如|比如|届时|当时|
        在?此?之[后前]|记者[：:]|当[天日晚]|接[着下]|事实上|实际上|换[言句]|具体|值得|可见|[两双各]方|两[人国者]|对方|前者|后者|
        (?:公司|报道|报告|文章|声明|通报|公告|消息|会议|通知|意见|方案|发布会|数据|分析|研究|法院)[上中还]?
            (?:称|指出|表示|认为|强调|提[出到]|要求|明确|介绍|[将拟已在的目])
    )
    |^[^，,]{0,2}(?:[，,]|^)[^，,]{0,10}?(?:(?<![其吉])[他她它]|(?<!应)[该該]|[这這]|此[次前外后举番轮]|本[次轮])
    |.*?(?:[上前]述|同一天)
    |[^\d今昨周]*?当[天晚]  # No day has been named that this could be.
    |^[^，,]{0,16}[，,](?:[他她它该这]|其(?![他中实余])|双方)
    |^[^，,]{0,12}(?:还|也|则|同时|进一步|补充)(?:表示|称|说|指出|提到|透露|强调|宣布)
    """,
    re.VERBOSE,
)


def clean_sentences(title: str, text: str, source: str = "") -> list[str]:
    """Return the first few sentences of news, in order, with a `GAP` wherever something between two was left out."""
    found: list[str] = []
    count = 0
    # An outlet that names itself after its dateline is speaking to its readers, unless the news is about the outlet.
    named = _OUTLET.match(text)
    outlet = named[1] if named else source if len(source) > 2 and not source.isascii() else ""
    outlet = "" if outlet in title else outlet
    for paragraph in _paragraphs(title, text[:READ_CHARACTERS]):
        for written in _split(paragraph):
            sentence = _cleaned(written)
            if not _is_news(sentence) or (outlet and outlet in sentence):
                if found and found[-1] != GAP:
                    found.append(GAP)
            elif sentence not in found:
                found.append(sentence)
                count += 1
                if count == MOST_SENTENCES:
                    return found
    return found


def stands_alone(sentence: str) -> bool:
    """Say whether a sentence can be understood, and rightly, without the one before it."""
    return not _LEANS_ON_EARLIER.match(sentence)


def _paragraphs(title: str, text: str) -> Iterator[str]:
    text = _EMPTY_QUOTES.sub("", without_hashtags(without_emoticons(text)))
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    lines = [line for line in map(str.strip, text.splitlines()) if line and line != title]
    uncaptioned = {line: _after_caption(line) for line in lines}
    for line in _unwrapped(_without_captions(lines, uncaptioned)):
        # A title that runs straight into the text is cut off. One that begins its first sentence is part of it.
        rest = line.removeprefix(title)
        paragraph = rest if rest[:1].isspace() and len(title) >= _SHORTEST else line
        yield with_curled_quotes(uncaptioned.get(paragraph) or _after_caption(paragraph))


def _after_caption(paragraph: str) -> str:
    # Every caption has one of these, and looking for them is many times as quick as trying its pattern.
    names_picture = _says_shot(paragraph) or "图" in paragraph or "圖" in paragraph
    may_be_caption = names_picture or "照片" in paragraph or "社发" in paragraph or _CREDIT_AFTER_STOP.search(paragraph)
    caption = may_be_caption and _CAPTION.match(paragraph)
    return paragraph[caption.end() :] if caption else paragraph


def _says_shot(line: str) -> bool:
    return "摄" in line or "攝" in line


def _without_captions(lines: list[str], uncaptioned: dict[str, str]) -> list[str]:
    """Drop the lines that only describe a picture. They end in no full stop, so they would pass for broken lines."""
    kept: list[str] = []
    for line in lines:
        if not (_says_shot(line) and _PHOTOGRAPHER.fullmatch(line)):
            kept += [line] if uncaptioned[line] else []
        elif kept and _SHORT_SENTENCE.fullmatch(kept[-1]) and not _DATELINE.match(kept[-1]):
            kept.pop()  # The credit has a line of its own, under its caption.
    return kept


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines of a text that was broken at a fixed width, as in a PDF or a mail."""
    width = max(map(len, lines), default=0)
    if width not in _WRAPPED_WIDTHS:
        return lines
    is_broken = [len(line) >= 0.85 * width and line[-1] not in f"{_ENDS}”" for line in lines]
    joined = "".join(line if broken else f"{line}\n" for line, broken in zip(lines, is_broken, strict=True))
    return joined.splitlines()


def _split(paragraph: str) -> Iterator[str]:
    """Cut at each full stop that is outside quotation marks, brackets and the title of a work."""
    start = 0
    awaited: list[str] = []
    for mark in _MARKS.finditer(paragraph):
        sign, end = mark[0], mark.end()
        if sign in _CLOSES:
            awaited.append(_CLOSES[sign])
            continue
        if awaited and (sign == awaited[-1] or {sign, awaited[-1]} == {")", "）"}):
            awaited.pop()
        # A quotation ends the sentence that introduced it. One that opens a sentence is followed by its speaker.
        ends_quotation = sign in "”」" and paragraph[end - 2] == "。" and paragraph[start] not in _CLOSES
        if not awaited and (sign in _ENDS or ends_quotation):
            yield paragraph[start:end]
            start = end
    if start < len(paragraph):
        yield paragraph[start:]


def _cleaned(sentence: str) -> str:
    sentence = _without_dateline(_with_one_credit(sentence))
    # Looking for a word first is many times quicker than trying these patterns at every place.
    if "（" in sentence or "(" in sentence:
        sentence = _ASIDE.sub("", sentence)
    if "悉" in sentence or "获知" in sentence or "了解" in sentence or "注意到" in sentence:
        sentence = _without_dateline(_HOW_IT_WAS_LEARNT.sub("", sentence))
    return " ".join(sentence.split())


def _with_one_credit(sentence: str) -> str:
    """Leave out the attributions that add nothing, which pile up as outlets copy each other."""
    if sentence.count("据") + sentence.count("據") < 2:
        return sentence
    found = 1
    while found:  # One goes at a time, so that two do not each give way to the other.
        sentence, found = _NEEDLESS_CREDIT.subn("", sentence, count=1)
    return sentence


def _without_dateline(sentence: str) -> str:
    return sentence[dateline.end() :] if (dateline := _DATELINE.match(sentence)) else sentence


def _is_news(sentence: str) -> bool:
    is_whole = len(sentence) >= _SHORTEST and sentence.rstrip("”」").endswith(("。", "！", "!"))
    if not is_whole or not has_paired_marks(sentence):
        return False
    return not (_NOT_NEWS.search(sentence) or _INNER_DATELINE.search(sentence) or _FRAGMENT.match(sentence))


def has_paired_marks(sentence: str) -> bool:
    return not _PAIRED.search(sentence) or (
        '"' not in sentence
        and list(map(sentence.count, "“「《")) == list(map(sentence.count, "”」》"))
        and (sentence.count("（") + sentence.count("(") == sentence.count("）") + sentence.count(")"))
    )


def opening_of(sentences: Sequence[str]) -> str:
    """Return the start of the news as one text, which is what articles are compared by."""
    return "".join(sentences[:3])[:OPENING_CHARACTERS]
