"""An article as an alert sees it: the steps and harms that its title tells, and whether it retells another."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from itertools import pairwise, product, starmap
from typing import Any

from redian.algorithms.cues import cues
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.reports import PLAIN
from redian.algorithms.milestones.title_cues import news_value, steps_named, steps_of
from redian.algorithms.subjects.places import Place, places_in
from redian.algorithms.text.clauses import CLAUSE_END
from redian.algorithms.text.figures import death_toll, percent_in, without_thousands_marks, yuan_in
from redian.algorithms.text.folding import fold

Row = dict[str, Any]

LOOK_BACK = timedelta(14)
"""News in another story is compared with what was told for this long."""
SAME_STEP = timedelta(3)
"""A step of one kind may be another step after this long, as when a second regulator summons a firm."""
_PROCEEDINGS = {
    *("opens", "closes", "arrives", "departs", "is put off", "is signed", "makes peace"),
    *("takes office", "is launched", "is passed", "is rescued"),
}
"""These steps are told in everyday words, so one alone is no reason for an alert."""
_CLAUSE_END = re.compile(f"{CLAUSE_END.pattern}|:")
"""A speaker is no party to the harm that it tells of, so a colon ends a clause too."""
_SAME_TITLE = 0.6
_SAME_MATTER = 0.3
_OTHER_SIZE = 2
"""Sums that are this many times apart are not one sum, however it was rounded or converted."""
_FALL = re.compile("[跌挫泻]")
_SMALL_COUNT = re.compile(r"(\d{1,9})[余多]?[元辆台件]")
MOST_COMPARED = 400
"""Only so many of the latest articles are compared with another, so that a broad list stays quick."""


@dataclass(eq=False)
class Report:
    """An article that is about the subject: a row of `sql/delivery/recent_mentions.sql`."""

    row: Row

    @property
    def id(self) -> str:
        return self.row["article_id"]

    @property
    def day(self) -> date:
        return self.row["day"]

    @property
    def severity(self) -> int:
        return self.row["severity"] or 0

    @property
    def concern(self) -> str | None:
        return self.row["concern"]

    @property
    def is_edited(self) -> bool:
        return bool(self.row["judged_by"] == "editor")

    @cached_property
    def title(self) -> str:
        return _folded(self.row["title"])

    @cached_property
    def is_report(self) -> bool:
        """Whether its title is no comment, or opens with a step before it comments."""
        head = _CLAUSE_END.split(self.title)[0]
        is_stated = steps_in(head) and self.title[len(head) :].startswith((",", " ", "!", ";"))
        words = cues("reading/harms")["is an official warning"].sub("", head if is_stated else self.title)
        return not cues("titles")["tells of no development"].search(words)

    @cached_property
    def is_deed(self) -> bool:
        """Whether its title plainly says that something has been done."""
        has_verb = steps_of(self.title) or cues("titles")["tells of a deed"].search(self.title)
        return bool(has_verb) and news_value(self.title) >= PLAIN

    @cached_property
    def steps(self) -> frozenset[str]:
        """The kinds of step that its title names."""
        return steps_in(self.title)

    @cached_property
    def news(self) -> str:
        """Its title with § for the subject, and without what it gives as the past."""
        names = sorted(filter(None, self.row["subject"].split(", ")), key=len, reverse=True)
        pattern = "|".join(re.escape(fold(name)) for name in names)
        title = re.sub(pattern, "§", self.title, flags=re.IGNORECASE) if names else f"§{self.title}"
        return cues("reading/harms")["gives the past"].sub(
            lambda past: "§" * ("§" in past[0] and past[0][-1] == "后"), title
        )

    @cached_property
    def names_harm(self) -> bool:
        """Whether its title names a harm, and has the subject in that clause or at its head."""
        harm = cues("reading/harms")["names a plunge" if self.concern == "share_price" else "names a harm"]
        clauses = _CLAUSE_END.split(self.news)
        is_party = "§" in clauses[0] or cues("reading/harms")["answers"].search(self.news)
        if not is_party or self.concern == "share_price":
            clauses = [clause for clause in clauses if "§" in clause]
        clauses = [clause for clause in clauses if not cues("reading/harms")["brings relief"].search(clause)]
        return any(harm.search(affirmed(clause)) for clause in clauses)

    @cached_property
    def is_harmless(self) -> bool:
        """Whether its title tells only of relief, of a harm that has not come, or of another's fault."""
        harms = cues("reading/harms")
        is_spared = any(map(harms["names a harm"].search, harms["has not happened"].findall(self.news)))
        is_relief = (is_spared or harms["brings relief"].search(self.news)) and not self.names_harm
        return bool(is_relief or harms["is not at fault"].search(self.news))

    @cached_property
    def toll(self) -> int:
        return death_toll(self.title) or 0

    @cached_property
    def size(self) -> float:
        """The percentage by which its title says that the shares fell, or else the sum or count of its harm, or 0."""
        is_fall = self.concern == "share_price"
        if not (harm := (_FALL if is_fall else cues("reading/harms")["names a harm"]).search(self.news)):
            return 0
        words = _CLAUSE_END.split(self.news[harm.start() :])[0]
        if is_fall:
            return percent_in(words) or 0
        return yuan_in(words) or max(map(int, _SMALL_COUNT.findall(words)), default=0)

    @cached_property
    def places(self) -> set[Place]:
        return {place for _, _, place in places_in(self.news)}

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        return _pairs_in(self.title, self.row["subject"])

    def is_other_case(self, others: Sequence["Report"]) -> bool:
        """Say whether it tells the same kind of harm as some others, but of quite another size or in another place."""
        # One set of results has many figures and markets.
        if not self.severity or self.concern == "earnings" or not self.names_harm:
            return False
        if self.concern == "share_price":
            falls = [one.size for one in others if one.concern == self.concern and one.size]
            return bool(falls) and self.size >= _OTHER_SIZE * max(falls)
        alike = [one for one in others if self.steps & one.steps]
        if self.size and (sizes := [one.size for one in alike if one.size]):
            # For some days, a smaller sum is a part of the one that was told.
            is_later = all(self.day - one.day > SAME_STEP for one in alike)
            if self.size >= _OTHER_SIZE * max(sizes) or (is_later and _OTHER_SIZE * self.size <= min(sizes)):
                return True
        places = {place for one in alike for place in one.places}
        return bool(places and self.places) and not any(starmap(_overlap, product(places, self.places)))

    def retells(self, other: "Report") -> bool:
        """Say whether two articles are copies, or tell one case under much the same title."""
        if self.toll and other.toll and self.toll != other.toll:
            return False
        if self.row["duplicate_group_id"] == other.row["duplicate_group_id"]:
            return True
        is_alike = self.steps == other.steps and _shared(self.pairs, other.pairs) >= _SAME_TITLE
        return is_alike and not self.is_other_case([other])

    def is_on_matter_of(self, other: "Report") -> bool:
        """Say whether an article of another story is on the same news, which the build has failed to join."""
        if abs(self.day - other.day) > LOOK_BACK:
            return False
        if not self.concern or self.concern != other.concern:
            return self.retells(other)
        if self.concern == "share_price":  # One slide of the shares is told hour by hour, under any cause.
            return abs(self.day - other.day) <= SAME_STEP
        steps, keywords = self.steps & other.steps, _shared(self._keywords, other._keywords)
        if "earns less" in steps:  # A firm gives its results once a quarter.
            return True
        if steps and abs(self.day - other.day).days <= 1 and keywords:
            return True
        has_like_title = steps and _shared(self.pairs, other.pairs) >= _SAME_MATTER
        return bool(has_like_title or keywords >= _SAME_MATTER or self.retells(other))

    @cached_property
    def _keywords(self) -> set[str]:
        return {word.lower() for word in self.row["keywords"] or ()} - set(self.row["subject"].lower().split(", "))


# A dry run reads the same titles at each of its steps.
@lru_cache(maxsize=10_000)
def _folded(title: str) -> str:
    return without_thousands_marks(fold(plain_title(title)))


@lru_cache(maxsize=10_000)
def _pairs_in(title: str, subject: str) -> set[tuple[str, str]]:
    """Return the pairs of characters in a title, without the subject's name, which any two titles share."""
    title = title.lower()
    for name in subject.split(", "):
        title = title.replace(fold(name).lower(), "")
    return set(pairwise(re.sub(r"\W", "", title)))


@lru_cache(maxsize=10_000)
def steps_in(title: str) -> frozenset[str]:
    return steps_named(title) - _PROCEEDINGS


def affirmed(text: str) -> str:
    return cues("reading/harms")["has not happened"].sub("", text)


def _overlap(one: Place, other: Place) -> bool:
    """Say whether two places are the same, or one may lie in the other."""
    return all(a == b for a, b in zip(one, other, strict=True) if a and b)


def _shared(one: set[Any], other: set[Any]) -> float:
    """Return the share of two sets' members that are in both."""
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0


def latest(reports: Iterable[Report]) -> list[Report]:
    return sorted(reports, key=lambda one: (one.row["published_at"], one.id))[-MOST_COMPARED:]
