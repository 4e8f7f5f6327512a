"""From the box to the first decision."""

from games.ninjato import rounds, supply
from games.ninjato.box import Box
from games.ninjato.components import HOUSES, Clan, TokenHonor
from games.ninjato.draws import GameStep, draw
from games.ninjato.facts import HandDealt, OrderDrawn, TokenPlaced
from games.ninjato.state import House, Player, State

FIRST_HAND = 4
FIRST_TOKENS: tuple[tuple[Clan, TokenHonor], ...] = (
    ("taira", 2),
    ("taira", 4),
    ("minamoto", 2),
    ("minamoto", 4),
    ("go_shirakawa", 6),
)


def initial(box: Box, seats: int) -> State:
    return State(
        players=(Player(),) * seats,
        houses=tuple(House(clan, honor) for clan, honor in FIRST_TOKENS),
        order=tuple(range(seats)),
        dojo_pile=box.decks["dojo"].full,
        treasures_pile=box.decks["treasures"].full,
        guards_pile=box.decks["guards"].full,
        elites_pile=box.decks["elites"].full,
        skills_pile=box.decks["skills"].full,
        disguises_pile=box.decks["disguises"].full,
        envoys_pile=box.decks["envoys"].full,
        rumors_pile=box.decks["rumors"].full,
    )


def set_up(box: Box, move: GameStep) -> None:
    seats = range(len(move.state.players))
    waiting = list(seats)
    move.emit(OrderDrawn(tuple(waiting.pop(move.chance.pick("order", len(waiting))) for _ in seats)))
    for number, (clan, honor) in zip(HOUSES, FIRST_TOKENS, strict=True):
        move.emit(TokenPlaced(None, number, clan, honor))
    supply.fill_houses(box, move)
    for seat in seats:
        cards = draw(box, move, "dojo", FIRST_HAND)
        move.emit(HandDealt(seat, len(cards), cards))
    supply.fill_dojo(box, move)
    supply.renew_sensei(box, move, 1)
    supply.fill_palace(box, move)
    supply.fill_pavilion(box, move)
    rounds.begin_round(move, 1)
