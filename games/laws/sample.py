"""The games on which the laws are tried, and how a law says that it is broken."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from random import Random
from typing import Any

import msgspec

from games.engine.editions import bundled
from games.engine.errors import Invalid
from games.engine.game import Game
from games.laws.histories import History, Node
from games.laws.twins import Twins, twins_of

# A long game is played twice at each size of table, and a short one until there is as much to look at.
_FEWEST_ROUNDS = 2
_ENOUGH_POSITIONS = 1500
_TWINS = 600
_LONGEST_SHOWN = 200


class Broken(Exception):
    """A law does not hold. The message says what was seen, and what to mend."""

    def __init__(self, seen: str, advice: str, where: str = "") -> None:
        super().__init__("\n".join(filter(None, [seen, advice, where and f"Seen with {where}."])))


class Sample:
    def __init__(self, game: Game, histories: Sequence[History]) -> None:
        self.game = game
        self.histories = histories

    @classmethod
    def at_random(cls, game: Game, options: dict[str, Any]) -> "Sample":
        sizes = {*range(game.min_seats, game.max_seats + 1)[:4], game.max_seats}
        tables = [(edition, seats) for edition in bundled(game).values() for seats in sorted(sizes)]
        histories: list[History] = []
        positions = 0
        for number in count():
            if number >= _FEWEST_ROUNDS and positions >= _ENOUGH_POSITIONS:
                break
            for edition, seats in tables:
                try:
                    history = History(edition, seats, options, f"law-{seats}-{number}")
                except Invalid as fault:
                    raise Broken(
                        f"The options are refused: {fault}",
                        "Give every option a default, since the queue and the lobby send none.",
                    ) from None
                histories.append(history.play_at_random())
                positions += len(history.positions)
        return cls(game, histories)

    def positions(self, about: int | None = None) -> list[tuple[History, Node]]:
        """Every position with its history, or so many of them, picked by a fixed seed."""
        every = [(history, position) for history in self.histories for position in history.positions]
        return Random(0).sample(every, about) if about and about < len(every) else every

    def decisions(self, about: int) -> Iterator[tuple[History, Node, int]]:
        """Positions in which a seat is to act, with that seat."""
        for history, position in self.positions(about):
            if (seat := history.rules.active(position.state)) is not None:
                yield history, position, seat

    @cached_property
    def twins(self) -> list[Twins]:
        rng = Random(0)
        # Most games deal their secrets in the set-up, which is few of the positions.
        starts = [(history, history.positions[0]) for history in rng.choices(self.histories, k=_TWINS // 4)]
        return [
            pair for history, at in [*starts, *self.positions(_TWINS)] for pair in twins_of(history, at, rng)
        ]


def spelled(value: Any) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."


def difference(one: Any, other: Any) -> str:
    """The first place at which two values differ, and what each has there."""
    path, a, b = "", *(msgspec.json.decode(msgspec.json.encode(value)) for value in (one, other))
    if a == b:
        return f"in their types: {one!r:.{_LONGEST_SHOWN}} against {other!r:.{_LONGEST_SHOWN}}"
    while True:
        if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
            keys: Any = a
        elif isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
            keys = range(len(a))
        else:
            return f"at {path or 'the top'}: {spelled(a)} against {spelled(b)}"
        key = next(key for key in keys if a[key] != b[key])
        path, a, b = f"{path}/{key}", a[key], b[key]


def named(viewer: int | str | None) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"
