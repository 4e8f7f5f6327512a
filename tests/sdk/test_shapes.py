import pytest
from tatami_client import Clock, Match, QueueRequest, Result, Seat

from api.queue import NewQueueEntry
from games.record import clock, events, views


@pytest.mark.parametrize(
    ("shape", "served"),
    [
        (Match, views.MatchView),
        (Seat, views.SeatView),
        (Result, events.Outcome),
        (Clock, clock.Clock),
        (QueueRequest, NewQueueEntry),
    ],
)
def test_the_sdks_types_have_the_servers_fields(shape, served):
    assert set(shape.__annotations__) - {"events"} == set(served.__struct_fields__)
