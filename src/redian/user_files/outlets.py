"""`HOME/outlets.yaml`, laid over the bundled list of outlets: the name, class and family of each source."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, cast

from pydantic import BeforeValidator, ConfigDict, Field, RootModel, StringConstraints, model_validator

from redian.algorithms.text.folding import comparable
from redian.core import yaml_files
from redian.core.bundled import INCLUDE
from redian.core.choices import OutletClass
from redian.core.urls import host_of
from redian.core.yaml_files import Section
from redian.user_files.lists import as_spellings

BUNDLED = INCLUDE / "outlets.txt"

_HOST = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)+")
_Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


@dataclass(frozen=True)
class Outlet:
    name: str
    """In a list it may be empty, for a domain such as gov.cn, under which each site keeps its own name."""
    outlet_class: OutletClass = "unknown"
    family: str | None = None
    """What it shares with the outlets that it mostly copies, or that mostly copy it."""


class Outlets:
    """Finds the outlet of a source, which may be a name, a host or a rule's id."""

    def __init__(self, listed: Mapping[str, Outlet]) -> None:
        self._listed = listed
        self._found: dict[tuple[str, str], Outlet] = {}

    def of(self, source: str, site: str = "") -> Outlet:
        """Return a source's outlet. One with no listed name is called by its `site`, or else as the source is."""
        if (source, site) not in self._found:
            listed = _closest(self._listed, _key(source)) or Outlet("")
            self._found[source, site] = Outlet(listed.name or site or source, listed.outlet_class, listed.family)
        return self._found[source, site]


class OwnOutlet(Section):
    name: _Word | None = None
    outlet_class: OutletClass | None = Field(None, alias="class")
    family: _Word | None = None
    sources: Annotated[tuple[_Word, ...], BeforeValidator(as_spellings)] = ()


class OwnOutlets(RootModel[dict[_Word, OwnOutlet]]):
    model_config = ConfigDict(defer_build=True)

    @model_validator(mode="after")
    def _one_outlet_for_each_source(self) -> "OwnOutlets":
        seen: dict[str, str] = {}
        for word, own in self.root.items():
            for source in (word, *own.sources):
                if seen.setdefault(_key(source), word) != word:
                    raise ValueError(f"{source} is given for both {seen[_key(source)]} and {word}")
        return self


def load_outlets(path: Path) -> Outlets:
    """Return the bundled outlets and the user's own. What an entry leaves out stays as it is bundled."""
    entries = yaml_files.load(path, OwnOutlets, as_text=True).root if path.exists() else {}
    bundled, changed = _bundled(), {}
    added: dict[str, Outlet] = {}
    for word, own in entries.items():
        keys = [_key(source) for source in (word, *own.sources)]
        old = next(filter(None, (_closest(bundled, key) for key in keys)), Outlet(""))
        is_listed = keys[0] in bundled
        name = own.name or (old.name if is_listed or _HOST.fullmatch(keys[0]) else word)
        new = Outlet(name, own.outlet_class or old.outlet_class, own.family or old.family)
        added |= dict.fromkeys(keys, new)
        if is_listed and old.name:  # An outlet is overruled under all its names and domains.
            changed[old] = new
    return Outlets({key: changed.get(outlet, outlet) for key, outlet in bundled.items()} | added)


def _key(source: str) -> str:
    """Return a source as it is listed. People write a domain as an address too, or after `*.`."""
    key = comparable(source)
    return host_of(key) or key.removeprefix("*")


def _closest(listed: Mapping[str, Outlet], key: str) -> Outlet | None:
    """Look up a name, or else a host and then each domain that it is under."""
    if key in listed or not _HOST.fullmatch(key):
        return listed.get(key)
    labels = key.split(".")
    domains = (".".join(labels[start:]) for start in range(len(labels)))
    # A last label alone is listed with its dot, so that it is never taken for a name.
    keys = (key for domain in domains for key in (f".{domain}", domain) if "." in key)
    return next(filter(None, map(listed.get, keys)), None)


@cache
def _bundled() -> dict[str, Outlet]:
    listed: dict[str, Outlet] = {}
    heading: list[str] = []
    for line in BUNDLED.read_text("utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]").split()
        elif line and not line.startswith("#"):
            name, *others = line.lower().split()
            shown = "" if name == "-" else line.split()[0]
            keys = [name, *others] if shown else [f".{domain}" for domain in others]
            listed |= dict.fromkeys(keys, Outlet(shown, cast(OutletClass, heading[0]), *heading[1:]))
    return listed
