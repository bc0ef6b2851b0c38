"""The rows of a file of snapshots. An archive seldom repeats the board and the time on each row, or gives ranks."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from redian.core.progress import Progress
from redian.core.text_files import read_text
from redian.errors import RedianError
from redian.ingest.board_names import known_board
from redian.ingest.tabular.columns import Chosen, Columns
from redian.ingest.tabular.readers import Row, read_rows

NAMES = {
    "board": ("board 榜单", "platform source 平台 来源"),
    "seen_at": (
        "seen_at 抓取时间",
        "time datetime timestamp crawl_time 时间 上榜时间",
        "update_time updated_time updated_at last_updated_at fetched_at crawled_at active_time 更新时间 采集时间",
    ),
    "day": ("day date 日期",),
    "rank": ("rank 排名", "position 名次"),
    "title": ("title 标题", "word keyword 热搜词 词条", "query topic 话题 关键词"),
}
"""Each field's own names, then looser ones. `day` completes a `seen_at` that has only the time of day."""

_MORE_IN_JSON = {"rank": "index", "title": "display_query name text"}
_MAY_NAME_A_BOARD = ("name", "type", "id", "title")
_LISTS = ("data", "list", "items", "content", "entries", "topics")
_UNRANKED = ("is_ad", "ads", "is_top")
_DEEPEST = 8

_TIME_IN_NAME = re.compile(
    r"(?<!\d)(20\d\d)[-_./年]?(\d\d)[-_./月]?(\d\d)日?"
    r"(?:[-_./ T#]?([01]\d|2[0-3])(?:[-_.:时点]?([0-5]\d)(?:[-_.:分]?([0-5]\d))?)?)?(?!\d)"
)
_EPOCH_IN_NAME = re.compile(r"(?<!\d)1\d{9}(?:\d{3})?(?!\d)")
_NAMES_NO_BOARD = re.compile(r"(?i)hot|search|trending|boards?|snapshots?|data|raw|summary|export|list|热搜榜?|热榜")

Cells = dict[str, Any]


def board_rows(path: Path, chosen: Chosen, progress: Progress) -> list[Row]:
    """Read a file's rows. Each has a cell for only those fields that the file gives."""
    if path.suffix.lower() not in (".json", ".jsonl", ".ndjson"):
        return list(read_rows(path, Columns(NAMES, ("title",), chosen), progress))
    found = list(_Archive(chosen).entries(_json_of(read_text(path)), {}))
    if not any("title" in cells for cells in found):
        raise RedianError("it has no list of titles; name their key with --column title=KEY")
    if missing := [field for field in chosen if not any(field in cells for cells in found)]:
        raise RedianError(f"it has no key {chosen[missing[0]]!r} for the {missing[0]}")
    return [Row(f"row {number}", cells, cells.pop("fault", None)) for number, cells in enumerate(found, 1)]


def time_in_name(path: Path) -> str | None:
    """Return the time in a file's name, or else in its folders, as in `2026-06-01/08.json`."""
    parts = path.absolute().with_suffix("").parts
    for depth in range(1, 5):
        for found in _TIME_IN_NAME.finditer("/".join(parts[-depth:])):
            with suppress(ValueError):
                day = date(*map(int, found.groups()[:3]))
                return f"{day} {found[4]}:{found[5] or '00'}:{found[6] or '00'}" if found[4] else str(day)
        if depth == 1 and (epoch := _EPOCH_IN_NAME.search(path.stem)):
            return epoch[0]
    return None


def board_in_name(path: Path) -> str | None:
    """Return a well-known board in the name of a file or of its folders, or else what the name has beside a day."""
    for part in (path.stem, *reversed(path.absolute().parent.parts[-3:])):
        if known := next(filter(None, map(known_board, re.findall(r"[^\W\d_]+", _TIME_IN_NAME.sub(" ", part)))), None):
            return known
    rest, times = _TIME_IN_NAME.subn(" ", path.stem)
    words = [word for word in re.findall(r"[^\W_]{2,}", rest) if not _NAMES_NO_BOARD.fullmatch(word)]
    return "-".join(words) if times and any(not word.isdecimal() for word in words) else None


def _json_of(text: str) -> Any:
    def loads(text: str) -> Any:
        return json.loads(text, strict=False, object_hook=_without_mongo_type)

    try:
        return loads(text)
    except (ValueError, RecursionError) as error:
        fault = RedianError(f"it is not valid JSON ({error})")
    lines = list(filter(str.strip, text.split("\n")))
    values: list[Any] = [None] * len(lines)
    for place, line in enumerate(lines):
        with suppress(ValueError, RecursionError):
            values[place] = loads(line.strip().removesuffix(","))
    if text.lstrip().startswith("[") or text.lstrip().partition("\n")[0].strip() == "{" or not any(values):
        raise fault
    return values


def _without_mongo_type(node: dict[str, Any]) -> Any:
    return next(iter(node.values())) if len(node) == 1 and next(iter(node)).startswith("$") else node


class _Archive:
    """Finds the lists of entries in JSON, at any depth. What the objects around a list say holds for its entries."""

    def __init__(self, chosen: Chosen) -> None:
        tiers = {field: [*own, _MORE_IN_JSON.get(field, "")] for field, own in NAMES.items()}
        self.names = {field: " ".join(own).split() for field, own in tiers.items()}
        self.sure = {field: NAMES[field][0].split() for field in ("board", "seen_at")}
        for field, key in chosen.items():
            self.names[field] = self.sure[field] = [key]

    def entries(self, node: Any, around: Cells, depth: int = 0) -> Iterator[Cells]:
        if depth > _DEEPEST:
            return
        if isinstance(node, list):
            yield from self._listed(node, around, depth)
        elif isinstance(node, dict):
            found = self._wrapped(node, around, depth)
            yield from found or ([self._entry(node, around)] if not depth and self._title(node) else [])

    def _wrapped(self, node: Cells, around: Cells, depth: int) -> list[Cells]:
        facts = node | next((node[key] for key in ("meta", "metadata") if isinstance(node.get(key), dict)), {})
        hints = (known_board(str(facts.get(key) or "")[:50]) for key in _MAY_NAME_A_BOARD)
        said = {"board": next(filter(None, hints), None), "guess": _pick(facts, ("name", "type"))}
        said |= {field: _pick(facts, self.names[field]) or said.get(field) for field in ("board", "seen_at", "day")}
        around = around | {field: value for field, value in said.items() if value}
        found: list[Cells] = []
        for key, child in node.items():
            # A list may be filed under its board or its time.
            filed = {"board": board} if (board := known_board(key)) else {}
            filed |= {"seen_at": key} if re.fullmatch(r"\d[\d:./ T+Z-]{4,}", key) else {}
            is_of_words = isinstance(child, list) and not any(isinstance(one, dict | list) for one in child)
            if not is_of_words or filed or key in _LISTS:
                found += self.entries(child, around | filed, depth + 1)
        return found

    def _listed(self, items: list[Any], around: Cells, depth: int) -> Iterator[Cells]:
        own: list[Cells] = []
        for item in items:
            if isinstance(item, str):
                own.append(around | {"title": item})
            elif not isinstance(item, dict):
                own.append({"fault": "not a JSON object"})
            elif (not self._title(item) or item.keys() & _LISTS) and (inner := self._wrapped(item, around, depth + 1)):
                yield from inner
            elif item:
                own.append(self._entry(item, around))
        ranks = [str(cells.get("rank")) for cells in own if "fault" not in cells]
        if ranks[:2] == ["0", "1"]:  # Programs count from 0.
            own = [one | {"rank": int(one["rank"]) + 1} if str(one.get("rank")).isdecimal() else one for one in own]
        if not depth or any("title" in cells for cells in own):
            yield from own

    def _entry(self, item: Cells, around: Cells) -> Cells:
        """Read an entry. Its loosely named keys give way to its list's, since its `time` may be that of its article."""
        cells = {field: _pick(item, names) for field, names in self.names.items()} | around
        cells |= {field: value for field, names in self.sure.items() if (value := _pick(item, names)) is not None}
        cells["title"] = self._title(item)
        if cells["rank"] is None and (in_link := re.search(r"[?&]band_rank=(\d+)", str(item.get("url")))):
            cells["rank"] = in_link[1]  # An archive of 微博 that merges a day's snapshots has the rank only there.
        if _pick(item, _UNRANKED) in (True, "1", "true"):
            cells["fault"] = "an advert or a pinned entry"
        return {field: value for field, value in cells.items() if value is not None}

    def _title(self, item: Cells) -> Any:
        inner = item["target"] if isinstance(item.get("target"), dict) else {}  # 知乎 keeps it there.
        return _pick(item, self.names["title"]) or _pick(inner, self.names["title"])


def _pick(node: Mapping[str, Any], names: Sequence[str]) -> Any:
    """Return the plain value under the first of some names, in any case and with or without separators."""
    values = {_key(key): value for key, value in node.items() if not isinstance(value, dict | list | None)}
    found = next((values[key] for key in map(_key, names) if values.get(key, "") != ""), None)
    return found.encode(errors="replace").decode() if isinstance(found, str) else found  # JSON can spell half an emoji.


@cache
def _key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()
