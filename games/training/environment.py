"""Any game of the catalog as a PettingZoo AEC environment."""

from collections.abc import Mapping
from random import Random
from typing import Any, TypeAlias

import msgspec
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from games.engine.editions import STANDARD
from games.training.encoding import EditionChoice, Encoding, Observation, encoding_for
from games.training.episode import Episode

Environment: TypeAlias = AECEnv[str, Observation, int | None]


def env(
    game: str,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    edition: EditionChoice = STANDARD,
    render_mode: str | None = None,
) -> Environment:
    """An environment with the agents `seat_0` onwards, by default as few as the game allows."""
    return GameEnv(encoding_for(game, edition), seats, options or {}, render_mode)


class GameEnv(Environment):
    action_spaces: dict[str, spaces.Space[Any]]
    observation_spaces: dict[str, spaces.Space[Any]]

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
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"`render_mode` is None, 'ansi' or 'human', not {render_mode!r}.")
        self._episode = Episode(encoding, seats, options)
        self._seeds = Random()
        self.render_mode = render_mode
        self.possible_agents = [f"seat_{seat}" for seat in range(seats)]

        self._begin(str(self._seeds.getrandbits(128)))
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
        return self._episode.observe(self.possible_agents.index(agent))

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise ValueError("The game is over, and every agent has left it. Call `reset`.")
        agent, episode = self.agent_selection, self._episode
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{agent} must act: None is only for an agent whose game is over.")
        chosen = episode.encoding.action(action)
        if chosen not in episode.legal:
            spelled = msgspec.json.encode(chosen).decode()
            raise ValueError(f"Action {action}, {spelled}, is not in the `action_mask` of {agent}.")
        episode.play(chosen)
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What came of the last action, as a spectator would read it."""
        rules = self._episode.rules
        facts = (rules.redact(fact, None) for fact in self._episode.step.facts)
        text = " ".join(filter(None, (rules.describe(fact, self.possible_agents) for fact in facts)))
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, seed: str) -> None:
        self._episode.deal(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self._go_on()

    def _go_on(self) -> None:
        """Select the agent that is to act, or else end the game for all."""
        if (active := self._episode.active) is not None:
            self.agent_selection = self.possible_agents[active]
            return
        for seat, agent in enumerate(self.possible_agents):
            self.rewards[agent], self.infos[agent] = self._episode.ending(seat)
            self.terminations[agent] = True
        self._accumulate_rewards()
