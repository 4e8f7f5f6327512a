"""Strawberry Ninja's review engine: the hard player's search. Values are chances to catch the Ninja."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.chance import Chance
from games.engine.review import ReviewEngine, Thresholds
from games.strawberry_ninja import players
from games.strawberry_ninja.actions import Action, MoveKitty, Pass, Peek, Pounce, Shift
from games.strawberry_ninja.cards import FIELD_SIZE, NINJA
from games.strawberry_ninja.facts import Fact
from games.strawberry_ninja.grid import ADJACENT
from games.strawberry_ninja.hunt import HUNTS_TO_END, Hunt
from games.strawberry_ninja.odds import rough
from games.strawberry_ninja.players import Known
from games.strawberry_ninja.rules import DIFFICULT_TURNS, TURNS
from games.strawberry_ninja.search import PLAIN_FIELD, Search, hiding_places, imagine
from games.strawberry_ninja.state import State
from games.strawberry_ninja.view import View, view

THRESHOLDS = Thresholds(good=0.001, inaccuracy=0.03, mistake=0.08, blunder=0.2)
STEPS = 6000
_LAST_TURNS = 3

CATCH_RATES = {TURNS: 0.94, DIFFICULT_TURNS: 0.84}
"""By the turns in a hunt: how often medium players end one with a catch."""


class HuntEngine(ReviewEngine[State, Action, Fact, View]):
    version = "hard-1"
    unit = "catches"
    level_losses = MappingProxyType({"random": 0.123, "easy": 0.010, "medium": 0.003, "hard": 0.0})

    def __init__(self, hunt: Hunt, seats: int) -> None:
        self._hunt = hunt
        self._chances: dict[State, float] = {}

    def ranking(self, known: Known, played: Action) -> Sequence[tuple[Action, float]]:
        return players.appraise_deeply(known, STEPS)

    def thresholds(self, values: Sequence[float]) -> Thresholds:
        return THRESHOLDS

    def why(self, known: Known, played: tuple[Action, float], best: tuple[Action, float]) -> str:
        reason = _reason(imagine(known.view, self._hunt.effects), played[0], best[0])
        # Only a pounce is ever certain.
        chance = best[1] if isinstance(best[0], Pounce) else min(best[1], 0.99)
        return f"{reason}: the chance of a catch in this hunt was {chance:.0%}, and fell to {played[1]:.0%}."

    def prospects(self, state: State) -> Sequence[float]:
        return [state.catches + (self.chance_now(state) if _hunting(state) else 0)] * state.seats

    def win_chances(self, state: State) -> Sequence[float]:
        return [self._outlook(state).win] * state.seats

    def final_scores(self, state: State) -> Sequence[float]:
        return [self._outlook(state).score] * state.seats

    def fresh_deal(self, state: State) -> float:
        return rough(FIELD_SIZE + 1, state.last_turn) if state.phase == "lay_out" else 0.0

    def redeal(self, state: State, chance: Chance) -> State:
        if not _hunting(state):
            return state
        grid = list(state.grid)
        cells = [cell for cell, card in enumerate(grid) if card and not card.known]
        # The Ninja is placed first, since its place matters most and first draws are spread most evenly.
        for card in sorted(map(state.card, cells), key=lambda card: card.id != NINJA):
            grid[cells.pop(chance.pick("grid", len(cells)))] = card
        unknown = sorted(state.movement[: state.movement_unknown])
        top = [unknown.pop(chance.pick("unknown movement", len(unknown))) for _ in range(len(unknown))]
        return replace(state, grid=tuple(grid), movement=(*top, *state.movement[len(top) :]))

    def chance_now(self, state: State) -> float:
        """Of a catch in the hunt under way, from what the team knows."""
        position = imagine(view(state, None), self._hunt.effects)
        if position not in self._chances:
            search = Search(PLAIN_FIELD, position.turn, players.MEDIUM_LOOKAHEAD)
            legal = self._hunt.legal_actions(state)
            self._chances[position] = max(search.value(position, action) for action in legal)
        return self._chances[position]

    def _outlook(self, state: State) -> "_Ending":
        fresh = CATCH_RATES[state.last_turn]
        now = self.chance_now(state) if _hunting(state) else fresh
        return _ending(state.catches, state.escapes, now, fresh)


def _hunting(state: State) -> bool:
    return state.phase not in ("lay_out", "over")


class _Ending(NamedTuple):
    win: float
    score: float


def _ending(catches: int, escapes: int, now: float, later: float) -> _Ending:
    """What to expect if this hunt succeeds with the chance `now`, and each further one with `later`."""
    if HUNTS_TO_END in (catches, escapes):
        return _Ending(catches == HUNTS_TO_END, catches)
    caught, escaped = _ending(catches + 1, escapes, later, later), _ending(catches, escapes + 1, later, later)
    return _Ending(*(now * good + (1 - now) * bad for good, bad in zip(caught, escaped, strict=True)))


def _reason(state: State, played: Action, best: Action) -> str:
    places = hiding_places(state)
    found = places.bit_count() == 1

    def may_find(action: Action) -> bool:
        """Whether this turn's second shift can be of a hiding place."""
        if not isinstance(action, Shift) or state.phase == "extra_shift":
            return False
        seconds = set(ADJACENT[action.cell]) - {state.gap} if state.phase == "shift" else {action.cell}
        return any(places >> cell & 1 for cell in seconds)

    if isinstance(played, Pounce):
        if not places >> state.kitty & 1:
            return "The Ninja could not be under Kitty, so the better move hunts on"
        return f"Kitty was on only one of {places.bit_count()} hiding places, so the better move hunts on"
    if isinstance(best, Pounce):
        return f"{'Kitty was on the Ninja' if found else 'Time was running out'}, so the better move pounces"
    if isinstance(best, Peek):
        return "The better move looks at a card that tells more about where to steer Kitty"
    if found:
        if isinstance(best, Pass):
            return "Kitty's walk was already leading her to the Ninja"
        return "The better move brings Kitty's walk and the Ninja together in time"
    if may_find(best) and not may_find(played):
        how = "lets the second slide turn" if state.phase == "shift" else "turns"
        return f"The better move {how} up a card that may be the Ninja"
    if state.last_turn - state.turn < _LAST_TURNS:
        return "The better move lines Kitty's last steps up with a card that may be the Ninja"
    if isinstance(best, MoveKitty | Pass):
        return "The better move leaves Kitty better placed for the cards that may hide the Ninja"
    return "The better move keeps more hiding places within reach in the turns that are left"
