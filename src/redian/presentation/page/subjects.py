"""What the page's views of names and of provinces hold. The two are alike, and either is here called a subject."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

import pyarrow as pa

from redian.core.bundled import query
from redian.reads.own_lines import OWN_LINES, day_lines, weightiest
from redian.reads.periods import Period
from redian.reads.reader import Answer, Reader

REACHES = (1, 7, 31)
"""The numbers of days, counted back from the page's latest, that a reader can choose among."""

_STORIES, _COMPANY = 10, 12


def subjects(
    reader: Reader, span: Period, most_names: int, name: str | None = None, reaches: Sequence[int] = REACHES
) -> dict[str, Any]:
    """Pack the curve, the stories and the company of each province and each leading name, or else of one name."""
    # A day that has only just begun is passed over.
    begun = (day["day"] for day in reversed(reader.days) if day["day"] <= span.last and day["article_count"])
    last = next(begun, span.last)
    starts: dict[date, int] = {}
    for reach in reaches:  # In a short span, a longer reach would only repeat a shorter one.
        starts.setdefault(max(span.first, last - timedelta(reach - 1)), reach)
    reader.keep(
        "reaches",
        "select unnest($reaches) as reach, unnest($starts) as since",
        reaches=list(starts.values()),
        starts=list(starts),
    )
    days = {"first": min(starts), "last": last}
    reader.keep("subject_articles", query("page/subjects/articles"), only_name=name, most=most_names, **days)
    reader.keep("subject_stories", query("page/subjects/stories"), most=_STORIES, **days)
    own = weightiest(day_lines(reader.answer(query("page/subjects/own_articles")), is_dated=True, is_unedited=True))
    lines = Answer(reader, query("page/subjects/lines"), days, {"own_lines": pa.Table.from_pylist(own, OWN_LINES)})
    return {
        "last": last,
        "reaches": reader.packed("from reaches order by reach"),
        "curves": reader.packed(
            "select facet, subject, list([$last - day, article_count] order by day) as curve "
            "from (select facet, subject, day, count(*) as article_count from subject_articles group by all) "
            "group by facet, subject order by facet, subject",
            **days,
        ),
        "stories": lines.packed(),
        "company": reader.packed(query("page/subjects/company"), most=_COMPANY, **days),
    }
