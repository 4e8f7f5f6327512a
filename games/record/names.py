"""What seats are called. Events hold ids, so names are looked up whenever a match is shown."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from games.record.match import STAND_IN, AnyMatch, Seat

SeatKind: TypeAlias = Literal["player", "guest", "bot", "ai", "open"]


class Person(NamedTuple):
    name: str | None
    """None once erased."""
    kind: SeatKind
    nicknames: Sequence[str | None] = ()
    """By seat, what they call those who share their screen. Nobody else is shown these."""


class Hidden(Person):
    """Someone who is shown under another name than the one on record."""


People: TypeAlias = Mapping[str, Person]
"""By account id."""

_UNKNOWN = Person(None, "player")


def name_of(account: str | None, people: People) -> str:
    return people.get(account or "", _UNKNOWN).name or "Deleted player"


def seat_kind(seat: Seat, people: People) -> SeatKind:
    if seat.account:
        return people.get(seat.account, _UNKNOWN).kind
    return "ai" if seat.level else "open"


def seat_name(seat: Seat, people: People) -> str | None:
    if seat.account:
        return name_of(seat.account, people)
    return f"{seat.level.capitalize()} AI" if seat.level else None


def stand_in(label: str) -> str:
    """Who plays a seat that was left."""
    return f"{STAND_IN.capitalize()} AI (for {label})"


def labels(match: AnyMatch, people: People, reader: str | None = None) -> list[str]:
    """A name for each seat that no other seat has. The account `reader` sees the nicknames that it gave."""
    nicknames = people.get(reader or "", _UNKNOWN).nicknames or [None] * len(match.seats)
    names = [
        nickname or seat_name(seat, people) or "Open seat"
        for seat, nickname in zip(match.seats, nicknames, strict=True)
    ]
    return [
        f"{name} ({names[: n + 1].count(name)})" if names.count(name) > 1 else name
        for n, name in enumerate(names)
    ]
