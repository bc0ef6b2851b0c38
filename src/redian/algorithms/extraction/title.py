"""The headline: the line of the page that its `<title>` repeats, and so without the site's name."""

import re
import unicodedata
from collections.abc import Sequence

from redian.algorithms.extraction.boxes import box_of
from redian.algorithms.extraction.dates import MOMENT
from redian.algorithms.extraction.head import Head
from redian.algorithms.extraction.tree import Line, build_tree, size_of
from redian.algorithms.text.fitting import fits, is_strange

_HEADING_POINTS = {"h1": 2.5, "h2": 1.5, "h3": 1.0, "h4": 0.5}
_TITLE_FACTS = ("og:title", "twitter:title", "ld:headline", "articletitle")
_STRONG_SEPARATOR = re.compile(r"_+| ?\|+ ?| [-–—·»>:]+ |--+")
_SITE_WORD = re.compile(
    r"(?:[网網报報站刊台社]|频道|頻道|新[闻聞]|中心|资讯|在线|客户端|政府|财经|首页|\.com|\.cn)\W*$", re.I
)
_NAMES_SITE = re.compile(
    rf"{_SITE_WORD.pattern}|(?:[会會局院厅廳委校]|大[学學]|公司|集[团團]|[详詳]情)$|[网網]站|[欢歡]迎您", re.I
)
_COLUMN_WORD = re.compile(
    r"(?:[动動][态態]|公告|公示|通知|要[闻聞]|新[闻聞]|快[讯訊]|[资資][讯訊]|[频頻]道|中心|信息|公[开開]|正文|[详詳]情页?)$"
)
_NOT_A_HEADLINE = re.compile(r"[。.]$|^(?:[一二三四五六七八九十]+|\d+)、|^.{0,6}(?:[来來]源|作者|位置|字[号体])[:：]|>")
_LABEL = 8
"""The name of a column is at most this long, and a headline that tells its news is at least this long."""
_NOT_WORD = re.compile(r"[\W_]+")


def find_headline(lines: Sequence[Line], head: Head, body_start: int) -> Line | None:
    """Find the line that shows a page's title, given roughly where its body starts."""
    declared = [_key(title) for title in (head.title, *head.values(*_TITLE_FACTS)) if title]
    bare = {_key(without_site(title)) for title in (head.title, *head.values(*_TITLE_FACTS)) if title}
    best, most = None, 2.4
    for line in lines:
        if not 1 < line.size < 100 or not (key := _key(line.text)):
            continue
        points = _points_for_markup(line)
        if any(key in title for title in declared):
            is_first = any(title.startswith(key) for title in declared)
            points += min(size_of(key), 14) / 3.5 + (key in bare) + (2 * is_first if size_of(key) > 2 else 0)
        elif any(size_of(title) >= 8 and title in key for title in bare):
            points += 2
        if points:
            distance = body_start - line.number
            points += 1.5 - min(distance, 60) / 30 if distance >= -3 else -1
        if points > most:
            best, most = line, points
    return _under_masthead(lines, best, head, body_start) or best


def _under_masthead(lines: Sequence[Line], best: Line | None, head: Head, body_start: int) -> Line | None:
    """Find the headline between the menu and the byline, if `<title>` or `h1` names only the site or a column."""
    start = best.number + 1 if best else max(0, body_start - 30)
    between = lines[start : body_start + 1]
    byline = next((line for line in between if _is_byline(line) and body_start - line.number <= 12), None)
    between = [line for line in between if line.number < (byline.number if byline else body_start)]
    menu_links = sum(len(line.links) for line in between if line.link_density > 0.8 and not line.has_hint("tools"))
    if best:
        is_logo = "logo" in best.node.element.get("class", "") or any(a.get("href") == "/" for a in best.links)
        is_stray = best.number < 2 or _key(best.text) not in _key(head.title)
        names_site = is_logo or (menu_links >= 4 and (_NAMES_SITE.search(best.text) or (byline and is_stray)))
    else:
        is_name = _NAMES_SITE.search(head.title) or (byline and len(head.title) < 7)
        names_site = not head.title or (head.title == without_site(head.title) and is_name)
    near = [line for line in between[-3:] if 3 < line.size < 70 and line.link_density < 0.5 and not line.links]
    near = [line for line in near if not _NOT_A_HEADLINE.search(line.text)]
    if not (rival := max(reversed(near), key=_points_for_markup, default=None)):
        return None
    if _points_for_markup(rival) > -0.5 and _outranks_label(rival, best, head, lines, body_start, bool(byline)):
        return rival
    if not (_names_only_a_column(head, lines) or (names_site and (best or not head.values(*_TITLE_FACTS)))):
        return None
    return rival if (_points_for_markup(rival) > -0.5 if byline else _points_for_markup(rival) >= 1) else None


def _outranks_label(
    rival: Line, best: Line | None, head: Head, lines: Sequence[Line], body_start: int, has_byline: bool
) -> bool:
    """Say whether a line over the body tells its news, while `<title>` gives only a label, whatever its words."""
    label = best.text if best else title_of(None, head) or ""
    text = "".join(line.text for line in lines[max(body_start, rival.number + 1) :][:20] if line.link_density < 0.5)
    if rival.size < _LABEL or not fits(rival.text, text):
        return False
    is_short = size_of(label) <= _LABEL and size_of(label) < rival.size
    if best is None:
        return is_strange(label, text) or (is_short and has_byline)
    # A short heading may be a real one over its subtitle, unless the page gives it less weight or links to it.
    outweighs = _points_for_markup(rival) >= _points_for_markup(best)
    return is_short and has_byline and (outweighs or label in _labels(lines))


def _labels(lines: Sequence[Line]) -> set[str]:
    """Return the words of a page's links, and the steps of its trail but the last, which may be the headline."""
    labels = {"".join(link.itertext()).strip() for line in lines if not _is_heading(line) for link in line.links}
    return labels | {step.strip() for line in lines if ">" in line.text for step in line.text.split(">")[:-1]}


def _is_heading(line: Line) -> bool:
    return line.node.tag in _HEADING_POINTS


def _names_only_a_column(head: Head, lines: Sequence[Line]) -> bool:
    """Say whether `<title>` holds only the names of a column and of the site, as 通知公告_青岚市人民政府 does."""
    parts = [part.strip() for piece in _STRONG_SEPARATOR.split(head.title) for part in re.split("[-—–]", piece)]
    if len(parts) < 2 or any(_key(fact) not in _key(head.title) for fact in head.values(*_TITLE_FACTS)):
        return False
    if any(len(part) > (20 if _NAMES_SITE.search(part) else 8) for part in parts):
        return False
    labels = {"".join(link.itertext()).strip() for line in lines for link in line.links}
    labels.update(step.strip() for line in lines if ">" in line.text for step in line.text.split(">"))
    first = parts[0]
    is_column = len(first) <= 8 and (first in labels or _COLUMN_WORD.search(first))
    return bool(is_column or (_NAMES_SITE.search(first) and all(map(_COLUMN_WORD.search, parts[1:]))))


def _is_byline(line: Line) -> bool:
    return line.size < 60 and not line.text.endswith("。") and bool(MOMENT.search(line.text))


def _points_for_markup(line: Line) -> float:
    node = line.node
    outer = node.parent if node.parent and node.parent.end - node.parent.start <= 2 else node
    points = max(_HEADING_POINTS.get(node.tag, 0), _HEADING_POINTS.get(outer.tag, 0))
    if box := box_of(node.element):  # As it was shown, whatever the markup.
        points = max(points, min(2.5, (box.font_size - 16) / 4 + 0.5 * (box.font_weight >= 600)))
    points += (points < 2) * (line.has_hint("title") or "title" in outer.hints)
    points -= 1.5 * (line.has_hint("trail") or node.tag == "li")
    return points - (line.size < 5) - 0.7 * (line.link_density > 0.5) - ("hidden" in node.hints | outer.hints)


def title_of(headline: Line | None, head: Head) -> str | None:
    declared = [without_site(title) for title in (*head.values(*_TITLE_FACTS), head.title) if title]
    if headline is None:
        return next(iter(declared), None)
    if whole := _with_other_lines(headline, head):
        return whole
    if headline.text == head.title and _STRONG_SEPARATOR.search(head.title) and headline.node.tag != "h1":
        return without_site(head.title)
    for title in declared:  # The line may go on with a button's label or a byline.
        is_followed = size_of(title) >= 8 and title in headline.text and _key(headline.text) not in _key(head.title)
        if is_followed and any(piece.strip() == title for piece in headline.node.element.itertext()):
            return title
    return headline.text


def _with_other_lines(headline: Line, head: Head) -> str | None:
    """Return the whole of a headline that runs over several lines, or None if it has only one.

    A heading that `<br>` breaks is one title. In a plain block, the other lines count if `<title>` has them.
    """
    node = headline.node
    node = node.parent if node.parent and node.parent.tag in _HEADING_POINTS else node
    if node.parent is None or not 1 < node.end - node.start <= 4:
        return None
    is_heading = node.tag in _HEADING_POINTS or ("title" in node.hints and not node.children)
    own = [line for line in build_tree(node.element).lines if not (line.node.hints or _is_byline(line))]
    own = [line for line in own if line.node.parent is None or node.tag in _HEADING_POINTS]
    texts = [line.text for line in own if _key(line.text) in _key(head.title) or (is_heading and not line.hints)]
    return " ".join(texts) if len(texts) > 1 and headline.text in texts else None


def without_site(title: str) -> str:
    """Drop the channel and the site. A bare hyphen may be part of the title, so it counts only before a short name."""
    parts = _STRONG_SEPARATOR.split(title)
    longest = max(parts, key=size_of)
    first = parts[0] if size_of(parts[0]) >= min(8, size_of(longest)) or _SITE_WORD.search(longest) else longest
    while (cut := re.fullmatch(r"(.{4,}?)[-—–]+([^-—–]{2,12})", first)) and _SITE_WORD.search(cut[2]):
        first = cut[1]
    return first.strip() or title


def _key(text: str) -> str:
    return _NOT_WORD.sub("", unicodedata.normalize("NFKC", text)).lower()
