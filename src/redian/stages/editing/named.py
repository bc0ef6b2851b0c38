"""The articles that the corrections name. A story is named by any of its articles, as every id that it had is one."""

from dataclasses import dataclass

from redian.home import Home
from redian.stages.editing.successors import successors
from redian.stages.engine.build import Build
from redian.stages.engine.lookup import Found, find_articles
from redian.user_files.corrections import Split
from redian.user_files.in_force import InForce


@dataclass(frozen=True)
class Named:
    corrections: InForce
    articles: dict[str, Found]
    """By the id as it is written. A taken-down id gives another article of its story, and an unknown one is absent."""
    present: dict[str, Found]
    """The entries of `articles` whose own article is still there."""

    def of_split(self, line: Split) -> list[Found]:
        """Return the articles that a split line names. Only a plain list lets another stand in for a taken-down one."""
        known = self.articles if line.is_list else self.present
        return [known[given] for given in line.articles if given in known]


def named(build: Build) -> Named:
    corrections = build.once(Home.load_corrections)
    ids = {given for _, given in corrections.named()}
    found = find_articles(build, ids)
    return Named(corrections, successors(build) | found if ids - found.keys() else found, found)
