"""Any game of the catalog as a PettingZoo AEC environment."""

from collections.abc import Mapping
from random import Random
from typing import Any, TypeAlias

import msgspec
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from games.engine.chance import SeededChance
from games.engine.editions import STANDARD
from games.engine.errors import Invalid
from games.engine.rules import Result, Step
from games.engine.steps import IllegalAction, begin, play
from games.engine.strict import convert
from games.training.encoding import EditionChoice, Encoding, Observation, encoding_for

Environment: TypeAlias = AECEnv[str, Observation, int | None]


def env(
    game: str,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    edition: EditionChoice = STANDARD,
    render_mode: str | None = None,
) -> Environment:
    """An environment with the agents `seat_0` onwards, by default as few as the game allows."""
    return OrderEnforcingWrapper(GameEnv(encoding_for(game, edition), seats, options or {}, render_mode))


class GameEnv(Environment):
    action_spaces: dict[str, spaces.Space[Any]]
    observation_spaces: dict[str, spaces.Space[Any]]
    _step: Step[Any, Any]

    def __init__(
        self, encoding: Encoding, seats: int | None, options: Mapping[str, Any], render_mode: str | None
    ) -> None:
        game = encoding.edition.game
        self.metadata = {
            "name": f"{game.id}_v1",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        seats = game.min_seats if seats is None else seats
        if not game.min_seats <= seats <= game.max_seats:
            raise ValueError(f"{game.name} takes {game.min_seats} to {game.max_seats} seats, not {seats}.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"`render_mode` is None, 'ansi' or 'human', not {render_mode!r}.")
        self._rules = game.rules(encoding.edition.cards, game.rules_version)
        try:
            self._options = convert(dict(options), game.options_type)
            self._rules.check_options(self._options)
        except Invalid as fault:
            raise ValueError(f"options: {fault}") from None
        self._encoding = encoding
        self._seeds = Random()
        self.render_mode = render_mode
        self.possible_agents = [f"seat_{seat}" for seat in range(seats)]

        self._begin("")
        sample = self.observe(self.possible_agents[0])
        self.action_spaces = {agent: spaces.Discrete(len(encoding.actions)) for agent in self.agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, sample["observation"].shape, np.float32),
                action_mask=spaces.Box(0, 1, sample["action_mask"].shape, np.int8),
            )
            for agent in self.agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Seed 7 deals as a server does for the seed "7". The resets that follow it are repeatable too."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self._begin(str(self._seeds.getrandbits(128) if seed is None else seed))
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        seat, state = self.possible_agents.index(agent), self._step.state
        legal = self._rules.legal_actions(state) if seat == self._rules.active(state) else ()
        return self._encoding.observation(self._rules.view(state, seat), seat, legal)

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} must act: None is only for an agent whose game is over.")
        chosen = self._encoding.action(action)
        try:
            self._step = play(self._rules, self._step.state, chosen, SeededChance(self._seed, self._move + 1))
        except IllegalAction:
            spelled = msgspec.json.encode(chosen).decode()
            raise ValueError(f"Action {action}, {spelled}, is not in the `action_mask` of {agent}.") from None
        self._move += 1
        if result := self._rules.result(self._step.state):
            self._end(result)
        else:
            self._select_agent()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What came of the last action, as a spectator would read it."""
        facts = (self._rules.redact(fact, None) for fact in self._step.facts)
        text = " ".join(filter(None, (self._rules.describe(fact, self.possible_agents) for fact in facts)))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, seed: str) -> None:
        self._seed, self._move = seed, 0
        self._step = begin(self._rules, len(self.possible_agents), self._options, SeededChance(seed, 0))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self._select_agent()

    def _select_agent(self) -> None:
        seat = self._rules.active(self._step.state)
        assert seat is not None
        self.agent_selection = self.possible_agents[seat]

    def _end(self, result: Result) -> None:
        for seat, agent in enumerate(self.possible_agents):
            self.rewards[agent] = 1.0 if seat in result.winners else -1.0
            self.terminations[agent] = True
            self.infos[agent] = {"score": result.scores[seat], "rank": result.ranks[seat]}
        self._accumulate_rewards()
