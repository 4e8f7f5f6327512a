"""The one step loop that the server, the AI and the verifier share."""

from collections.abc import Iterable
from typing import Any

from games.engine.chance import Chance
from games.engine.rules import Action, Fact, Rules, State, Step


class IllegalAction(Exception):
    """The action is not among the legal ones."""


def begin(rules: Rules[State, Any, Fact, Any], seats: int, options: Any, chance: Chance) -> Step[State, Fact]:
    step = Step(rules.evolve, rules.initial(seats, options), chance)
    rules.set_up(step)
    return step


def advance(
    rules: Rules[State, Action, Fact, Any], state: State, action: Action, chance: Chance
) -> Step[State, Fact]:
    """Resolve an action that was taken from `legal_actions`."""
    step = Step(rules.evolve, state, chance)
    rules.decide(step, action)
    return step


def play(
    rules: Rules[State, Action, Fact, Any], state: State, action: Action, chance: Chance
) -> Step[State, Fact]:
    """Resolve an action from outside, in canonical form, if it is legal."""
    if action not in rules.legal_actions(state):
        raise IllegalAction
    return advance(rules, state, action, chance)


def fold(rules: Rules[State, Any, Fact, Any], state: State, facts: Iterable[Fact]) -> State:
    evolve = rules.evolve
    for fact in facts:
        state = evolve(state, fact)
    return state
