"""A stream for each account that has sat in a public match, with an event whenever its shown name changes.

The events are empty. The feed looks the name up on reading, so erasure rewrites nothing.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.dispatch import receiver
from msgspec import Struct

from events import clock, store
from events.followers import Follower
from events.order import Recorded
from events.streams import EventType, Stream
from games.record.settings import Place
from server import signals
from server.matches.models import Listing
from server.matches.storage import log

PREFIX = "p:"


class Named(Struct):
    pass


class _Seating(Struct):
    """Whom a `created` or a `joined` event seats. Reading only this needs no game to be installed."""

    places: tuple[Place, ...] = ()
    account: str | None = None


def _stream(account: str) -> Stream[Named]:
    return Stream(PREFIX + account, EventType("named", Named))


def _introduce(event: Recorded) -> None:
    [row] = store.read(event.stream, event.version - 1, event.version)
    seating = msgspec.json.decode(row.body, type=_Seating)
    seated = {seating.account, *(place.account for place in seating.places if not place.invited)}
    for stream in map(_stream, sorted(filter(None, seated))):
        if stream.last_version():
            continue
        # A change of name holds this lock too, so it either sees this event or is committed before it.
        stream.lock()
        stream.append(event.at, Named())


def _of_public_matches(events: Sequence[Recorded]) -> list[Recorded]:
    public = Listing.objects.filter(id__in=map(log.match_of, events), public=True).exclude(origin="import")
    ids = set(public.values_list("id", flat=True))
    return [event for event in events if log.match_of(event) in ids]


FOLLOWER = Follower("players", log.MATCHES, ["created", "joined"], _introduce, narrow=_of_public_matches)


@receiver(signals.name_changed)
def note_change(accounts: list[str], **_: Any) -> None:
    for stream in map(_stream, sorted(accounts)):
        stream.lock()
        if stream.last_version():
            stream.append(clock.now(), Named())
