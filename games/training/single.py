"""One seat of a game as a Gymnasium environment, with AI levels in the others."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from games.engine.editions import STANDARD
from games.engine.game import Level
from games.training.encoding import EditionChoice, encoding_for
from games.training.episode import Episode

Vector = NDArray[np.float32]


def single_agent(
    game: str,
    opponents: Sequence[str] = ("medium",),
    seat: int | None = None,
    options: Mapping[str, Any] | None = None,
    edition: EditionChoice = STANDARD,
) -> "SingleAgentEnv":
    """The agent plays `seat`, or one drawn for each game. `opponents`, levels or `random`, play the rest."""
    encoding = encoding_for(game, edition)
    levels: dict[str, Level | None] = {"random": None} | {
        name: name for name in encoding.edition.game.players
    }
    if isinstance(opponents, str) or not all(name in levels for name in opponents):
        raise ValueError(f"`opponents` is a list of {', '.join(levels)}, not {opponents!r}.")
    if seat is not None and seat not in range(len(opponents) + 1):
        raise ValueError(f"`seat` is None or from 0 to {len(opponents)}, not {seat!r}.")
    episode = Episode(encoding, len(opponents) + 1, options or {})
    env = SingleAgentEnv(episode, [levels[name] for name in opponents], seat)
    # With a spec, Gymnasium can make more of the same.
    arguments = {"game": game, "opponents": opponents, "seat": seat, "options": options, "edition": edition}
    env.spec = EnvSpec(f"tatami/{game}-v1", f"{__name__}:single_agent", kwargs=arguments)
    return env


class SingleAgentEnv(gymnasium.Env[Vector, np.int64]):
    def __init__(self, episode: Episode, opponents: Sequence[Level | None], seat: int | None) -> None:
        self._episode, self._opponents, self._wanted_seat = episode, opponents, seat
        self._seat: int | None = None
        self.observation_space = spaces.Box(0, 1, episode.observe(0)["observation"].shape, np.float32)
        self.action_space = spaces.Discrete(len(episode.encoding.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        episode, rng = self._episode, self.np_random
        self._seat = int(rng.integers(episode.seats)) if self._wanted_seat is None else self._wanted_seat
        episode.deal(rng.bytes(16).hex() if seed is None else str(seed))
        self._let_others_play(self._seat)
        return episode.observe(self._seat)["observation"], {"seat": self._seat}

    def step(self, action: int | np.int64) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """An action outside the mask loses at once, since Gymnasium lets a caller try any of the space."""
        episode, seat = self._episode, self._seat
        if seat is None:
            raise gymnasium.error.ResetNeeded("No game is under way. Call `reset`.")
        chosen = episode.encoding.action(int(action))
        if legal := chosen in episode.legal:
            episode.play(chosen)
            self._let_others_play(seat)
        observation = episode.observe(seat)["observation"]
        # Some games can end before the agent's first decision. Any action then brings the result.
        if episode.active is None:
            reward, info = episode.ending(seat)
            return observation, reward, True, False, info
        if not legal:
            return observation, -1.0, True, False, {"illegal_action": True}
        return observation, 0.0, False, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each legal action, as sb3-contrib's MaskablePPO asks."""
        return self._episode.encoding.mask(self._episode.legal).view(np.bool_)

    def _let_others_play(self, seat: int) -> None:
        episode = self._episode
        while (active := episode.active) is not None and active != seat:
            episode.play_ai(self._opponents[active - (active > seat)])
