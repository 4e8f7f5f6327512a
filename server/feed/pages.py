"""Reading the feed from a cursor. Nothing is stored for it: a page is made from the order of events."""

import re
from hashlib import blake2b
from typing import NamedTuple

from events import followers, order, replica, store
from events.order import Placed
from games.engine.errors import Invalid
from games.refusal import Refusal
from server.announcements import Topic, announce
from server.feed import entries, players
from server.feed.entries import FeedEntry
from server.results.ratings import ladder

TOPIC = Topic("feed", "")
"""Its version is the last position given."""
_MOST_SCANNED = 5000
"""How many events one page may pass over, so that a long private stretch costs no more than a full page."""
_LEAST_SCANNED = 200


class Cursor(NamedTuple):
    position: int
    part: int
    """How many of the position's entries lie before the cursor, or 0 for all of them."""
    check: str
    """Tells the event from whichever has its position in another history."""

    def __str__(self) -> str:
        return f"{self.position}-{self.part}-{self.check}"


START = Cursor(0, 0, "0" * 12)


class Page(NamedTuple):
    entries: list[FeedEntry]
    cursor: Cursor
    more: bool


def parse(text: str, name: str) -> Cursor:
    if not (found := re.fullmatch(r"([0-9]{1,18})-([0-9]{1,9})-([0-9a-f]{12})", text)):
        raise Invalid("That is not a cursor that the feed gave out.", name, reason="malformed_cursor")
    return Cursor(int(found[1]), int(found[2]), found[3])


def latest() -> Cursor:
    last = head()
    return next(map(_cursor_of, order.places(last - 1, last)), START)


def require(cursor: Cursor) -> None:
    """Refuse a cursor that does not lie in this server's history."""
    here = [_cursor_of(each) for each in order.places(cursor.position - 1, cursor.position)]
    if cursor != START and here != [cursor._replace(part=0)]:
        raise Refusal(
            "cursor_lost",
            "That cursor is from another server, or from a history that a restore has discarded."
            " Drop your copy and start again without it.",
        )


def read(after: Cursor, limit: int, game: str | None = None) -> Page:
    """Up to `limit` entries. There may be fewer, even none, while there are `more`."""
    require(after)
    last, reached = head(), after
    position, end = after.position - bool(after.part), min(last, after.position + _MOST_SCANNED)
    found: list[FeedEntry] = []
    while position < end:
        placed = order.places(position, min(position + max(limit - len(found), _LEAST_SCANNED), end))
        for cursor, entry in _entries(placed, game):
            if cursor.position == after.position and 0 < cursor.part <= after.part:
                continue
            found.append(entry)
            if len(found) == limit:
                return Page(found, cursor, bool(cursor.part) or cursor.position < last)
        reached = _cursor_of(placed[-1])
        position = reached.position
    return Page(found, reached, position < last)


def catch_up() -> None:
    """Give a position to all that has been committed, and to the entries that follow from it."""
    followers.catch_up([players.FOLLOWER, ladder.FOLLOWER], followers.CATCH_UP_SECONDS / 4)
    order.sequence()


def head() -> int:
    return order.head()


class Announcer:
    """Tells the web processes whenever the order has grown, whoever gave the positions."""

    def __init__(self) -> None:
        self._announced = 0

    def __call__(self) -> None:
        if (position := order.head()) != self._announced:
            announce(TOPIC, position)
            self._announced = position


@replica.allowed()
def _entries(placed: list[Placed], game: str | None) -> list[tuple[Cursor, FeedEntry]]:
    tellers = entries.tellers({each.stream for each in placed}, game)
    public = [each for each in placed if each.stream in tellers]
    found = []
    for each, row in zip(public, store.read_each([(e.stream, e.version) for e in public]), strict=True):
        told, check = tellers[each.stream](row), _check(each)
        for number, entry in enumerate(told, 1):
            cursor = Cursor(each.position, number % len(told), check)
            entry.cursor = str(cursor)
            found.append((cursor, entry))
    return found


def _cursor_of(event: Placed) -> Cursor:
    return Cursor(event.position, 0, _check(event))


def _check(event: Placed) -> str:
    return blake2b(f"{event.stream} {event.version} {event.stamp}".encode(), digest_size=6).hexdigest()
