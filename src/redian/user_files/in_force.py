"""The corrections in force: those of `corrections.yaml`, and after them the desk's, in the order they were made."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from redian.core.yaml_files import describe
from redian.lake.corrections import Batch, with_undos
from redian.user_files.corrections import Corrections, Edit, Rename, Split, Verdict, load_as_written, load_corrections

_VERDICTS, _OF_ARTICLES = ("pin", "drop", "fold"), ("take_down", "spare")


@dataclass
class InForce:
    """The keys are those of `Corrections`, except that `verdicts` has the pins, drops and folds in their order."""

    of_file: Corrections
    batches: Sequence[Batch]
    """All of the desk's, the undone ones too."""
    rename: dict[str, tuple[Rename, ...]] = field(default_factory=dict)
    edit: list[Edit] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    hide: list[str] = field(default_factory=list)
    merge: list[tuple[str, ...]] = field(default_factory=list)
    split: list[Split] = field(default_factory=list)
    mentions: dict[str, dict[str, str]] = field(default_factory=dict)
    take_down: list[str] = field(default_factory=list)
    as_written: dict[str, list[str]] = field(default_factory=lambda: {key: [] for key in _OF_ARTICLES})
    """The entries of `take_down` and `spare`, with their URLs as the editor wrote them."""
    merge_batches: list[int] = field(default_factory=list)
    """The number of the batch that each merge is from. The file's is 0."""
    split_batches: list[int] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)

    def named(self) -> list[tuple[str, str]]:
        """Return each id that names a story or an article to move, with the key that it stands under."""
        return [
            *(("rename", given) for given in self.rename),
            *((line.key, given) for line in (*self.edit, *self.verdicts) for given in line.ids),
            *(("hide", given) for given in self.hide),
            *(("merge", given) for line in self.merge for given in line),
            *(("mentions", given) for verdicts in self.mentions.values() for given in verdicts),
            *(("split", given) for line in self.split for given in line.articles),
        ]

    def add(self, lines: Corrections, written: dict[str, Any], number: int) -> None:
        """Lay the file's lines, or those of one batch, over the earlier ones. `written` has them as they were given."""
        for given, renames in lines.rename.items():
            since = min((one.since for one in renames), default=None)
            earlier = (one for one in self.rename.pop(given, ()) if since is None or one.since < since)
            self.rename[given] = (*earlier, *renames)
        self.edit += lines.edit
        self.verdicts += [line for key in written if key in _VERDICTS for line in getattr(lines, key)]
        self.hide += lines.hide
        self.merge += lines.merge
        self.merge_batches += [number] * len(lines.merge)
        if lines.split:
            self._release({given for line in lines.split for given in line.articles}, number)
            # The copies of a text go with the first line that names one of them, so the newest lines come first.
            self.split[:0], self.split_batches[:0] = lines.split, [number] * len(lines.split)
        for watchlist, verdicts in lines.mentions.items():
            self.mentions.setdefault(watchlist, {}).update(verdicts)
        self.take_down += lines.take_down
        for key in _OF_ARTICLES:
            self.as_written[key] += written.get(key) or ()

    def _release(self, articles: set[str], number: int) -> None:
        """Take articles off the earlier split lines. A merge that named such a line by them goes on with its rest."""
        kept = []
        for line, batch in zip(self.split, self.split_batches, strict=True):
            rest, leaving = tuple(one for one in line.articles if one not in articles), articles & set(line.articles)
            if rest:
                kept.append((line.model_copy(update={"articles": rest}), batch))
            if leaving and not batch:
                self.complaints.append(f"split {min(leaving)} gives way to the desk's correction {number}")
            for place, merged in enumerate(self.merge if leaving else ()):
                if self.merge_batches[place] >= batch and not leaving.isdisjoint(merged):
                    self.merge[place] = (*(one for one in merged if one not in leaving), *rest[:1])
        self.split, self.split_batches = [line for line, _ in kept], [batch for _, batch in kept]


def in_force(file: Path | None, batches: Sequence[Batch]) -> InForce:
    """Put the file's corrections and the desk's together. Only a mistake in the file raises an error."""
    of_file = load_corrections(file) if file else Corrections()
    found = InForce(of_file, batches)
    is_written_needed = any(getattr(of_file, key) for key in (*_VERDICTS, *_OF_ARTICLES))
    found.add(of_file, load_as_written(file) if file and is_written_needed else {}, 0)
    for batch in (batch for batch, undo in with_undos(batches) if not undo):
        try:
            found.add(Corrections.model_validate(batch.correction), batch.correction, batch.number)
        except ValidationError as error:
            fault = describe(error.errors()[0])
            found.complaints.append(f"the desk's correction {batch.number} is passed over ({fault})")
    return found
