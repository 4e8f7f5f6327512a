"""A game of elimination: each seat in turn waits or jumps, and whoever jumps is out."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.game import Game
from games.engine.rules import Result, Rules


class Ledge(Struct, frozen=True):
    standing: tuple[int, ...]
    """The first is to act."""
    seats: int


class Move(Struct, frozen=True, tag="move"):
    jump: bool


class LedgeRules(Rules):
    def initial(self, seats, options):
        return Ledge(tuple(range(seats)), seats)

    def active(self, state):
        return state.standing[0] if len(state.standing) > 1 else None

    def legal_actions(self, state):
        return [Move(True), Move(False)] if len(state.standing) > 1 else []

    def decide(self, step, action):
        step.emit(action)

    def evolve(self, state, fact):
        return replace(state, standing=state.standing[1:] + (() if fact.jump else state.standing[:1]))

    def result(self, state):
        if len(state.standing) > 1:
            return None
        scores = tuple(int(seat in state.standing) for seat in range(state.seats))
        return Result(scores, tuple(2 - score for score in scores), state.standing)

    def is_out(self, state, seat):
        return seat not in state.standing

    def safe_action(self, view, legal):
        return Move(False)


LEDGE = Game(
    "ledge",
    "Ledge",
    max_seats=4,
    state_type=Ledge,
    action_type=Move,
    fact_type=Move,
    rules=LedgeRules,
    players={"easy": lambda known: Move(True)},
)
