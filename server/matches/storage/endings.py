"""The order in which matches ended, by which a bulk export resumes without a gap.

Times cannot give it: a match may commit after another that ended later.
"""

from collections.abc import Iterable

from msgspec import Struct

from events.followers import Follower
from events.order import Recorded
from events.projections import Projection, Source, Table
from events.streams import Entry, EventType, Stream
from server.matches.models import Ending, Listing
from server.matches.storage import log

ENDED = ("finished", "aborted")


class Ended(Struct):
    match: str


STREAM: Stream[Ended] = Stream("endings", EventType("ended", Ended))


def _row(entry: Entry[Ended]) -> Ending:
    return Ending(entry.version, entry.body.match)


def _number(event: Recorded) -> None:
    STREAM.lock()
    if not Ending.objects.filter(match_id=log.match_of(event)).exists():
        _row(STREAM.append(event.at, Ended(log.match_of(event)))).save(force_insert=True)


def _unnumbered() -> Iterable[str]:
    return Listing.objects.filter(status__in=ENDED, ending=None).values_list("id", flat=True)


FOLLOWER = Follower("ending", log.MATCHES, ENDED, _number, unfollowed=_unnumbered)
Projection(
    "endings",
    Source(STREAM.name, "The order of endings", lambda _: STREAM),
    [Table(Ending, None)],
    lambda stream: map(_row, stream.scan()),
)
