"""Which of a story's new articles tell a development that its known articles do not."""

from collections.abc import Sequence

from redian.algorithms.milestones.reports import (
    MOSTLY_TOLD,
    PLAIN,
    Report,
    Row,
    reports_of,
    sample,
    time_order,
    worth_of,
)


def new_developments(new: Sequence[Row], known: Sequence[Row], most: int | None = None) -> list[Row]:
    """Return one of the `new` articles for each development that no `known` one tells, earliest first.

    Both are rows of the published table `articles`. A retelling, a preview, a profile or a comment tells of none.
    `most` keeps only so many of the weightiest.
    """
    given = {one["article_id"]: one for one in new if one["genre"] == "news"}
    earlier = sample(known)
    reports = reports_of([*earlier, *sample(list(given.values()))])
    # What was only foreseen is still news when it happens.
    told = [report for report in reports[: len(earlier)] if not report.is_preview]
    found = []
    for report in reports[len(earlier) :]:
        if report.value >= PLAIN and _is_new(report, told):
            found.append(report)
            told.append(report)
    kept = sorted(found, key=worth_of, reverse=True)[:most]
    return sorted((given[report.article["article_id"]] for report in kept), key=time_order)


def _is_new(report: Report, told: Sequence[Report]) -> bool:
    if report.toll and report.toll > max((one.toll or 0 for one in told), default=0):
        return True
    if report.steps.difference(*(one.steps for one in told)):
        return True
    return not report.toll and report.retellings.isdisjoint(told) and report.share_held(told) < MOSTLY_TOLD
