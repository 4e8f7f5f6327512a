"""The game under way in an environment, in observations and indexes."""

from collections.abc import Mapping
from typing import Any

from games.ai.turn import choose, situation
from games.engine.chance import SeededChance
from games.engine.errors import Invalid
from games.engine.game import Level
from games.engine.rules import Step
from games.engine.steps import advance, begin
from games.record.ruleset import ruleset_of
from games.training.encoding import Encoding, Observation


class Episode:
    """Its draws, and its AI's moves, are those of a server's match with the same seed."""

    def __init__(self, encoding: Encoding, seats: int, options: Mapping[str, Any]) -> None:
        self.game = encoding.edition.game
        ruleset = ruleset_of(encoding.edition, self.game.rules_version)
        try:
            self._options = ruleset.options(ruleset.check(seats, dict(options)))
        except Invalid as fault:
            raise ValueError(str(fault)) from None
        self.encoding, self.rules, self.seats = encoding, ruleset.rules, seats
        self.deal("")

    def deal(self, seed: str) -> None:
        self._seed, self._move = seed, 0
        self._facts: list[Any] = []
        self._reach(begin(self.rules, self.seats, self._options, SeededChance(seed, 0)))

    def observe(self, seat: int) -> Observation:
        legal = self.legal if seat == self.active else ()
        return self.encoding.observation(self.rules.view(self.step.state, seat), seat, legal)

    def play(self, action: Any) -> None:
        """Make one of `legal`."""
        self._move += 1
        self._reach(advance(self.rules, self.step.state, action, SeededChance(self._seed, self._move)))

    def play_ai(self, level: Level | None) -> None:
        """Let a level decide, or with None, chance."""
        known = situation(self.rules, self.step.state, lambda: self._facts, self._seed, self._move + 1)
        self.play(choose(self.game, level, known) if level else known.rng.choice(known.legal))

    def ending(self, seat: int) -> tuple[float, dict[str, int]]:
        """A seat's reward and `info`, once the game is over."""
        result = self.rules.result(self.step.state)
        assert result is not None
        reward = 1.0 if seat in result.winners else -1.0
        return reward, {"score": result.scores[seat], "rank": result.ranks[seat]}

    def _reach(self, step: Step[Any, Any]) -> None:
        self.step = step
        self._facts += step.facts
        self.active = self.rules.active(step.state)
        self.legal = () if self.active is None else self.rules.legal_actions(step.state)
