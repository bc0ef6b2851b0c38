"""The corrections in force: those of `corrections.yaml`, and after them the desk's, in the order they were made."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import ValidationError

from redian.core.yaml_files import describe
from redian.lake.corrections import Batch, with_undos
from redian.user_files.corrections import (
    Corrections,
    Edit,
    MentionVerdict,
    Rename,
    Split,
    Verdict,
    load_as_written,
    load_corrections,
)
from redian.user_files.targets import Target

_VERDICTS, _OF_ARTICLES = ("pin", "drop", "fold"), ("take_down", "spare")


Line = TypeVar("Line")


class Made(NamedTuple, Generic[Line]):
    """A line, with the desk's batch that it is from, or None for the file."""

    line: Line
    batch: Batch | None

    @property
    def turn(self) -> int:
        """Its place in the order of the corrections. The file's lines all have the first."""
        return self.batch.number if self.batch else 0


@dataclass
class InForce:
    """The keys are those of `Corrections`, except that `verdicts` has the pins, drops and folds in their order."""

    of_file: Corrections
    batches: Sequence[Batch]
    """All of the desk's, the undone ones too."""
    rename: list[Made[tuple[str, tuple[Rename, ...]]]] = field(default_factory=list)
    edit: list[Made[Edit]] = field(default_factory=list)
    verdicts: list[Made[Verdict]] = field(default_factory=list)
    hide: list[Made[str]] = field(default_factory=list)
    merge: list[Made[tuple[str, ...]]] = field(default_factory=list)
    split: list[Made[Split]] = field(default_factory=list)
    mentions: dict[str, dict[str, MentionVerdict]] = field(default_factory=dict)
    take_down: list[str] = field(default_factory=list)
    as_written: dict[str, list[str]] = field(default_factory=lambda: {key: [] for key in _OF_ARTICLES})
    """The entries of `take_down` and `spare`, with their URLs as the editor wrote them."""
    complaints: list[str] = field(default_factory=list)

    def named(self) -> list[tuple[str, str]]:
        """Return each id that names a story or an article to move, with the key that it stands under."""
        return [
            *(("rename", given) for (given, _), _ in self.rename),
            *((line.key, given) for line, _ in (*self.edit, *self.verdicts) for given in line.ids),
            *(("hide", given) for given, _ in self.hide),
            *(("merge", given) for line, _ in self.merge for given in line),
            *(("mentions", given) for verdicts in self.mentions.values() for given in verdicts),
            *(("split", given) for line, _ in self.split for given in line.articles),
        ]

    def targets(self) -> list[Target]:
        """Return what each correction is about that must stay with its story's articles."""
        return [
            *(Target("hide", given, batch) for given, batch in self.hide),
            *(Target("rename", given, batch) for (given, _), batch in self.rename),
            *(target for line, batch in (*self.edit, *self.verdicts) for target in Target.all_of(line, batch)),
        ]

    def add(self, lines: Corrections, written: dict[str, Any], batch: Batch | None) -> None:
        """Lay the file's lines, or those of one batch, over the earlier ones. `written` has them as they were given."""
        self.rename += [Made(line, batch) for line in lines.rename.items()]
        self.edit += [Made(line, batch) for line in lines.edit]
        self.verdicts += [Made(line, batch) for key in written if key in _VERDICTS for line in getattr(lines, key)]
        self.hide += [Made(given, batch) for given in lines.hide]
        self.merge += [Made(line, batch) for line in lines.merge]
        if batch and lines.split:
            self._release({given for line in lines.split for given in line.articles}, batch.number)
        # The copies of a text go with the first line that names one of them, so the newest lines come first.
        self.split[:0] = [Made(line, batch) for line in lines.split]
        for watchlist, verdicts in lines.mentions.items():
            self.mentions.setdefault(watchlist, {}).update(verdicts)
        self.take_down += lines.take_down
        for key in _OF_ARTICLES:
            self.as_written[key] += written.get(key) or ()

    def _release(self, articles: set[str], number: int) -> None:
        """Take articles off the earlier split lines, since a new split takes them."""
        kept = []
        for split in self.split:
            rest = tuple(one for one in split.line.articles if one not in articles)
            if rest:
                kept.append(Made(split.line.model_copy(update={"articles": rest}), split.batch))
            if leaving := articles.intersection(split.line.articles):
                self._repoint_merges(split.turn, leaving, rest)
                if not split.batch:
                    self.complaints.append(f"split {min(leaving)} gives way to the desk's correction {number}")
        self.split = kept

    def _repoint_merges(self, since: int, leaving: set[str], rest: tuple[str, ...]) -> None:
        """Have the merges that named a split's story by articles that now leave it name it by one that stays."""
        for place, merge in enumerate(self.merge):
            if merge.turn >= since and not leaving.isdisjoint(merge.line):
                self.merge[place] = Made((*(one for one in merge.line if one not in leaving), *rest[:1]), merge.batch)


def in_force(file: Path | None, batches: Sequence[Batch]) -> InForce:
    """Put the file's corrections and the desk's together. Only a mistake in the file raises an error."""
    of_file = load_corrections(file) if file else Corrections()
    found = InForce(of_file, batches)
    is_written_needed = any(getattr(of_file, key) for key in (*_VERDICTS, *_OF_ARTICLES))
    found.add(of_file, load_as_written(file) if file and is_written_needed else {}, None)
    for batch in (batch for batch, undo in with_undos(batches) if not undo):
        try:
            found.add(Corrections.model_validate(batch.correction), batch.correction, batch)
        except ValidationError as error:
            fault = describe(error.errors()[0])
            found.complaints.append(f"the desk's correction {batch.number} is passed over ({fault})")
    return found
