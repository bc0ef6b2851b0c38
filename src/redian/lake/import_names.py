"""The names of an import's batches, which say whether it is whole and whether a later one has replaced it.

An import therefore appears with its last batch and goes with its first, and a kill never leaves half of one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

_NAME = re.compile(r"(?P<id>[0-9a-f]{12})-(?P<round>\d+)-\d+-of-(?P<parts>\d+)")


def batch_names(import_id: str, parts: int, present: Iterable[str]) -> list[str]:
    """Name the batches of a new import of a file. Its round follows that of any earlier import of the file."""
    earlier = (int(name["round"]) for name in map(_NAME.fullmatch, present) if name and name["id"] == import_id)
    number = max(earlier, default=0) + 1
    return [f"{import_id}-{number}-{part:05}-of-{parts}" for part in range(1, parts + 1)]


def import_id_of(batch: str) -> str | None:
    """Return the id of a batch's import, or None for the first release, which named batches by content."""
    return name["id"] if (name := _NAME.fullmatch(batch)) else None


def latest_complete_batches(batches: Iterable[str]) -> list[str]:
    """Return the batches that count: for each imported file, those of its latest round that is whole."""
    rounds: dict[tuple[str, int, int], list[str]] = defaultdict(list)
    unnumbered = []
    for batch in batches:
        if name := _NAME.fullmatch(batch):
            rounds[name["id"], int(name["round"]), int(name["parts"])].append(batch)
        else:
            unnumbered.append(batch)
    latest = {import_id: own for (import_id, _, parts), own in sorted(rounds.items()) if len(own) == parts}
    return sorted([*unnumbered, *(batch for own in latest.values() for batch in own)])
