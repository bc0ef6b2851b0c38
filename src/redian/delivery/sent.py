"""The messages that were sent, newest first, each with what has changed in its lines since."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from redian.core.ids import short_hash
from redian.delivery.due import View, current_stories
from redian.delivery.markup import lines_of
from redian.delivery.message_log import SENT_LINES, SentLine
from redian.delivery.showing import as_runs
from redian.lake.messages import MESSAGES
from redian.lake.store import Lake
from redian.presentation.briefing.composing import LONGEST_HEADLINE, LONGEST_SUMMARY
from redian.presentation.briefing.model import shortened
from redian.reads.rankings import hot
from redian.reads.reader import Reader, Row


@dataclass
class SentMessages:
    """It reads the log itself and not `sent_messages`, so that a message is there before the next build."""

    reader: Reader
    _rankings: dict[View, dict[str, Row]] = field(default_factory=dict)

    def page(self, limit: int, offset: int) -> tuple[int, list[Row]]:
        """Return how many messages there are, and some of them."""
        lake = Lake(self.reader.home.storage)
        batches = lake.names(MESSAGES)[::-1]
        rows = lake.read_many(MESSAGES, batches[offset : offset + limit]).to_pylist()
        return len(batches), list(map(self._described, rows))

    def _described(self, row: Row) -> Row:
        lines = SENT_LINES.validate_json(row.pop("lines") or "[]")
        text = row["text"] if self.reader.home.settings.publish.texts else None
        return row | {"text": text, "lines": as_runs(list(lines_of(text or ""))), "changes": list(self._changes(lines))}

    def _changes(self, lines: list[SentLine]) -> Iterator[Row]:
        stories = current_stories(self.reader, (line.story_id for line in lines))
        for line in lines:
            now = self._ranking(line.view).get(stories.get(line.story_id, line.story_id))
            if changed := _what_changed(line, now):
                words = {name: now[name] if now else None for name in ("story_id", "headline", "summary")}
                yield {"number": line.number, "changed": changed, **words}

    def _ranking(self, view: View) -> dict[str, Row]:
        if view not in self._rankings:
            self._rankings[view] = {row["story_id"]: row for row in hot(self.reader, view.period, view.only).rows()}
        return self._rankings[view]


def _what_changed(line: SentLine, now: Row | None) -> list[str]:
    if not now:
        return ["withdrawn"]
    changes = {
        "merged": now["story_id"] != line.story_id,
        "headline": short_hash(shortened(now["headline"], LONGEST_HEADLINE)) != line.headline,
        "summary": short_hash(shortened(now["summary"] or "", LONGEST_SUMMARY)) != line.summary,
        "minor": now["is_minor"],
        "repeat": now["repeats"],
    }
    return [name for name, is_so in changes.items() if is_so]
