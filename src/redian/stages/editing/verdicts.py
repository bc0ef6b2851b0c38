"""`pin`, `drop` and `fold`: an editor's say on what a period's briefing tells. No rank changes."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from redian.stages.editing.covering import covering
from redian.stages.editing.named import named
from redian.stages.editing.wording import Line, has_line, wording
from redian.stages.engine.build import Build
from redian.user_files.corrections import Drop, Fold, Pin, Verdict
from redian.user_files.targets import Target


@dataclass(frozen=True)
class Judged:
    """An editor's verdict on a line. With nothing set, the line tells the news of those that are folded into it."""

    is_pinned: bool = False
    is_minor: bool = False
    repeats: str | None = None


@dataclass(frozen=True)
class Verdicts:
    lines: dict[Line, Judged]
    complaints: list[str]


def verdicts(build: Build) -> Verdicts:
    """Settle the verdicts, by today's story ids. Ask for it through `build.remembered`, after the placements."""
    periods: defaultdict[tuple[date, int], dict[str, Judged]] = defaultdict(dict)
    complaints = []
    for verdict, batch in build.remembered(named).corrections.verdicts:
        if fault := _add(build, verdict, Target.all_of(verdict, batch), periods[verdict.first_day, verdict.length]):
            complaints.append(f"{Target.of_line(verdict)} changes nothing, because {fault}")
    lines = {
        (story_id, *period): judged for period, own in periods.items() for story_id, judged in _settled(own).items()
    }
    return Verdicts(lines, complaints)


def _add(build: Build, verdict: Verdict, targets: list[Target], period: dict[str, Judged]) -> str | None:
    """Let a verdict replace its line's earlier one, or say why it cannot."""
    stories = build.remembered(covering).stories
    if any(target not in stories for target in targets):
        return None  # An id that matches no article is named elsewhere.
    for target in targets:
        if stories[target] in build.remembered(wording).hidden:
            return f"story {stories[target]} is hidden"
        if not has_line(build, stories[target], target):
            return f"story {stories[target]} has no article then"
    story_id, into = stories[targets[0]], stories[targets[-1]]
    if not isinstance(verdict, Fold):
        period[story_id] = Judged(is_pinned=isinstance(verdict, Pin), is_minor=isinstance(verdict, Drop))
    elif into == story_id:
        return "the two are one story"
    else:
        if story_id in _chain(period, into):
            del period[into]  # The folds would form a ring, so the latest says which line is told.
        period[story_id] = Judged(repeats=into)
    return None


def _chain(period: dict[str, Judged], story_id: str) -> list[str]:
    """Return a line, the one that it is folded into, and so on."""
    chain = [story_id]
    while into := period.get(chain[-1], Judged()).repeats:
        chain.append(into)
    return chain


def _settled(period: dict[str, Judged]) -> dict[str, Judged]:
    """Point each fold at a line that is told. One whose target is dropped is told again."""
    settled = {story_id: judged for story_id, judged in period.items() if not judged.repeats}
    for story_id in sorted(period.keys() - settled.keys()):
        teller = [one for one in _chain(period, story_id) if not period.get(one, Judged()).is_minor][-1]
        if teller != story_id:
            settled[story_id] = Judged(repeats=teller)
            settled.setdefault(teller, Judged())
    return settled
