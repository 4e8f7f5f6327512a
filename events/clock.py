"""The one clock of every process on every host: Postgres's.

A process counts on from its last reading with its monotonic clock, so it does not matter how its host's
calendar clock is set, or when. Until the first reading, that calendar clock stands in.
"""

import time
from datetime import UTC, datetime

_offset = time.time() - time.monotonic()  # noqa: TID251


def timestamp() -> float:
    return time.monotonic() + _offset


def now() -> datetime:
    return datetime.fromtimestamp(timestamp(), UTC)


def correct(reading: float, asked: float) -> None:
    """Postgres read this timestamp between the monotonic time `asked` and now.

    The clock moves only as far as that proves it wrong, so a slow answer does not disturb it.
    """
    global _offset
    _offset = min(max(_offset, reading - time.monotonic()), reading - asked)
