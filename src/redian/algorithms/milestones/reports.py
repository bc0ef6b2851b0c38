"""A story's articles as their titles tell them: which tell the same news, and what each is worth as a milestone."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from itertools import groupby, pairwise
from statistics import median
from typing import Any

from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.title_cues import is_labelled_comment, is_preview, news_value, steps_of
from redian.algorithms.text.figures import death_toll
from redian.algorithms.text.folding import fold

Row = dict[str, Any]

LIKELY = 0.5
"""A title with this chance, or more, is taken to tell of a development."""
PLAIN = 0.7
"""A title needs this chance if nothing else bears it out."""
SAME_NEWS = 0.3
"""Two titles whose cosine is this or more tell the same news."""
MOSTLY_TOLD = 0.45
"""A title adds nothing if others already hold this share of its weight."""

_SAME_STEP = 0.12
"""Two titles of one step, such as an arrest, need only this cosine to tell the same news."""
_MOST_COMPARED = 400
"""A larger story is judged by a sample of about this many articles, because each is compared with the others."""
_SMALL_STORY = 40
_COMMONEST = 6
_RATE = re.compile(r"\d+\.\d+%")
_FRESH_DAYS = 2
"""News that was first told longer ago than this is being retold."""


@dataclass(eq=False)
class Report:
    article: Row
    """Its row, with the title as an editor would print it."""
    value: float
    """The chance that its title tells of a development."""
    toll: int | None
    steps: frozenset[str]
    rates: frozenset[str]
    """Its exact percentages. Two titles of one day seldom share one by chance."""
    pairs: dict[str, float]
    """The pairs of characters in its title, as a unit vector."""
    closeness: float = 1
    """From 0 to 1, how much its title has of what the story's other titles have."""
    typicality: float = 0
    """From 0 to 1, the mean share of the other titles that have one of its commonest pairs."""
    retellings: set["Report"] = field(default_factory=set)
    """The reports that tell the same news, itself included."""

    @property
    def day(self) -> date:
        return self.article["day"]

    @property
    def near_retellings(self) -> list["Report"]:
        """Those of its retellings that are at most a day from it."""
        return [one for one in self.retellings if abs(one.day - self.day).days <= 1]

    @property
    def is_preview(self) -> bool:
        return not self.value and is_preview(folded_title(self.article["title"]))

    def share_held(self, others: Sequence["Report"]) -> float:
        """Return the share of the title's weight that is in pairs which the other titles have too."""
        return sum(weight**2 for pair, weight in self.pairs.items() if any(pair in one.pairs for one in others))


@lru_cache(4096)
def folded_title(title: str) -> str:
    """Fold a title once, for the several looks that a story's report takes at it."""
    return fold(title)


def time_order(article: Row) -> tuple[Any, ...]:
    """Give the key that sorts articles by time. One whose time is unknown comes last in its day."""
    return article["day"], not article["time_is_known"], article["published_at"], article["article_id"]


def sample(articles: Sequence[Row], kept_id: str | None = None) -> list[Row]:
    """Sort articles and thin out a large story evenly, keeping one article by its id, and the whole of a small day."""
    days = [list(own) for _, own in groupby(sorted(articles, key=time_order), lambda one: one["day"])]
    room = _MOST_COMPARED
    while room > 1 and sum(min(room, len(own)) for own in days) > _MOST_COMPARED:
        room = room * 9 // 10
    return [
        one for own in days for n, one in enumerate(own) if n * room % len(own) < room or one["article_id"] == kept_id
    ]


def reports_of(articles: Sequence[Row]) -> list[Report]:
    """Describe each article by its title, and find the others that tell the same."""
    comments = {one["article_id"] for one in articles if is_labelled_comment(folded_title(one["title"]))}
    articles = [article | {"title": plain_title(article["title"])} for article in articles]
    titles = [folded_title(article["title"]).lower() for article in articles]
    pairs = [sorted({a + b for a, b in pairwise(re.sub(r"\W", "", title))}) for title in titles]
    frequency = Counter(pair for own in pairs for pair in own)
    shared = [sum(frequency[pair] - 1 for pair in own) for own in pairs]
    usual = median(shared or [0])
    judged = {
        title: (news_value(title), death_toll(title), steps_of(title), frozenset(_RATE.findall(title)))
        for title in set(titles)
    }
    reports = []
    for article, title, own, common in zip(articles, titles, pairs, shared, strict=True):
        # What most of the titles have is the story's subject, and says little of which development one tells.
        weights = {pair: math.log((len(titles) + 20) / (frequency[pair] + 2)) for pair in own}
        length = math.hypot(*weights.values())
        unit = {pair: weight / length for pair, weight in weights.items()}
        value, toll, steps, rates = judged[title]
        # A small story's late step, such as an inquiry's findings, is often told in words that it has not had.
        closeness = min(1, max(2 * (common + 1) / (usual + 1), 0.5 if steps and len(titles) < _SMALL_STORY else 0))
        commonest = sorted(frequency[pair] - 1 for pair in own)[-_COMMONEST:]
        typicality = sum(commonest) / _COMMONEST / max(1, len(titles) - 1)
        value = 0 if article["article_id"] in comments else value
        reports.append(Report(article, value, toll, steps, rates, unit, closeness, typicality))
    _find_retellings(reports)
    return reports


def _find_retellings(reports: Sequence[Report]) -> None:
    with_pair: defaultdict[str, list[Report]] = defaultdict(list)
    for place, report in enumerate(reports):
        cosines: defaultdict[Report, float] = defaultdict(float)
        for pair, weight in report.pairs.items():
            for other in with_pair[pair]:
                cosines[other] += weight * other.pairs[pair]
            with_pair[pair].append(report)
        for other in reports[: place + 1]:
            if other is report or _tell_the_same(report, other, cosines.get(other, 0)):
                report.retellings.add(other)
                other.retellings.add(report)


def _tell_the_same(one: Report, other: Report, cosine: float) -> bool:
    # A trial and its verdict are told in much the same words, and often with the same toll.
    if one.steps != other.steps and one.day != other.day:
        earlier, later = sorted((one, other), key=lambda report: report.day)
        if later.steps - earlier.steps and cosine < 2 * SAME_NEWS:
            return False
    if one.toll and other.toll:
        return one.toll == other.toll
    is_one_step = one.steps and one.steps == other.steps
    if (is_one_step or one.rates & other.rates) and _are_close(one, other, cosine):
        return True
    least = _SAME_STEP if one.steps & other.steps else SAME_NEWS
    return cosine >= least or one.article["duplicate_group_id"] == other.article["duplicate_group_id"]


def _are_close(one: Report, other: Report, cosine: float) -> bool:
    return one.day == other.day or (abs(one.day - other.day).days == 1 and cosine >= _SAME_STEP / 2)


def worth_of(report: Report) -> float:
    """Rate a report by how plainly it tells of a development, how many tell the same, and how soon it did.

    It is 0 for one that tells of no development, or of an old one.
    """
    # A toll is new when it is first given, however like the earlier titles the rest is.
    same = [other for other in report.retellings if not report.toll or other.toll == report.toll]
    # A preview does not make the happening itself old news.
    told = [other for other in same if other is report or other.value >= LIKELY]
    if (report.day - min(other.day for other in told)).days > _FRESH_DAYS:
        return 0
    near = [other.article for other in same if abs(other.day - report.day).days <= _FRESH_DAYS]
    carried = (len(near) + len({article["site"] for article in near})) / 2
    worth = report.value**2 * report.closeness * carried**0.6 * (1.5 if report.steps else 1)

    times = [other.article["published_at"] for other in told if other.article["time_is_known"]]
    if report.article["time_is_known"]:
        days_late = (report.article["published_at"] - min(times)).total_seconds() / 86400
        return float(worth / (1 + 2 * days_late))
    # An article of unknown time is hard to put in order, so a timed one that tells the same is better.
    return float(worth * (0.25 if times else 1) / (1 + (report.day - min(other.day for other in told)).days))
