"""The home that this Airflow works on."""

import logging
import os
from zoneinfo import ZoneInfo

from redian.core.settings import Settings
from redian.errors import StoreError
from redian.home import Home

log = logging.getLogger(__name__)


def home() -> Home:
    """Return a new Home at each call, so that it reads the settings as they are now."""
    named = Home(os.environ.get("REDIAN_HOME") or "data")
    return named if named.is_bucket else Home(named.path.absolute())


def zone() -> ZoneInfo:
    """Return the schedules' zone."""
    return settings().timezone


def settings() -> Settings:
    """Return the settings that the schedules follow. While a bucket's store is down, they are those last seen."""
    place = home()
    try:
        return place.settings
    except StoreError as error:
        if not place.use_last_mirror():
            raise
        log.warning("%s", error)
        return place.settings
