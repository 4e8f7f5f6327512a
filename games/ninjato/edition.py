"""The form of a Ninjato edition: the card data that an edition file holds."""

from typing import Literal

from msgspec import Struct

from games.ninjato.components import Card, Clan, Effect, RumorKind, Slot, Treasure


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Guard(_Entry, frozen=True):
    """A regular guard, who has one value against either approach."""

    value: int
    alarm: bool
    copies: int


class Fighter(_Entry, frozen=True):
    """The values that an attack must beat, by approach."""

    strength: int
    stealth: int


class Elite(_Entry, frozen=True):
    """An elite guard of one or two fighters, worth honor to the seat that beats it."""

    fighters: tuple[Fighter, ...]
    honor: int
    copies: int


class Skill(_Entry, frozen=True):
    """A skill tile. It costs one dojo card, unless the seat has a tile of its style."""

    effect: Effect
    style: str
    cost: Literal[Card, "any"]
    copies: int


class Envoy(_Entry, frozen=True):
    """An envoy, who gives influence in a clan. One with a mask can be disguised."""

    clan: Clan
    age: int
    mask: bool
    cost: tuple[Slot, ...]


class Rumor(_Entry, frozen=True):
    """A rumor, scored by its kind at the end of the game."""

    kind: RumorKind
    cost: tuple[Slot, ...]
    copies: int


class NinjatoEdition(_Entry, frozen=True):
    """Every card and tile of an edition, by id, with its copies."""

    dojo: dict[Literal["1", "2", "3", "4", "5"], int]
    treasures: dict[Treasure, int]
    scoring_order: dict[Literal["3", "5", "7"], tuple[Clan, ...]]
    guards: dict[str, Guard]
    elites: dict[str, Elite]
    skills: dict[str, Skill]
    envoys: dict[str, Envoy]
    rumors: dict[str, Rumor]


class NinjatoOptions(_Entry, frozen=True):
    """Ninjato has no options."""
