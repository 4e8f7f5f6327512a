"""The three computer players: one search, at three depths."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from games.engine.game import Situation
from games.engine.piles import minus_all
from games.strawberry_ninja.actions import Action, LayOut, Pass
from games.strawberry_ninja.cards import FIELD_SIZE, NINJA
from games.strawberry_ninja.facts import Fact
from games.strawberry_ninja.grid import ADJACENT
from games.strawberry_ninja.hunt import Hunt
from games.strawberry_ninja.memory import field_cards_seen
from games.strawberry_ninja.odds import rough
from games.strawberry_ninja.search import PLAIN_FIELD, OutOfSteps, Search, hiding_places, imagine
from games.strawberry_ninja.state import State
from games.strawberry_ninja.view import View

Known: TypeAlias = Situation[Action, Fact, View]
Appraisal: TypeAlias = Sequence[tuple[Action, float]]

EASY_SLIPS = 0.2
MEDIUM_LOOKAHEAD = 2
HARD_LOOKAHEAD = 4
HARD_STEPS = 18_000


def easy(known: Known) -> Action:
    """Sees one turn ahead and sometimes moves at random, but never pounces at random."""
    if known.view.phase == "lay_out" or (known.view.phase != "pounce" and known.rng.random() < EASY_SLIPS):
        return known.rng.choice(known.legal)
    return _on_a_plain_field(known, lookahead=0)[0][0]


def medium(known: Known) -> Action:
    return appraise(known)[0][0]


def hard(known: Known) -> Action:
    """Looks further than medium, and weighs what each unknown card may do."""
    return appraise_deeply(known, HARD_STEPS)[0][0]


def appraise_deeply(known: Known, steps: int) -> Appraisal:
    """As `appraise`, by the hard player's search. After `steps` it falls back to plain cards."""
    if known.view.phase == "lay_out":
        return appraise(known)
    state = _position(known)
    # Effects are not worth their steps while Kitty's walk is still a guess and there is time to spare.
    close = hiding_places(state).bit_count() == 1 or state.last_turn - state.turn < 2
    if close or not state.movement_unknown:
        horizon = state.turn + 1 if close else state.turn
        with suppress(OutOfSteps):
            return _ranked(known, state, Search(_mix(known), horizon, HARD_LOOKAHEAD, steps))
    return _on_a_plain_field(known, HARD_LOOKAHEAD)


def appraise(known: Known) -> Appraisal:
    """Each action with its chance to catch the Ninja in this hunt, best first."""
    if known.view.phase != "lay_out":
        return _on_a_plain_field(known, MEDIUM_LOOKAHEAD)
    chance = rough(FIELD_SIZE + 1, known.view.last_turn)
    # A cell with more neighbours leaves more ways to shift and to walk.
    values: list[tuple[Action, float]] = [
        (action, chance - 0.002 * (8 - len(ADJACENT[action.gap]) - len(ADJACENT[action.kitty])))
        for action in known.legal
        if isinstance(action, LayOut)
    ]
    known.rng.shuffle(values)
    return sorted(values, key=lambda pair: -pair[1])


def _on_a_plain_field(known: Known, lookahead: int) -> Appraisal:
    state = _position(known)
    return _ranked(known, state, Search(PLAIN_FIELD, state.turn, lookahead))


def _ranked(known: Known, state: State, search: Search) -> Appraisal:
    values = [(action, search.value(state, action)) for action in known.legal]
    # A pass wins a tie: a move that gains nothing would only puzzle the team.
    return sorted(values, key=lambda pair: (-round(pair[1], 9), not isinstance(pair[0], Pass)))


def _hunt(known: Known) -> Hunt:
    assert isinstance(known.rules, Hunt)
    return known.rules


def _position(known: Known) -> State:
    return imagine(known.view, _hunt(known).effects)


def _mix(known: Known) -> Mapping[str, float]:
    """How likely an unknown field card is to have each effect, given every hunt so far."""
    hunt = _hunt(known)
    certain = field_cards_seen(known.view, known.seen())
    shown = [card.card for card in known.view.grid if card and card.card and card.card != NINJA]
    possible = minus_all(hunt.box, certain)
    expected: defaultdict[str, float] = defaultdict(float)
    for card in minus_all(certain, shown):
        expected[hunt.effects[card]] += 1
    for card, copies in Counter(possible).items():
        expected[hunt.effects[card]] += copies * (FIELD_SIZE - len(certain)) / len(possible)
    return {effect: count / (FIELD_SIZE - len(shown)) for effect, count in expected.items() if count}
