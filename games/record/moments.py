"""Clocks count service time: milliseconds since 1970, less all the time that the service was down.

An outage therefore moves every deadline at once, without touching any match.
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)


class Moment(NamedTuple):
    at: datetime
    downtime: int = 0
    """The total of all outages before `at`, in milliseconds."""

    @property
    def service_time(self) -> int:
        return (self.at - _EPOCH) // MILLISECOND - self.downtime

    def calendar(self, service_time: int) -> datetime:
        """When a service time will come, if there is no further outage."""
        return _EPOCH + (service_time + self.downtime) * MILLISECOND
