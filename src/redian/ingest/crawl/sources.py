"""A home's sources: its own rules laid over the bundled ones, and which of them are crawled."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from redian.core.bundled import INCLUDE
from redian.errors import RedianError
from redian.home import Home
from redian.user_files.rules import Rule, load_rule, load_rules, rule_files


class BrokenRule(Rule):
    """A stand-in for a rule file that cannot be read. It names no host and no list, so its fault stays its own."""

    hosts: tuple[str, ...] = ()
    fault: str


@cache
def bundled_rules() -> Mapping[str, Rule]:
    return load_rules(INCLUDE / "rules")


def rules_of(home: Home) -> dict[str, Rule]:
    """Return a home's rules by name.

    A broken file does not fall back on the bundled rule, which it was meant to replace.
    """
    own = {name: _load_or_stand_in(path) for name, path in rule_files(home.rules).items()}
    return dict(sorted({**bundled_rules(), **own}.items()))


def rules_among(home: Home, sources: Iterable[str]) -> dict[str, Rule]:
    """Return the rules of those of these sources that have one, without reading the dozens of others."""
    paths = rule_files(INCLUDE / "rules", home.rules)
    return {source: _load_or_stand_in(paths[source]) for source in sources if source in paths}


def _load_or_stand_in(path: Path) -> Rule:
    try:
        return load_rule(path)
    except (RedianError, OSError) as error:
        return BrokenRule.model_construct(fault=str(error))


def faults_of(rules: Mapping[str, Rule]) -> dict[str, str]:
    """Return, for each source whose rule is broken, a message that names the file and the field."""
    return {name: rule.fault for name, rule in rules.items() if isinstance(rule, BrokenRule)}


def rule_named(rules: Mapping[str, Rule], source: str) -> Rule:
    if source not in rules:
        raise RedianError(f"there is no source named {source!r}; the sources are {', '.join(rules)}")
    return rules[source]


def source_names(home: Home) -> list[str]:
    """Return the sources to crawl: those of the setting, else every rule that has a list; and those of the chosen
    groups.
    """
    rules, settings, own = rules_of(home), home.settings.crawl, rule_files(home.rules)
    groups = sorted({rule.group for rule in (*rules.values(), *bundled_rules().values()) if rule.group})
    if unknown := [group for group in settings.groups if group not in groups]:
        raise RedianError(f"crawl.groups: there is no group named {unknown[0]!r}; the groups are {', '.join(groups)}")
    for source in settings.sources or ():
        rule_named(rules, source)
    # A broken rule may have had a list.
    usable = [name for name, rule in rules.items() if rule.lists or rule.board or isinstance(rule, BrokenRule)]
    chosen = [name for name in usable if name in own or not rules[name].group]
    grouped = [name for name in usable if rules[name].group in settings.groups]
    return list(dict.fromkeys([*(chosen if settings.sources is None else settings.sources), *grouped]))
