"""Judging which of a watchlist's articles are worth an alert, given those that a subscriber has been told.

One article's grade is noisy, and outlets tell one piece of news in many words. So a grade must be borne out, and a
known story needs a step that it has not yet taken.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from itertools import pairwise, product, starmap
from typing import Any, Literal

from redian.algorithms.cues import cues
from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.novelty import new_developments
from redian.algorithms.milestones.reports import PLAIN
from redian.algorithms.milestones.title_cues import news_value, steps_named, steps_of
from redian.algorithms.subjects.places import Place, places_in
from redian.algorithms.subjects.sizes import percent_in, yuan_in
from redian.algorithms.text.figures import death_toll
from redian.algorithms.text.folding import fold
from redian.core.choices import SLIGHT

Row = dict[str, Any]

LOOK_BACK = timedelta(14)
"""News in another story is compared with what was told for this long."""
_SAME_STEP = timedelta(3)
"""A step of one kind may be another step after this long, as when a second regulator summons a firm."""
_FRESH = timedelta(2)
"""Bad news that was first reported longer ago than this is old."""
_SAME_HOURS = timedelta(hours=12)
"""For this long, further titles on a step mostly add its details. Those on a firm's results always do."""
_DETAILS = {"is accused", "is investigated", "has findings", "has an accident", "is breached", "breaks down"}
_PROCEEDINGS = {
    *("opens", "closes", "arrives", "departs", "is put off", "is signed", "makes peace"),
    *("takes office", "is launched", "is passed", "is rescued"),
}
"""These steps are told in everyday words, so one alone is no reason for an alert."""
_CLAUSE_END = re.compile(r"[,;:!?。]|(?<=[^\x00-\x7f§]) (?=[^\x00-\x7f§])")
_LARGE_STORY = 8
"""Bad news with this many articles is named in others, such as those on a rival, for days."""
_SAME_TITLE = 0.6
_SAME_MATTER = 0.3
_OTHER_SIZE = 2
"""Sums that are this many times apart are not one sum, however it was rounded or converted."""
_FALL = re.compile("[跌挫泻]")
_SMALL_COUNT = re.compile(r"(\d{1,9})[余多]?[元辆台件]")
_MOST_COMPARED = 400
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
        is_stated = _steps_in(head) and self.title[len(head) :].startswith((",", " ", "!", ";"))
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
        return _steps_in(self.title)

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
        return any(harm.search(_affirmed(clause)) for clause in clauses)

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
            is_later = all(self.day - one.day > _SAME_STEP for one in alike)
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
            return abs(self.day - other.day) <= _SAME_STEP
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


@dataclass(frozen=True)
class Finding:
    reason: Literal["new", "update", "graver"]
    lead: Report
    """The article that tells the news."""
    still_owed: frozenset[str] = frozenset()
    """The ids of the story's articles on a further development, which needs an alert of its own."""


@dataclass
class Judge:
    stories: Mapping[str, Sequence[Report]]
    """Each story's articles that are about the subject, in time order."""
    told: Collection[str]
    """The ids of the articles that earlier alerts have covered."""
    told_severities: Mapping[str, int]
    """The severity that an alert gave, by its leading article. Earlier releases noted none."""
    since: date
    """The first day whose news is owed."""
    least_severity: int = 0

    def findings(self) -> dict[str, Finding]:
        """Return what is worth telling of each story. News that stands in two stories is found in one."""
        found: dict[str, Finding] = {}
        told = {
            story_id: [one for one in story if one.row["counts"] and one.day >= self.since - LOOK_BACK]
            for story_id, story in self.stories.items()
            if any(one.id in self.told for one in story)
        }
        for story_id, story in sorted(self.stories.items(), key=lambda item: -len(item[1])):
            if story[-1].day < self.since:
                continue
            others = {other: told[other] for other in list(told)[-_MOST_COMPARED:] if other != story_id}
            if finding := self._finding(story, others.values()):
                found[story_id] = finding
                told[story_id] = [one for one in story if one.row["counts"]]
        return found

    def _finding(self, story: Sequence[Report], others: Collection[Sequence[Report]]) -> Finding | None:
        recent = [one for one in story if one.row["counts"] and one.row["may_lead"] and one.day >= self.since]
        # An editor or a writer may grade anew an article that has been told.
        untold = [one for one in recent if one.id not in self.told or one.row["judged_by"] != "rules"]
        graded = {one: _borne_out(one, story) for one in _latest(untold)}
        graded = {one: severity for one, severity in graded.items() if severity >= self.least_severity}
        if not graded:
            return None
        own = [one for one in story if one.id in self.told]
        leads = sorted(graded, key=lambda one: (graded[one], *_fitness(one)), reverse=True)
        if not own and not _on_same_matter(leads[0], others):
            return Finding("new", leads[0], self._still_owed(story, leads, [leads[0]]))
        # While outlets go on naming a step that was told, it is the same step.
        taken = frozenset[str]().union(*(one.steps for one in own))
        echoes = [one for one in story if one.row["counts"] and one.id not in self.told and one.steps & taken]
        echoes = [one for one in echoes if one.steps <= taken]
        for lead in (one for one in leads if one.row["may_speak"]):  # An update is told in its article's words.
            echoed = [one for one in echoes if one.day < lead.day]
            known = _latest([*own, *echoed, *_on_same_matter(lead, others)]) or _on_same_matter(leads[0], others)
            if graded[lead] > self._told_severity(lead, own, known) and (
                self._is_regraded(lead) or _is_graver(lead, graded[lead], [one for one in known if one is not lead])
            ):
                return Finding("graver", lead, self._still_owed(story, leads, [*known, lead]))
            if lead.id not in self.told and _is_development(lead, known):
                return Finding("update", lead, self._still_owed(story, leads, [*known, lead]))
        return None

    def _told_severity(self, lead: Report, own: Sequence[Report], known: Sequence[Report]) -> int:
        if noted := [self.told_severities[one.id] for one in (*own, *known) if one.id in self.told_severities]:
            return max(noted)
        # Today's grades stand in for those that were not noted, but an editor's must not be measured against itself.
        unedited = [one for one in known if not (one.is_edited and lead.is_edited)]
        return max((one.severity for one in unedited), default=SLIGHT)

    def _is_regraded(self, report: Report) -> bool:
        """Say whether a higher grade is an editor's, or is that of the very article which gave the lower one."""
        return report.is_edited or report.id in self.told_severities

    def _still_owed(self, story: Sequence[Report], leads: Sequence[Report], known: Sequence[Report]) -> frozenset[str]:
        """Return the ids of the articles on any further harm or step, which the `known` ones do not tell."""
        untold = {one for one in story if one.id not in self.told}.difference(known)
        further = [one for one in leads if one in untold and one.row["may_speak"] and (one.steps or one.names_harm)]
        further = [one for one in further if _is_development(one, known)]
        # Their retellings stay untold too, or the next run would take the development for known.
        steps = frozenset[str]().union(*(one.steps for one in further)).difference(*(one.steps for one in known))
        return frozenset(one.id for one in untold if one.steps & steps or any(map(one.retells, further)))


def _fitness(report: Report) -> tuple[float, ...]:
    """Rate how well an article would head a line. The earliest of equals does."""
    return (
        report.row["may_speak"],
        report.row["in_title"],
        report.is_report,
        report.toll,
        bool(report.steps),
        not report.row["is_reprint"],
    )


def _on_same_matter(report: Report, stories: Iterable[Sequence[Report]]) -> list[Report]:
    """Return the articles of those stories that are on a report's news, though the build has kept them apart."""
    found: list[Report] = []
    for story in stories:
        near = [one for one in story if one.concern == report.concern and abs(report.day - one.day) <= _SAME_STEP]
        # A comment, or an article on something else, is taken to recall any recent news of its concern.
        least = _LARGE_STORY if report.is_report and report.row["in_title"] else 1
        is_echo = report.concern and len(near) >= least and not (report.is_report and _new_steps(report, near))
        if is_echo or any(map(report.is_on_matter_of, story[-_MOST_COMPARED:])):
            found += story
    return [] if found and report.is_report and report.is_other_case(found) else found


def _borne_out(report: Report, story: Sequence[Report]) -> int:
    """Return an article's severity, which is only slight if its kind or the story's other articles belie it."""
    if report.severity <= SLIGHT or report.is_edited:
        return report.severity
    if report.is_harmless or not (report.row["genre"] == "news" or report.concern == "share_price"):
        return SLIGHT
    story = _latest(story)
    if not _has_support(report, story):
        return SLIGHT
    same = [one for one in story if report.retells(one)]
    is_outvoted = 2 * sum(bool(one.severity) for one in same) < len(same) and report.row["judged_by"] == "rules"
    is_old = any(report.day - one.day > _FRESH for one in same if one.severity > SLIGHT)
    return SLIGHT if is_outvoted or is_old else report.severity


def _has_support(report: Report, story: Sequence[Report]) -> bool:
    """Say whether a title plainly reports a harm to the subject, or else several outlets have found it bad news."""
    near = [one for one in story if abs(one.day - report.day) <= _FRESH and one.row["genre"] == "news"]
    bad = [one for one in near if one.severity > SLIGHT and not one.is_harmless]
    reports = min(len({one.row[key] for one in bad}) for key in ("duplicate_group_id", "site"))
    is_seconded = reports > 1 and 2 * sum(bool(one.severity) for one in near) > len(near)
    if not report.row["in_title"]:  # An official notice often names the firms only in its text.
        is_named = cues("reading/harms")["names a harm"].search(_affirmed(fold(report.row["evidence"] or "")))
        return bool(is_named and report.steps and (report.is_deed or (report.is_report and is_seconded)))
    if report.names_harm:
        return report.is_report or is_seconded
    return report.is_report and (is_seconded or report.row["judged_by"] == "model")


def _is_graver(report: Report, severity: int, known: Sequence[Report]) -> bool:
    """Say whether a higher grade is of graver news, and is not just another reading of what was told."""
    if report.concern == "share_price" and severity > SLIGHT:
        return True
    if not report.is_report or report.row["genre"] != "news" or any(map(report.retells, known)):
        return False
    if not any(one.severity for one in known) or _has_new_toll(report, known) or _new_steps(report, known):
        return True
    return report.is_other_case(known) or bool(new_developments([report.row], [one.row for one in known]))


def _is_development(report: Report, known: Sequence[Report]) -> bool:
    if report.row["genre"] != "news" or not report.is_report or any(map(report.retells, known)):
        return False
    if not report.row["in_title"] and not (report.steps or report.toll):
        return False
    if report.is_other_case(known):
        return True
    if report.concern == "share_price" and any(map(report.is_on_matter_of, known)):
        return False
    if _has_new_toll(report, known):
        return True
    steps = _new_steps(report, known)
    just_told = (one for one in known if report.row["published_at"] - one.row["published_at"] <= _SAME_HOURS)
    if any(report.steps & one.steps for one in just_told) or report.concern == "earnings":
        steps -= _DETAILS
    if steps.difference(*(one.steps for one in known), {"widens"}):
        return True
    # What has no step of a known kind must be a plain deed, or a harm of another concern.
    is_other_harm = report.names_harm and report.concern and all(one.concern != report.concern for one in known)
    if not (steps or (not report.steps and (report.is_deed or is_other_harm))):
        return False
    return bool(new_developments([report.row], [one.row for one in known]))


def _new_steps(report: Report, known: Sequence[Report]) -> frozenset[str]:
    return _steps_in(report.news).difference(*(one.steps for one in known if report.day - one.day <= _SAME_STEP))


# A dry run reads the same titles at each of its steps.
@lru_cache(maxsize=10_000)
def _folded(title: str) -> str:
    # The comma in 5,000 must not end a clause.
    return re.sub(r"(?<=\d),(?=\d{3})", "", fold(plain_title(title)))


@lru_cache(maxsize=10_000)
def _pairs_in(title: str, subject: str) -> set[tuple[str, str]]:
    """Return the pairs of characters in a title, without the subject's name, which any two titles share."""
    title = title.lower()
    for name in subject.split(", "):
        title = title.replace(fold(name).lower(), "")
    return set(pairwise(re.sub(r"\W", "", title)))


@lru_cache(maxsize=10_000)
def _steps_in(title: str) -> frozenset[str]:
    return steps_named(title) - _PROCEEDINGS


def _affirmed(text: str) -> str:
    return cues("reading/harms")["has not happened"].sub("", text)


def _overlap(one: Place, other: Place) -> bool:
    """Say whether two places are the same, or one may lie in the other."""
    return all(a == b for a, b in zip(one, other, strict=True) if a and b)


def _has_new_toll(report: Report, known: Sequence[Report]) -> bool:
    return report.toll > max((one.toll for one in known), default=0)


def _shared(one: set[Any], other: set[Any]) -> float:
    """Return the share of two sets' members that are in both."""
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0


def _latest(reports: Iterable[Report]) -> list[Report]:
    return sorted(reports, key=lambda one: (one.row["published_at"], one.id))[-_MOST_COMPARED:]
