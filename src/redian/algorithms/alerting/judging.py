"""Which stories are owed an alert, as new, as an update or as graver, and which article tells that news."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from redian.algorithms.alerting.grades import borne_out
from redian.algorithms.alerting.reports import LOOK_BACK, MOST_COMPARED, SAME_STEP, Report, latest, steps_in
from redian.algorithms.milestones.novelty import new_developments
from redian.core.choices import SLIGHT

_SAME_HOURS = timedelta(hours=12)
"""For this long, further titles on a step mostly add its details. Those on a firm's results always do."""
_DETAILS = {"is accused", "is investigated", "has findings", "has an accident", "is breached", "breaks down"}
_LARGE_STORY = 8
"""Bad news with this many articles is named in others, such as those on a rival, for days."""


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
            others = {other: told[other] for other in list(told)[-MOST_COMPARED:] if other != story_id}
            if finding := self._finding(story, others.values()):
                found[story_id] = finding
                told[story_id] = [one for one in story if one.row["counts"]]
        return found

    def _finding(self, story: Sequence[Report], others: Collection[Sequence[Report]]) -> Finding | None:
        recent = [one for one in story if one.row["counts"] and one.row["may_lead"] and one.day >= self.since]
        # An editor or a writer may grade anew an article that has been told.
        untold = [one for one in recent if one.id not in self.told or one.row["judged_by"] != "rules"]
        graded = {one: borne_out(one, story) for one in latest(untold)}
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
            known = latest([*own, *echoed, *_on_same_matter(lead, others)]) or _on_same_matter(leads[0], others)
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
        near = [one for one in story if one.concern == report.concern and abs(report.day - one.day) <= SAME_STEP]
        # A comment, or an article on something else, is taken to recall any recent news of its concern.
        least = _LARGE_STORY if report.is_report and report.row["in_title"] else 1
        is_echo = report.concern and len(near) >= least and not (report.is_report and _new_steps(report, near))
        if is_echo or any(map(report.is_on_matter_of, story[-MOST_COMPARED:])):
            found += story
    return [] if found and report.is_report and report.is_other_case(found) else found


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
    return steps_in(report.news).difference(*(one.steps for one in known if report.day - one.day <= SAME_STEP))


def _has_new_toll(report: Report, known: Sequence[Report]) -> bool:
    return report.toll > max((one.toll for one in known), default=0)
