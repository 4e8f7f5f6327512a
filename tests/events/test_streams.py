from datetime import UTC, datetime

import pytest
from msgspec import Struct

from events.streams import EventType, Stream

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


class Opened(Struct):
    by: str


class Closed(Struct):
    pass


class OpenedBySeveral(Struct):
    by: list[str]


FIRST = Stream("door", EventType("opened", Opened), EventType("closed", Closed))
SECOND = Stream(
    "door",
    EventType("opened", OpenedBySeveral, [lambda body: {"by": [body["by"]]}]),
    EventType("closed", Closed),
)


def test_events_come_back_typed_and_in_order(db):
    assert FIRST.last() is None
    written = [FIRST.append(NOON, Opened("ada")), FIRST.append(NOON, Closed())]
    assert written == list(FIRST.scan()) == [(1, NOON, Opened("ada")), (2, NOON, Closed())]
    assert [FIRST.last()] == FIRST.read(after=1) == written[1:]


def test_each_type_is_upcast_on_its_own(db):
    FIRST.append(NOON, Opened("ada"))
    SECOND.append(NOON, Closed())
    SECOND.append(NOON, OpenedBySeveral(["ben", "cleo"]))
    assert [entry.body for entry in SECOND.read()] == [
        OpenedBySeveral(["ada"]),
        Closed(),
        OpenedBySeveral(["ben", "cleo"]),
    ]
    assert FIRST.read(1, 2)[0].body == Closed()
    with pytest.raises(ValueError, match="later release"):
        FIRST.read()
