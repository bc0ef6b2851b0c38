"""`split`: which articles each line takes out of their stories. A duplicate group always moves whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from redian.stages.editing.following import Follower, followed_groups
from redian.stages.editing.linked import Linked
from redian.stages.editing.named import Named
from redian.stages.engine.build import Build


@dataclass(frozen=True)
class Splits:
    line_of_group: dict[str, int]
    """For each duplicate group that leaves its story, the index of the line that takes it."""
    contradictions: list[str]


def apply_splits(build: Build, names: Named, articles: Sequence[Linked]) -> Splits:
    """Share out `articles`, which are the whole stories that the corrections touch, among the split lines."""
    lines = [line for line, _ in names.corrections.split]
    by_id = {article.article_id: article for article in articles}
    named_by_line = [
        [by_id[one.article_id] for one in names.of_split(line) if one.article_id in by_id] for line in lines
    ]

    owners: dict[str, tuple[int, Linked]] = {}
    contradictions = []
    for line, named in enumerate(named_by_line):
        for article in named:
            first_line, first = owners.setdefault(article.duplicate_group_id, (line, article))
            if first_line != line:
                contradictions.append(
                    f"split {article.article_id} contradicts split {first.article_id}: "
                    "they are copies of one text, which stays with the earlier line"
                )
    named_groups = {group: line for group, (line, _) in owners.items()}

    # The lines that take no later news are applied last, so that adding one moves nothing but its own articles.
    in_lists = [(line, one) for line, named in enumerate(named_by_line) if lines[line].is_list for one in named]
    taken = _whole_events(in_lists, articles)
    taken |= {group: line for group, line in named_groups.items() if lines[line].follow}
    followers = [
        Follower(line, max(one.day for one in named), frozenset(one.story_id for one in named))
        for line, named in enumerate(named_by_line)
        if named and lines[line].follow
    ]
    return Splits(followed_groups(build, articles, taken, followers) | named_groups, contradictions)


def _whole_events(named: Sequence[tuple[int, Linked]], articles: Sequence[Linked]) -> dict[str, int]:
    """Return the line of each duplicate group that is named through its event.

    In a plain list, an event's id stands for the whole event, unless a list names another of its articles too.
    """
    named_in: defaultdict[str, set[str]] = defaultdict(set)
    for _, article in named:
        named_in[article.event_id].add(article.article_id)
    line_of_event = {one.event_id: line for line, one in named if named_in[one.event_id] == {one.event_id}}
    return {one.duplicate_group_id: line_of_event[one.event_id] for one in articles if one.event_id in line_of_event}
