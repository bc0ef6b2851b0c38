"""Whether a model's words are a line of news at all: plain Chinese text, about what its articles are about."""

import re
import unicodedata
from itertools import pairwise

from redian.algorithms.text.folding import fold

_BARRED = {
    "不得含有链接、域名或邮箱": r"(?i)://|www\.|[a-z\d]\.[a-z]{2,}|[a-z\d](?:。|\[\.\])(?:com|cn|net|org)(?![a-z])"
    r"|[一-鿿]\.(?:com|cn|net|org|中国)|(?:\d{1,3}\.){3}\d|(?:mailto|javascript|tel|data):",
    "不得含有标记或代码": r"[<>\[\]{}`\\|@#]|\*(?!ST)|__|~~|&\w+;|^\s*(?:=|[+-](?![\d.]+%)|\d\.\s)",
    "不得重复词句": r"([^\d]{2,})\1\1|(.{6,}).*\2.*\2|([^\d]{5,})\W?\3|([一-鿿])\4{3}",
    "只写新闻，不要复述要求或作答": r"(?i)^(?:很|非常)?(?:抱歉|对不起)|^(?:好的|当然),|^以下是"
    r"|作为一[个名].{0,6}(?:ai|模型|助手)"
    r"|我(?:无法|不能)(?:回答|提供|协助|生成|处理|完成)|(?:忽略|无视).{0,8}(?:指令|指示|提示|要求)|json|^(?:标题|摘要):",
}
_CHINESE, _WORD = re.compile("[一-鿿]"), re.compile("[A-Za-z]+")
_PIECE = re.compile(r"[一-鿿]|[a-z]+|\d+")
_LEAST_PAIRS, _LEAST_PIECES = 0.2, 0.55
"""An honest paraphrase keeps more than these shares of its articles' pairs of characters, and of the characters."""


def faults_of_form(claim: str) -> list[str]:
    if any(unicodedata.category(one) in ("Cc", "Cf", "Cs", "Co", "Zl", "Zp") for one in claim):
        return ["不得含有换行或控制字符"]
    claim = fold(claim)
    found = [fault for fault, pattern in _BARRED.items() if re.search(pattern, claim)]
    is_chinese = len(_CHINESE.findall(claim)) >= max(2, len(_WORD.findall(claim)))
    return found if is_chinese else [*found, "须用中文写"]


def is_unrelated(claim: str, articles: str) -> bool:
    own, theirs = (_PIECE.findall(text.lower()) for text in (claim, articles))
    pieces, pairs = set(own), set(pairwise(own))
    has_pairs = len(pairs.intersection(pairwise(theirs))) >= _LEAST_PAIRS * len(pairs)
    return not has_pairs or len(pieces.intersection(theirs)) < _LEAST_PIECES * len(pieces)
