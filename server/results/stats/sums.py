"""Figures of any number of results, which can be added in any order and give the same bytes."""

import msgspec
from msgspec import Struct

RECENT = 50
SCALE = 10**9
"""A game's own figures are kept as whole multiples of its inverse, since sums of floats depend on order."""


class Count(Struct, frozen=True, array_like=True):
    matches: int = 0
    wins: int = 0
    scored: int = 0
    score: int = 0
    best: int | None = None

    def __add__(self, other: "Count") -> "Count":
        return Count(
            self.matches + other.matches,
            self.wins + other.wins,
            self.scored + other.scored,
            self.score + other.score,
            max((each.best for each in (self, other) if each.best is not None), default=None),
        )


class Sums(Struct, array_like=True):
    by_seats: dict[int, Count] = {}
    ahead: int = 0
    behind: int = 0
    recent: list[tuple[int, int]] = []
    """The last scores, oldest first, each after its time."""
    parts: dict[str, tuple[int, int]] = {}
    """Of each of the game's own figures, the sum and the number of matches."""
    title: str = ""
    rates: bool = True

    @property
    def whole(self) -> Count:
        return sum(self.by_seats.values(), Count())

    def add(self, other: "Sums") -> None:
        for seats, count in other.by_seats.items():
            self.by_seats[seats] = self.by_seats.get(seats, Count()) + count
        self.ahead += other.ahead
        self.behind += other.behind
        self.recent = sorted(self.recent + other.recent)[-RECENT:]
        for name, (value, matches) in other.parts.items():
            total, counted = self.parts.get(name, (0, 0))
            self.parts[name] = total + value, counted + matches
        self.title = max(self.title, other.title)
        self.rates &= other.rates

    def encoded(self) -> str:
        tidy = msgspec.structs.replace(
            self, by_seats=dict(sorted(self.by_seats.items())), parts=dict(sorted(self.parts.items()))
        )
        return msgspec.json.encode(tidy).decode()


decode = msgspec.json.Decoder(Sums).decode
