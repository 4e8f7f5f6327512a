"""The true state of a game. It is stored on every move, so it is kept small."""

from typing import TypeAlias

from msgspec import Struct

from games.engine.rules import Result
from games.ninjato.components import (
    SHURIKEN,
    Approach,
    Card,
    Clan,
    HouseNumber,
    Phase,
    Place,
    TokenHonor,
    Treasure,
)

Packed: TypeAlias = bytes
"""A pile as `Deck` packs it."""


class _Part(Struct, frozen=True, array_like=True, gc=False):
    pass


class Player(_Part, frozen=True):
    honor: int = 0
    shuriken: int = SHURIKEN
    hand: tuple[Card, ...] = ()
    treasures: tuple[Treasure, ...] = ()
    ready: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    envoys: tuple[str, ...] = ()
    rumors: tuple[str, ...] = ()
    elites: tuple[str, ...] = ()


class House(_Part, frozen=True):
    clan: Clan
    honor: TokenHonor
    sentry: str | None = None
    plain: tuple[Treasure, ...] = ()
    red: tuple[Treasure, ...] = ()


class Raid(_Part, frozen=True):
    house: HouseNumber
    approach: Approach
    loot: tuple[Treasure, ...] = ()
    guard: str | None = None
    fighter: int = 0


class Scoring(_Part, frozen=True):
    disguised: tuple[str, ...] = ()
    clan: Clan | None = None
    place: Place | None = None
    took_honor: tuple[Clan, ...] = ()


class State(_Part, frozen=True, kw_only=True):
    phase: Phase = "place"
    seat: int = 0
    """The seat that decides now. It means nothing once the game is over."""
    players: tuple[Player, ...]
    raid: Raid | None = None
    houses: tuple[House, ...]
    round: int = 1
    order: tuple[int, ...]
    dojo_stack: tuple[int, ...] = ()
    picks_left: int = 0

    dojo: tuple[Card, ...] = ()
    sensei: tuple[str, ...] = ()
    palace: tuple[str, ...] = ()
    pavilion: tuple[str, ...] = ()

    dojo_pile: Packed
    treasures_pile: Packed
    guards_pile: Packed
    elites_pile: Packed
    skills_pile: Packed
    disguises_pile: Packed
    envoys_pile: Packed
    rumors_pile: Packed
    dojo_discards: Packed = b""
    treasures_discards: Packed = b""
    guards_discards: Packed = b""
    elites_discards: Packed = b""

    scoring: Scoring | None = None
    result: Result | None = None


def raid_of(state: State) -> Raid:
    assert state.raid is not None
    return state.raid


def scoring_of(state: State) -> Scoring:
    assert state.scoring is not None
    return state.scoring
