"""The home that this Airflow works on."""

import logging
import os
import re
from contextlib import suppress
from pathlib import Path
from zoneinfo import ZoneInfo

from redian.core.text_files import read_text
from redian.errors import RedianError, StoreError
from redian.home import Home
from redian.lake.storage import mirror
from redian.user_files.settings import Settings

log = logging.getLogger(__name__)


def home() -> Home:
    """Return a new Home at each call, so that it reads the settings as they are now."""
    named = Home(os.environ.get("REDIAN_HOME") or "data")
    return named if named.is_bucket else Home(named.path.absolute())


def zone() -> ZoneInfo:
    """Return the schedules' zone."""
    return settings().timezone


def settings() -> Settings:
    """Return the settings that the schedules follow. While a bucket's store is down, they are those last seen.

    A mistake in them raises nothing here, because Airflow would drop the DAGs and tell no one. The runs fail instead.
    """
    place = home()
    try:
        mistake = tolerate_mistake(place)
    except StoreError as error:
        if not place.use_last_mirror():
            raise
        log.warning("%s", error)
        mistake = tolerate_mistake(place)
    if mistake:
        log.warning("%s", mistake)
    return place.settings


def tolerate_mistake(place: Home) -> str | None:
    """Describe the mistake in a home's settings, if any. That Home then has only those that keep the schedules."""
    try:
        place.settings  # noqa: B018
    except StoreError:
        raise
    except (RedianError, OSError) as error:
        place.settings = _schedules_in(place.settings_file)
        return mirror.public(str(error))
    return None


def _schedules_in(path: Path) -> Settings:
    """Read the zone and the pace from a file that cannot be read whole, so that its runs keep their times."""
    found, text = Settings(), ""
    with suppress(RedianError, OSError):
        text = re.sub("#.*", "", read_text(path))
    if zone := re.search(r"timezone\W+([\w/+-]+)", text):
        with suppress(ValueError):
            found = Settings.model_validate({"timezone": zone[1]})
    if minutes := re.search(r"every_minutes\W+(\d+)", text):
        with suppress(ValueError):
            found = Settings.model_validate({"timezone": found.timezone, "crawl": {"every_minutes": int(minutes[1])}})
    return found
