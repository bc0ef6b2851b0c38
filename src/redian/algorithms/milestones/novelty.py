"""Which of a story's new articles tell a development that its known articles do not."""

from collections.abc import Sequence

from redian.algorithms.lines.titles import plain_title
from redian.algorithms.milestones.choosing import Row, _reports, _share_held, _time_order


def new_developments(new: Sequence[Row], known: Sequence[Row]) -> list[Row]:
    """Return one of the `new` articles for each development that no `known` one tells, earliest first.

    Both are rows of the published table `articles`. A retelling, a preview, a profile or a comment tells of none.
    """
    given = {one["article_id"]: one for one in new if one["genre"] == "news"}
    ordered = [*known[-400:], *sorted(given.values(), key=_time_order)]
    reports = _reports([one | {"title": plain_title(one["title"])} for one in ordered])
    told, found = reports[: len(known[-400:])], []
    for report in reports[len(told) :]:
        if report.toll:
            is_new = report.toll > max((one.toll or 0 for one in told), default=0)
        else:
            is_new = report.retellings.isdisjoint(told) and _share_held(report, told) < 0.45
        if is_new and report.value >= 1:
            found.append(given[report.article["article_id"]])
            told.append(report)
    return found
