"""The order in which matches ended, as a stream, so that a bulk export resumes without a gap.

Times cannot give that order: a match may commit after another that ended later.
"""

from datetime import datetime

from msgspec import Struct

from events.sql import query
from events.streams import EventType, Stream


class Ending(Struct):
    match: str


STREAM: Stream[Ending] = Stream("endings", EventType("ended", Ending))


def record(match_id: str, at: datetime) -> None:
    STREAM.lock()
    ending = STREAM.append(at, Ending(match_id))
    query("UPDATE listing SET ending = %s WHERE id = %s", (ending.version, match_id))
