"""What every step of the rules does: draw from a pile, and ask for the next decision."""

from typing import Any, TypeAlias, cast

from games.engine.rules import Step
from games.ninjato.box import Box
from games.ninjato.components import DiscardingPile, Phase, PileName
from games.ninjato.facts import Asked, Fact, Reshuffled
from games.ninjato.state import State

GameStep: TypeAlias = Step[State, Fact]


def draw(box: Box, move: GameStep, name: PileName, count: int) -> tuple[Any, ...]:
    """Up to `count` cards, sorted. They leave the pile when the caller emits the fact that names them."""
    pile: bytes = getattr(move.state, name + "_pile")
    kinds = box.decks[name].kinds
    if count == 1 and pile:
        return (kinds[pile[move.chance.pick(name, len(pile))]],)
    rest = bytearray(pile)
    drawn = []
    for _ in range(count):
        if not rest:
            rest += getattr(move.state, name + "_discards", b"")
            if not rest:
                break
            move.emit(Reshuffled(cast(DiscardingPile, name)))
        drawn.append(kinds[rest.pop(move.chance.pick(name, len(rest)))])
    return tuple(sorted(drawn))


def ask(move: GameStep, seat: int, phase: Phase) -> None:
    move.emit(Asked(seat, phase))
