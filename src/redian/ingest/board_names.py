"""Which board a name means, however it is spelt: `baidu`, `BAIDU`, `ｂａｉｄｕ`, 百度 and 百度热搜 are one."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from redian.algorithms.text.folding import fold
from redian.user_files.rules import Rule

_KNOWN = {
    "baidu": ("百度热搜", "百度"),
    "bilibili": ("哔哩哔哩热搜", "哔哩哔哩", "b站"),
    "douyin": ("抖音热点", "抖音"),
    "kuaishou": ("快手热榜", "快手"),
    "thepaper-hot": ("澎湃热榜", "澎湃", "澎湃新闻", "thepaper"),
    "toutiao": ("头条热榜", "头条", "今日头条"),
    "weibo": ("微博热搜", "微博", "新浪微博"),
    "zhihu": ("知乎热榜", "知乎"),
}
"""The well-known boards, each with the name that readers see, and then its site's names."""

_WORDS_FOR_A_BOARD = re.compile(r"(?:实时|热搜|热点|热榜|榜单|榜|hot|search|trending|board|list)+$")


@cache
def _key(name: str) -> str:
    return re.sub(r"[\s_·-]", "", fold(unicodedata.normalize("NFKC", name)).casefold())


def known_board(name: str) -> str | None:
    """Return the well-known board that a name means, if any."""
    site = _WORDS_FOR_A_BOARD.sub("", _key(name))
    return next((board for board, names in _KNOWN.items() if site in (board, *names)), None)


def board_of(name: str, rules: Mapping[str, Rule]) -> tuple[str, str]:
    """Return the one name of a board, and what readers call it. The rules are those of the home's boards."""
    if name not in rules:
        spellings = {_key(rule.site): own for own, rule in rules.items()} | {_key(own): own for own in rules}
        known = known_board(name)
        site = _KNOWN[known][0] if known else name
        found = (spellings[key] for key in map(_key, (name, known or name, site)) if key and key in spellings)
        if not (ruled := next(found, None)):
            return known or " ".join(fold(unicodedata.normalize("NFKC", name)).casefold().split()), site
        name = ruled
    return name, rules[name].site or name
