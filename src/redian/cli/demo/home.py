"""A home for the demo: its rules and dictionaries, settings that reach nothing else, and the anchor day."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

from redian.cli.demo import board
from redian.cli.demo.news import DAYS, SITE_NAMES, ZONE
from redian.cli.demo.server import DemoServer
from redian.core import yaml_files
from redian.core.days import day_of, day_range
from redian.errors import RedianError
from redian.home import Home
from redian.user_files.settings import Settings

DEMO_HOME = Path("data-demo")

_MARKER = "demo.yaml"
_SETTINGS = """\
timezone: {zone}
crawl:
  sources: [{sources}]
  requests_per_second: 100
  host_map:  # Every request goes to the demo sites. `redian demo` serves them on this port.
    "*": 127.0.0.1:{port}
"""


class _Marker(yaml_files.Section):
    anchor: date


@dataclass(frozen=True)
class Demo:
    home: Home
    anchor: date
    """The last full day of news. A home keeps its own, or each later run would add the same news on other days."""

    @property
    def days(self) -> list[date]:
        return day_range(self.anchor - timedelta(DAYS - 1), self.anchor)

    @property
    def port(self) -> int:
        """Return the port on which the home's settings expect the sites."""
        address = self.home.settings.crawl.host_map.get("*")
        if address is None:
            raise RedianError(f'{self.home.settings_file}: the demo needs crawl.host_map, as in "*": 127.0.0.1:8642')
        return int(address.rpartition(":")[2])

    @contextmanager
    def served(self) -> Iterator[Home]:
        """Serve the sites on a free port, and yield the home with its requests turned there."""
        server = DemoServer(self.anchor, zone=self.home.settings.timezone)
        with server.in_background():
            yield _ServedHome(self.home.address, server.server_port)


class _ServedHome(Home):
    def __init__(self, path: str, port: int) -> None:
        super().__init__(path)
        self.port = port

    @cached_property
    def settings(self) -> Settings:
        stored = Home(self.address).settings
        crawl = stored.crawl.model_copy(update={"host_map": {"*": f"127.0.0.1:{self.port}"}, "proxy": None})
        return stored.model_copy(update={"crawl": crawl})


def yesterday(zone: ZoneInfo = ZONE) -> date:
    return day_of(datetime.now(UTC), zone) - timedelta(1)


def open_demo(path: Path | str, anchor: date | None = None, port: int = 8642, zone: ZoneInfo = ZONE) -> Demo:
    """Open the demo in a folder, and first make it there if the folder is new or empty.

    By default its news ends yesterday.
    """
    home = Home(path)
    marker = home.path / _MARKER
    if not marker.exists():
        anchor = anchor or yesterday(zone)
        if home.refresh() or home.has_lake() or home.database.exists():
            raise RedianError(f"{path} is not a demo home, and the demo's news is fiction; name a new or empty folder")
        if anchor > yesterday(zone):
            raise RedianError(f"the anchor must be a day that has ended: {yesterday(zone)} or earlier")
        for folder in (home.rules, home.dictionaries):
            for bundled in Path(__file__).with_name(folder.name).iterdir():
                home.save(folder / bundled.name, bundled.read_bytes())
        settings = _SETTINGS.format(zone=zone, sources=", ".join([*SITE_NAMES, board.NAME]), port=port)
        home.save(home.settings_file, settings.encode())
        home.save(
            home.watchlists_file, "chilu: {match: 驰鹿 OR 芯禾}  # A car maker and its battery supplier.\n".encode()
        )
        home.save(marker, f"# Marks a demo home. Its invented news ends on this day.\nanchor: {anchor}\n".encode())
    kept = yaml_files.load(marker, _Marker).anchor
    if anchor not in (None, kept):
        raise RedianError(f"the demo in {path} is anchored on {kept}; delete that folder or name another")
    return Demo(home, kept)
