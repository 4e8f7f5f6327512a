"""The register of changes, and the small edits that they share."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, get_type_hints

from msgspec.structs import replace

from games.engine.piles import minus_all, plus_all
from games.ninjato.box import Box
from games.ninjato.state import Player, State

Part = TypeVar("Part")
Transition: TypeAlias = Callable[[Box, State, Any], State]

CHANGES: dict[type, Transition] = {}
"""By the type of a fact: the function that applies it."""


def applies(change: Transition) -> Transition:
    """Register a function for the type of its `fact` parameter."""
    CHANGES[get_type_hints(change)["fact"]] = change
    return change


def put(parts: tuple[Part, ...], index: int, part: Part) -> tuple[Part, ...]:
    changed = list(parts)
    changed[index] = part
    return tuple(changed)


def using(player: Player, tiles: tuple[str, ...]) -> Player:
    return replace(player, ready=minus_all(player.ready, tiles), used=plus_all(player.used, tiles))
