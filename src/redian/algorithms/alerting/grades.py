"""Whether an article's severity is borne out, by its own title or by the other articles of its story."""

from collections.abc import Sequence
from datetime import timedelta

from redian.algorithms.alerting.reports import Report, affirmed, latest
from redian.algorithms.cues import cues
from redian.algorithms.text.folding import fold
from redian.core.choices import SLIGHT

_FRESH = timedelta(2)
"""Bad news that was first reported longer ago than this is old."""


def borne_out(report: Report, story: Sequence[Report]) -> int:
    """Return an article's severity, which is only slight if its kind or the story's other articles belie it."""
    if report.severity <= SLIGHT or report.is_edited:
        return report.severity
    if report.is_harmless or not (report.row["genre"] == "news" or report.concern == "share_price"):
        return SLIGHT
    story = latest(story)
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
        is_named = cues("reading/harms")["names a harm"].search(affirmed(fold(report.row["evidence"] or "")))
        return bool(is_named and report.steps and (report.is_deed or (report.is_report and is_seconded)))
    if report.names_harm:
        return report.is_report or is_seconded
    return report.is_report and (is_seconded or report.row["judged_by"] == "model")
