"""Drafts as an editor is shown them, on the page or in a shell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Literal

from redian.core.choices import Language
from redian.core.ids import short_hash
from redian.delivery.drafts import Draft
from redian.delivery.markup import Run, lines_of
from redian.delivery.messages import Message
from redian.delivery.reviewing import Reviewing
from redian.errors import RedianError
from redian.presentation.briefing.doubts import Doubts, doubts_about
from redian.reads.reader import Reader, Row, reading

State = Literal["waiting", "approved", "sent", "none"]
"""`approved` is not yet sent in full, and `none` means that no draft is due."""


@dataclass(frozen=True)
class Shown:
    draft: Draft
    messages: list[Message]
    doubts: Doubts
    lines: list[Row]
    """For a draft that waits, what the page needs to correct each line."""


def state_of(reviewing: Reviewing) -> State:
    if reviewing.is_open():
        return "approved" if reviewing.approved(reviewing.last_day) else "waiting"
    return "sent" if reviewing.approval(reviewing.last_day) else "none"


def summary_of(reviewing: Reviewing) -> Row:
    """Say how far a subscription's latest draft has come."""
    day, state, subscription = reviewing.last_day, state_of(reviewing), reviewing.subscription
    approval = reviewing.approval(day) if state != "waiting" else None
    return {
        "subscription": reviewing.name,
        "state": state,
        "day": day,
        "at": f"{subscription.at:%H:%M}",
        "channel": subscription.channel,
        "channel_type": reviewing.drafts.channel.type,
        "send_anyway_at": reviewing.goes_anyway_at(day),
        "approved_by": approval and approval.by,
        "approved_at": approval and approval.at,
    }


def show(reviewing: Reviewing, language: Language) -> Shown | None:
    """Show the draft that waits as it now stands, and store that version. Once approved, show what was approved."""
    drafts, day = reviewing.drafts, reviewing.last_day
    if state_of(reviewing) != "waiting":
        approved = reviewing.approved(day)
        return Shown(approved, drafts.messages(approved), Doubts([], {}), []) if approved else None
    with reading(drafts.home) as reader:
        if not (draft := drafts.compose(reader, day, reviewing.receipts.marks)):
            return None
        doubts = doubts_about(reader, draft.due.briefing, draft.due.period, language)
        shown = Shown(draft, drafts.messages(draft), doubts, _lines(reader, draft))
    if not drafts.keep(draft):
        raise RedianError("the draft has words that are being taken down; it can be shown after the next build")
    return shown


def as_json(shown: Shown) -> Row:
    due = shown.draft.due
    return {
        "version": shown.draft.version,
        "title": due.briefing.title,
        "doubts": shown.doubts.whole,
        "notices_digest": short_hash(*due.briefing.notices),
        "lines": [line | {"doubts": shown.doubts.lines.get(line["story_id"], [])} for line in shown.lines],
        "messages": [{"text": message.markdown, "blocks": list(_blocks(message))} for message in shown.messages],
        "files": [{"name": file.name, "size": len(file.content)} for file in due.files],
    }


def as_runs(lines: Sequence[Sequence[Run]]) -> list[list[Row]]:
    return [[asdict(run) for run in line] for line in lines if line]


def _lines(reader: Reader, draft: Draft) -> list[Row]:
    """Describe each line with the day or week in which it is corrected. Of several days, that is its last."""
    if not (period := draft.due.period):
        return []
    unit = "week" if period.unit == "week" else "day"
    table, column = ("story_weeks", "week_start") if unit == "week" else ("story_days", "day")
    rows = reader.rows(
        f"select *, {column} as period from {table} "
        f"where {column} between $first and $last and list_contains($stories, story_id) order by period",
        first=period.first,
        last=period.last,
        stories=list(draft.due.views),
    )
    published: dict[str, list[Row]] = {}
    for row in rows:
        if row["heat"] > 0 or row.get("is_pinned"):
            published.setdefault(row["story_id"], []).append(row)
    return [
        {name: getattr(topic, name) for name in ("story_id", "number", "section", "headline", "summary")}
        | {"unit": unit, **_periods(own)}
        | {"digest": short_hash(topic.headline, topic.summary, topic.mention, topic.url, topic.section)}
        for topic in draft.due.briefing.topics
        if (own := published.get(topic.story_id))
    ]


def _periods(rows: Sequence[Row]) -> Row:
    """Say where a story is pinned, and where a new verdict would be its latest. Its rows come oldest first."""
    pinned_in, open_periods = None, list[date]()
    for row in rows:
        if row.get("judged_by") == "editor":
            open_periods = []
            if row["is_pinned"] or row["is_minor"] or row["repeats"]:
                pinned_in = row["period"] if row["is_pinned"] else None
        open_periods.append(row["period"])
    return {
        "period": rows[-1]["period"],
        "open_periods": open_periods,
        "is_pinned": bool(pinned_in),
        "pinned_in": pinned_in,
    }


def _blocks(message: Message) -> Iterator[Row]:
    """Cut a message before each heading, so that the page can put a line's marks and controls under it.

    Only the bundled template is known to give each line one heading, which no crawled text can imitate.
    A message from any other stays whole, and the page lists its lines after it.
    """
    is_known, topics = message.templates.is_bundled("briefing.md"), iter(message.briefing.topics)
    for part in re.split(r"\n(?=###? )", message.markdown) if is_known else [message.markdown]:
        story_id = next(topics).story_id if is_known and part.startswith("### ") else None
        yield {"story_id": story_id, "lines": as_runs(list(lines_of(part)))}
