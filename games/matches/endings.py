"""The order in which matches ended, as a stream, so that a bulk export resumes without a gap.

Times cannot give that order: a match may commit after another that ended later.
"""

from collections.abc import Iterator
from datetime import datetime

import msgspec

from events import store
from events.sql import hold_lock, query

STREAM = "endings"


class Ending(msgspec.Struct):
    match: str


def record(match_id: str, at: datetime) -> None:
    hold_lock(STREAM)
    number = store.last_version(STREAM) + 1
    body = msgspec.json.encode(Ending(match_id)).decode()
    store.append(STREAM, [store.Stored(number, "ended", 1, at, body)])
    query("UPDATE listing SET ending = %s WHERE id = %s", (number, match_id))


def scan() -> Iterator[tuple[int, str]]:
    return (
        (event.version, msgspec.json.decode(event.body, type=Ending).match) for event in store.scan(STREAM)
    )
