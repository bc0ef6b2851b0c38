"""The daily DAG's timetable, whose backfills run the days that the form shows, wherever the browser is.

Airflow's form sends the start of its first day and the end of its last, converted to UTC, and not the browser's zone.
Airflow's own timetable takes the UTC dates for the days, so from New York it would run each day's next.
"""

from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta

from airflow.timetables.base import DagRunInfo
from airflow.timetables.trigger import CronPartitionTimetable

_EASTMOST = timedelta(hours=13, minutes=30)
"""A midnight gives away its zone only to within a day. This takes in those from Hawaii's to New Zealand's summer's."""
_SUMMER_TIME = timedelta(hours=1)
_DAY = timedelta(1)


class DailyTimetable(CronPartitionTimetable):
    def iter_partition_dagrun_infos(self, *, earliest: datetime, latest: datetime) -> Iterable[DagRunInfo]:
        earliest, latest = as_typed(earliest, latest)
        return super().iter_partition_dagrun_infos(earliest=earliest, latest=latest)


def as_typed(first: datetime, last: datetime) -> tuple[datetime, datetime]:
    """Turn bounds that are whole days in some zone into the midnights of those dates. Others are left as they are."""
    if first.utcoffset() or last.utcoffset():  # They still carry their zone, so their dates are those that were typed.
        return first, last
    is_end_of_day = last.minute % 15 == 14  # Every zone is a whole number of quarter hours from UTC.
    last_start = last.replace(second=0, microsecond=0) + timedelta(minutes=1) - _DAY if is_end_of_day else last
    slip = timedelta(seconds=(last_start.timestamp() - first.timestamp()) % _DAY.total_seconds())
    if first.minute % 15 or first.second or slip not in (timedelta(0), _SUMMER_TIME, _DAY - _SUMMER_TIME):
        return first, last
    return _date_of(first), _date_of(last_start)


def _date_of(midnight: datetime) -> datetime:
    return datetime.combine((midnight + _EASTMOST).date(), time(), UTC)
