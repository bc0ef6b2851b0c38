"""Which of a file's columns hold the title, the text and the other fields."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from redian.errors import RedianError

REQUIRED = ("text", "published_at")
DETAILS = ("author", "credited_source", "trail", "image_url")
"""Fields that only describe an article. No fault in one of them costs a row or a file."""

SPLIT_TIME = ("day", "time_of_day")
"""Fields that complete `published_at` where a file gives the day and the time of day in two columns."""
UNREAD = "unread "
"""The prefix for the header of a column that no field takes. It is looked at only to suggest a source or a URL."""

_DAY_NAMES = "date day publish_date published_date pub_date 日期 发布日期 发表日期 發布日期 發佈日期"
_OUTLET_NAMES = (
    "source_name outlet media media_name site_name website newspaper publication feed feed_name feed_title account "
    "account_name 公众号 公众号名称 公众号名 公眾號 媒体名称 媒體 媒體名稱 来源媒体 来源网站 来源名称 信息来源 "
    "网站名称 站点 站点名称 报纸 报纸名称 报刊 发布机构 发布媒体 发布者 账号 账号名称 博主 博主昵称 用户昵称 "
    "screen_name"
)

# A field's own names, then looser ones that count only where none of those is there.
# 序号 and 编号 are no ids: they only number a file's rows.
NAMES = {
    "title": ("title 标题 標題", "headline 新闻标题 文章标题 题目"),
    "text": ("text 正文", "content body 内容 內容 新闻内容 文章内容 正文内容 新闻正文 全文"),
    "published_at": (
        "published_at 发布时间 發布時間 發佈時間",
        "published publish_time publish_date pub_time pub_date date time datetime "
        "发布日期 发表时间 日期 时间 发表日期 發布日期 發佈日期 時間",
        "created_at create_time created post_time timestamp 发文时间 发布于",
    ),
    "day": (),
    "time_of_day": (),
    "id": ("id", "external_id 文章id 新闻id"),
    "url": ("url 链接 鏈接 連結", "link 网址 原文链接 文章链接 新闻链接"),
    "source": ("source 来源 來源", "site publisher 媒体 网站 新闻来源 文章来源", _OUTLET_NAMES),
    "channel": ("channel 频道 頻道", "section 栏目"),
    "author": ("author 作者", "authors byline writer 记者 記者"),
    "credited_source": ("credited_source", "original_source 转载来源 轉載來源 原始来源 稿源 稿件来源 转自"),
    "trail": ("trail", "breadcrumb breadcrumbs 导航 当前位置"),
    "image_url": ("image_url", "image top_image cover thumbnail 图片 封面 配图 图片链接"),
}

_GUESSES = 2
"""The third tier of names. Of several such columns for the source, the first is taken."""

Chosen = Mapping[str, str]
"""The header that the user named for a field."""


def parse_chosen(options: Iterable[str], fields: Iterable[str] = NAMES) -> Chosen:
    """Read options such as `text=摘要` into the header that each field is to take."""
    chosen: dict[str, str] = {}
    for option in options:
        field, _, header = option.partition("=")
        if field not in fields or not header.strip():
            raise RedianError(f"--column {option}: write FIELD=HEADER, where FIELD is one of {', '.join(fields)}")
        if chosen.setdefault(field, header) != header:
            raise RedianError(f"--column {option}: {field} can have only one column, and has {chosen[field]}")
    return chosen


def column_options(field: str, headers: Sequence[str]) -> str:
    """Write the options that would give a field each of the first few headers, ready to be pasted into a shell."""
    return " or ".join(f"--column {field}={one if one.isalnum() else shlex.quote(one)}" for one in headers[:5])


@dataclass(frozen=True)
class Columns:
    """The fields that are sought in a file."""

    names: Mapping[str, Sequence[str]]
    required: Sequence[str]
    chosen: Chosen | None = None
    """The headers that the user named, or None where the command has no `--column`."""

    def is_header(self, cells: Sequence[object]) -> bool:
        return not self._missing(self._candidates(cells))

    def find(self, header: Sequence[object]) -> dict[str, int]:
        """Return the position of each field in a header. A missing or ambiguous field is an error."""
        found, chosen = self._candidates(header), self.chosen or {}
        if missing := self._missing(found):
            wanted = ", ".join(f"{field} ({chosen[field]!r})" if field in chosen else field for field in missing)
            shown = ", ".join(repr(str(cell)[:30]) for cell in header[:20] if str(cell).strip()) or "nothing"
            raise RedianError(f"no column for {wanted} among {shown}{self._advice('; name one', missing[0])}")
        if "published_at" in found and "published_at" not in chosen:
            found = _with_split_time(header, found)
        for field, places in found.items():
            if len(places) > 1 and field not in DETAILS:
                rivals = " and ".join(repr(header[place]) for place in places)
                raise RedianError(f"{rivals} could each be the {field}; rename one{self._advice(', or choose', field)}")
        columns = {field: places[0] for field, places in found.items()}
        if any(field in self.names and field not in columns for field in ("source", "url")):
            unread = (place for place in range(min(len(header), 50)) if place not in columns.values())
            columns |= {f"{UNREAD}{header[place]}": place for place in unread if str(header[place]).strip()}
        return columns

    def likeliest_header(self, rows: Iterable[Sequence[object]]) -> Sequence[object]:
        """Return the row that is the header, or that an error should show as the header if none will do."""
        return max(rows, key=lambda row: (len(self._candidates(row)), sum(map(_may_be_name, row))), default=())

    def _candidates(self, header: Sequence[object]) -> dict[str, list[int]]:
        chosen = self.chosen or {}
        keys, taken = [_key(cell) for cell in header], set(map(_key, chosen.values()))
        found = {}
        for field, tiers in self.names.items():
            choices = [{_key(chosen[field])}] if field in chosen else [set(map(_key, t.split())) - taken for t in tiers]
            places = ([place for place, key in enumerate(keys) if key in names] for names in choices)
            for tier, own in enumerate(places):
                if own:
                    found[field] = own[:1] if tier == _GUESSES and field == "source" else own
                    break
        return found

    def _missing(self, found: Mapping[str, object]) -> list[str]:
        needed = {*self.required, *(self.chosen or ())}
        return [field for field in self.names if field in needed and field not in found]

    def _advice(self, opening: str, field: str) -> str:
        return "" if self.chosen is None else f"{opening} with --column {field}=HEADER"


def _with_split_time(header: Sequence[object], found: dict[str, list[int]]) -> dict[str, list[int]]:
    """Pair a column of days with a column of times, as 发布日期 with 发布时间."""
    names, places = set(map(_key, _DAY_NAMES.split())), found["published_at"]
    days = [place for place, cell in enumerate(header) if _key(cell) in names]
    times = [place for place in places if place not in days]
    if not days or len(times) != 1:
        return found
    if len(places) == 2:  # Neither name outranks the other, so the rows must agree on the day.
        return {"time_of_day": times} | found | {"published_at": [place for place in places if place in days]}
    return {"day": days[:1]} | found


def _may_be_name(cell: object) -> bool:
    return isinstance(cell, str) and 0 < len(cell.strip()) <= 30 and not cell.strip()[0].isdigit()


def _key(header: object) -> str:
    """Fold a header, so that `Published At`, `publishedAt` and `published_at` are one name."""
    return re.sub(r"[\s_\-\ufeff]", "", unicodedata.normalize("NFKC", str(header)[:200])).casefold()
