"""The order in which matches ended, by which a bulk export resumes without a gap.

Times cannot give it: a match may commit after another that ended later.
"""

from collections.abc import Iterable
from hashlib import blake2b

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


def check_of(number: int) -> str | None:
    """Tells the ending of this number, if there is one, from whichever has it in another history."""
    found = (f"{entry.body.match} {entry.at.timestamp()}" for entry in STREAM.read(number - 1, number))
    return next((blake2b(each.encode(), digest_size=6).hexdigest() for each in found), None)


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
