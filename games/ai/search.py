"""Information-set Monte Carlo tree search, which knows no game.

Each round invents a state that fits what the seat knows, and plays it to the end. Every seat has a tree of
its own, whose branches are the redacted facts that it would be shown, so no imagined player acts on another's
secret. The budget counts moves and not seconds, so a decision follows from its seed alone.
"""

from dataclasses import dataclass, field
from math import log, sqrt
from random import Random
from typing import Any

from msgspec.json import encode

from games.engine.chance import RandomChance
from games.engine.game import Situation
from games.engine.rules import Result
from games.engine.steps import advance

_EXPLORATION = 0.7
_UNKNOWN = 0.5
"""The worth of a game that was not played to its end."""
_SCORE_WEIGHT = 0.2
_ACTIONS_PER_STEP = 50
"""Listing so many legal actions, or reading so many facts, is charged like making one move."""


@dataclass(slots=True)
class _Arm:
    """One action at one of a seat's decisions. Whether it is legal may depend on the invented state."""

    offered: int = 0
    tried: int = 0
    total: float = 0.0

    def promise(self) -> float:
        return self.total / self.tried + _EXPLORATION * sqrt(log(self.offered) / self.tried)

    def value(self) -> float:
        """The mean, drawn towards a loss by one more game, so that a lucky single try does not lead."""
        return self.total / (self.tried + 1)


@dataclass(slots=True)
class _Node:
    arms: dict[bytes, _Arm] = field(default_factory=dict)
    children: dict[bytes, "_Node"] = field(default_factory=dict)

    def select(self, legal: Any, rng: Random) -> tuple[Any, _Arm]:
        pairs = [(action, self.arms.setdefault(encode(action), _Arm())) for action in legal]
        for _, arm in pairs:
            arm.offered += 1
        untried = [pair for pair in pairs if not pair[1].tried]
        return rng.choice(untried) if untried else max(pairs, key=lambda pair: pair[1].promise())


@dataclass(frozen=True)
class Search:
    steps: int
    """How many moves are imagined for one decision."""
    competitive: bool = True

    def choose(self, known: Situation[Any, Any, Any]) -> Any:
        return self.appraise(known)[0][0]

    def appraise(self, known: Situation[Any, Any, Any]) -> list[tuple[Any, float]]:
        """Every legal action with its worth, from 0 for a sure loss to 1 for a sure win, best first."""
        roots = {known.seat: _Node()}
        left = self.steps
        while left > 0:
            left = self._imagine(known, roots, left)
        arms = roots[known.seat].arms
        valued = [(action, arms.get(encode(action), _Arm()).value()) for action in known.legal]
        return sorted(valued, key=lambda pair: -pair[1])

    def _imagine(self, known: Situation[Any, Any, Any], roots: dict[int, _Node], left: int) -> int:
        """Play one game on, and return the steps that are left."""
        rules, rng, chance = known.rules, known.rng, RandomChance(known.rng)
        state = rules.determinize(known.view, known.seen(), rng)
        left -= 1 + len(known.seen()) // _ACTIONS_PER_STEP
        # A rival starts out knowing its own secrets, which differ from one invented state to the next.
        start, facts = state, list[Any]()
        places: dict[int, tuple[_Node, int]] = {known.seat: (roots[known.seat], 0)}
        path: list[tuple[int, _Arm]] = []
        in_tree = True
        while (seat := rules.active(state)) is not None and (left > 0 or not path):
            legal = rules.legal_actions(state)
            if in_tree:
                if seat not in places:
                    first = roots.setdefault(seat, _Node()).children
                    places[seat] = first.setdefault(encode(rules.view(start, seat)), _Node()), 0
                node, told = places[seat]
                if path:
                    news = encode([rules.redact(fact, seat) for fact in facts[told:]])
                    node = node.children.setdefault(news, _Node())
                places[seat] = node, len(facts)
                action, arm = node.select(legal, rng)
                path.append((seat, arm))
                in_tree = arm.tried > 0
            else:
                action = rng.choice(legal)
            step = advance(rules, state, action, chance)
            state = step.state
            facts += step.facts
            left -= 1 + len(legal) // _ACTIONS_PER_STEP
        result = rules.result(state)
        for seat, arm in path:
            arm.tried += 1
            arm.total += self._worth(result, seat) if result else _UNKNOWN
        return left

    def _worth(self, result: Result, seat: int) -> float:
        """Mostly whether the seat won. Its score, or its lead, tells one win or loss from another."""
        won, lead = float(seat in result.winners), result.scores[seat]
        if self.competitive and len(result.scores) > 1:
            won /= len(result.winners) or 1
            gap = abs(lead - max(score for other, score in enumerate(result.scores) if other != seat))
            # The ranks say who is ahead, since in some games the lowest score wins.
            lead = gap if won else -gap
        return (1 - _SCORE_WEIGHT) * won + _SCORE_WEIGHT * (1 + lead / (abs(lead) + 5)) / 2
