"""Summaries: two or three of a story's own sentences, which give the happening and its latest turn."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

import pyarrow as pa
import pyarrow.compute as pc

STALE_DAYS = 7
"""An opening that is older than this no longer introduces the news."""

_READ_CHARACTERS = 700
_TRIED = 5
_GOOD_ENOUGH = 0.35
"""The share of a title's pairs of characters with which a sentence is taken at once."""
_SHORTEST, _LONGEST = 12, 200
"""Characters of a sentence."""
_SAME = 0.6
"""A sentence says nothing new if an earlier one has this share of its pairs of characters."""

_SENTENCE = re.compile(r"(?:[^。！？!?\n“”]|“[^“”\n]{0,200}”(?<![。！？!?]”)|[“”])+(?:[。！？!?]+[”’」』）)]?|$)", re.M)
_DATELINE = re.compile(
    r"""^(?:\s|"{2,}|[（(【\[][^）)】\]]{0,40}[）)】\]]  # A label, or a reporter's name in brackets.
    |[^，,。：:]{0,30}?(?:\d日|\d月|本报|快|网|社|报|新闻|客户端|财经|科技|体育|娱乐)\s?(?:[电讯]|消息)(?=[\s（(：:，,—]|\d|据|[近昨今]日)[\s：:，,—]*
    |据[^，,。：:]{2,30}(?:报道|消息)称?[，,：:]
    |[^，,。：:\s]{2,12}\d+月\d+日电(?![视影话力网动子商池信])
    |[^，,。：:\s]{0,12}(?:记者|通讯员|实习生|作者|编辑|文)[\s/／|｜丨]+[^\s，,。]{2,4}(?:\s+[^\s\d，,。]{2,3}(?=\s))*\s
    )+""",
    re.X,
)
_CREDIT = re.compile(r"[（(][^（()）]{0,20}(?:记者|通讯员|来源|供图|摄|编辑)[^（()）]{0,24}[）)]")
_NOT_NEWS = re.compile(
    r"点击|扫码|二维码|关注我们|公众号ID|责任编辑|责编|原标题|来源[：:]|图源|图片来[源自]|资料图|供图|[摄图]。?$|截图|"
    r"版权|转载|免责|本文|小编|浏览器|播放|客户端查看|https?:|www\.|[|｜丨▲△↑↓]|[？?]$|有记者.*问"
)
_DEPENDENT = re.compile(
    r"对此|对[被于]|此[外次前]|也就是说|同时|但|而|不过|然而|因此|随后|其中|另外|他|她|这|该|上述|[”’」』）)，、；]"
)
_PAIR = re.compile(r"(?=(\w\w))")


def lead_sentences(articles: pa.Table) -> list[list[str]]:
    """For each `title` and `text`, an early sentence that tells what the title does, and the one after it."""
    openings = pc.utf8_slice_codeunits(articles["text"], 0, _READ_CHARACTERS)
    return list(map(_lead, articles["title"].to_pylist(), openings.to_pylist()))


def summary(opening: Sequence[str], lead: Sequence[str], latest: Sequence[str]) -> str | None:
    """From the leads of how a story began, of its headline, and of its latest turn. None if all are empty."""
    if opening == lead == latest:
        return "".join(lead) or None
    chosen: list[str] = []
    for sentence in (*opening[:1], *lead[:1], *latest[:1]):
        if _is_new(sentence, chosen):
            chosen.append(sentence)
    for sentence in (*latest[1:], *lead[1:], *opening[1:]):
        if len(chosen) < 2 and _is_new(sentence, chosen):
            chosen.append(sentence)
    return "".join(chosen) or None


def _lead(title: str, text: str) -> list[str]:
    pairs, sentences = _PAIR.findall(title), _sentences(title, text)
    seen: list[str] = []
    merits: list[float] = []
    for sentence in islice(sentences, _TRIED):
        share = sum(pair in sentence for pair in pairs) / max(len(pairs), 1)
        merits.append(share * 0.85 ** len(seen) * (0.4 if _DEPENDENT.match(sentence) else 1))
        seen.append(sentence)
        if merits[-1] >= _GOOD_ENOUGH:
            break
    best = merits.index(max(merits)) if merits else 0
    lead = list(islice(chain(seen[best:], sentences), 2))
    return lead if len(lead) == 2 else seen[-2:]


def _sentences(title: str, text: str) -> Iterator[str]:
    """Whole sentences of news, without datelines and credits."""
    for match in _SENTENCE.finditer(text.removeprefix(title)):
        sentence = _CREDIT.sub("", _DATELINE.sub("", match[0], 1)).strip()
        is_whole = sentence.rstrip("”’」』）)").endswith(("。", "！", "!"))
        if is_whole and _SHORTEST <= len(sentence) <= _LONGEST and not _NOT_NEWS.search(sentence):
            yield sentence


def _is_new(sentence: str, earlier: Sequence[str]) -> bool:
    pairs = _PAIR.findall(sentence)
    return all(sum(pair in other for pair in pairs) < _SAME * len(pairs) for other in earlier)
