"""Pairs of games that differ in one action or one draw, which is how secrets are found without being named.

If a viewer is shown the same facts in both, the difference is a secret from that viewer.
"""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from games.engine.rules import AnyRules
from games.laws.histories import History, Node, Redraw

_MOVES_FOLLOWED = 12


class Twins(NamedTuple):
    """One move in both games, for a viewer who could not tell them apart before it."""

    history: History
    one: Node
    other: Node
    viewer: int | None
    first: bool
    """Whether this is the move at which the games part."""
    told_apart: bool
    """Whether the viewer is shown different facts for this move."""


def twins_of(history: History, start: Node, rng: Random) -> Iterator[Twins]:
    """Make the move that led to `start` otherwise, and go on alike while anyone cannot tell."""
    twin = _branch(history, start, rng)
    if twin is None or twin.last.new == start.new:
        return
    rules = history.rules
    # A seat knows what it chose itself.
    blind = [viewer for viewer in history.viewers if twin.last.action == start.action or viewer != start.seat]
    for position in history.positions[start.move : start.move + _MOVES_FOLLOWED]:
        if position is not start:
            state = twin.last.state
            if rules.active(state) != position.seat or position.action not in rules.legal_actions(state):
                return
            twin.play(position.action)
        for viewer in list(blind):
            told_apart = shown(rules, position.new, viewer) != shown(rules, twin.last.new, viewer)
            yield Twins(history, position, twin.last, viewer, position is start, told_apart)
            if told_apart:
                blind.remove(viewer)
        if not blind:
            return


def shown(rules: AnyRules, facts: list[Any], viewer: int | None) -> list[Any]:
    return [rules.redact(fact, viewer) for fact in facts]


def _branch(history: History, start: Node, rng: Random) -> History | None:
    legal = history.rules.legal_actions(start.before.state) if start.before else ()
    others = [action for action in legal if action != start.action]
    draws = [draw for draw, size in enumerate(start.piles) if size > 1]
    if draws and (not others or rng.random() < 0.5):
        draw = rng.choice(draws)
        return history.branch(start.move, start.action, Redraw(draw, rng.randrange(1, start.piles[draw])))
    # An action of the same type is the likeliest to look the same.
    alike = [action for action in others if type(action) is type(start.action)]
    return history.branch(start.move, rng.choice(rng.choice([alike or others, others]))) if others else None
