"""Which of a file's columns hold the title, the text and the other fields."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from redian.errors import RedianError

REQUIRED = ("text", "published_at")
DETAILS = ("author", "credited_source", "trail", "image_url")
"""Fields that only describe an article. No fault in one of them costs a row or a file."""

# A field's own names, then looser ones that count only where none of those is there.
# 序号 and 编号 are no ids: they start from 1 in every file, so one file's rows would replace another's.
NAMES = {
    "title": ("title 标题 標題", "headline 新闻标题 文章标题 题目"),
    "text": ("text 正文", "content body 内容 內容 新闻内容 文章内容 正文内容 新闻正文 全文"),
    "published_at": (
        "published_at 发布时间 發布時間 發佈時間",
        "published publish_time publish_date pub_time pub_date date time datetime 发布日期 发表时间 日期 时间",
    ),
    "id": ("id", "external_id 文章id 新闻id"),
    "url": ("url 链接 鏈接 連結", "link 网址 原文链接 文章链接 新闻链接"),
    "source": ("source 来源 來源", "site publisher 媒体 网站 新闻来源 文章来源"),
    "channel": ("channel 频道 頻道", "section 栏目"),
    "author": ("author 作者", "authors byline writer 记者 記者"),
    "credited_source": ("credited_source", "original_source 转载来源 轉載來源 原始来源 稿源 稿件来源 转自"),
    "trail": ("trail", "breadcrumb breadcrumbs 导航 当前位置"),
    "image_url": ("image_url", "image top_image cover thumbnail 图片 封面 配图 图片链接"),
}

Chosen = Mapping[str, str]
"""The header that the user named for a field."""


def parse_chosen(options: Iterable[str]) -> Chosen:
    """From options such as `text=摘要`."""
    chosen = {}
    for option in options:
        field, _, header = option.partition("=")
        if field not in NAMES or not header.strip():
            raise RedianError(f"--column {option}: write FIELD=HEADER, where FIELD is one of {', '.join(NAMES)}")
        chosen[field] = header
    return chosen


@dataclass(frozen=True)
class Columns:
    """The fields that are sought in a file."""

    names: Mapping[str, Sequence[str]]
    required: Sequence[str]
    chosen: Chosen | None = None
    """None where the command has no `--column`."""

    def is_header(self, cells: Sequence[object]) -> bool:
        return not self._missing(self._candidates(cells))

    def find(self, header: Sequence[object]) -> dict[str, int]:
        """The position of each field that the header has."""
        found, chosen = self._candidates(header), self.chosen or {}
        if missing := self._missing(found):
            wanted = ", ".join(f"{field} ({chosen[field]!r})" if field in chosen else field for field in missing)
            shown = ", ".join(repr(str(cell)[:30]) for cell in header[:20] if str(cell).strip()) or "nothing"
            raise RedianError(f"no column for {wanted} among {shown}{self._advice('; name one', missing[0])}")
        for field, places in found.items():
            if len(places) > 1 and field not in DETAILS:
                rivals = " and ".join(repr(header[place]) for place in places)
                raise RedianError(f"{rivals} could each be the {field}; rename one{self._advice(', or choose', field)}")
        return {field: places[0] for field, places in found.items()}

    def likeliest_header(self, rows: Iterable[Sequence[object]]) -> Sequence[object]:
        """The row to show in the error when none will do."""
        return max(rows, key=lambda row: (len(self._candidates(row)), sum(map(bool, row))), default=())

    def _candidates(self, header: Sequence[object]) -> dict[str, list[int]]:
        chosen = self.chosen or {}
        keys, taken = [_key(cell) for cell in header], set(map(_key, chosen.values()))
        found = {}
        for field, tiers in self.names.items():
            choices = [{_key(chosen[field])}] if field in chosen else [set(map(_key, t.split())) - taken for t in tiers]
            places = ([place for place, key in enumerate(keys) if key in names] for names in choices)
            if first := next(filter(None, places), None):
                found[field] = first
        return found

    def _missing(self, found: Mapping[str, object]) -> list[str]:
        needed = {*self.required, *(self.chosen or ())}
        return [field for field in self.names if field in needed and field not in found]

    def _advice(self, opening: str, field: str) -> str:
        return "" if self.chosen is None else f"{opening} with --column {field}=HEADER"


def _key(header: object) -> str:
    """`Published At`, `publishedAt` and `published_at` are one name."""
    return re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", str(header)[:200])).casefold()
