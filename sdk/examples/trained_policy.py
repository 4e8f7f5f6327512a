"""Train a Ninjato policy by self-play in the PettingZoo environment, then play it in a live match.

It needs the server's package with its `training` extra, beside the SDK. From a checkout:

    pip install ".[training]" ./sdk
    TATAMI_TOKEN=... python sdk/examples/trained_policy.py

The policy is the simplest that learns: a preference for each action, whatever the position. Put
your own model in its place; `observe` and `action_for` are all that live play adds.
"""

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tatami_client import Action, Match, run

from games.training import action_for, env, observe

GAMES_A_GENERATION = 10
LEARNING_RATE = 0.3


class Policy:
    def __init__(self, actions: int) -> None:
        self.preferences = np.zeros(actions)
        self.rng = np.random.default_rng(0)

    def chances(self, observation: dict[str, NDArray[Any]]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The legal actions, and how likely each is to be played."""
        legal = np.flatnonzero(observation["action_mask"])
        weights = np.exp(self.preferences[legal] - self.preferences[legal].max())
        return legal, weights / weights.sum()

    def choose(self, observation: dict[str, NDArray[Any]]) -> int:
        legal, chances = self.chances(observation)
        return int(self.rng.choice(legal, p=chances))


def self_play(table: Any, policy: Policy) -> list[tuple[int, NDArray[Any]]]:
    """One game. For each seat: its score, and the change that would make its choices likelier."""
    table.reset()
    gradients = {agent: np.zeros_like(policy.preferences) for agent in table.agents}
    outcomes = []
    for agent in table.agent_iter():
        observation, _, over, _, info = table.last()
        if over:
            outcomes.append((info["score"], gradients[agent]))
            table.step(None)
            continue
        legal, chances = policy.chances(observation)
        action = policy.choose(observation)
        gradients[agent][legal] -= chances
        gradients[agent][action] += 1
        table.step(action)
    return outcomes


def train(generations: int) -> Policy:
    """REINFORCE: do more of what the seats with high scores did."""
    table: Any = env("ninjato")
    table.reset(seed=0)
    policy = Policy(table.action_space("seat_0").n)
    for generation in range(1, generations + 1):
        outcomes = [outcome for _ in range(GAMES_A_GENERATION) for outcome in self_play(table, policy)]
        scores, gradients = (np.array(column) for column in zip(*outcomes, strict=True))
        advantages = (scores - scores.mean()) / (scores.std() + 1)
        policy.preferences += LEARNING_RATE * advantages @ gradients / GAMES_A_GENERATION
        print(f"Generation {generation}: mean honor {scores.mean():.0f}", flush=True)
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a policy, then play it against the easy AI.")
    parser.add_argument("--generations", type=int, default=40)
    policy = train(parser.parse_args().generations)

    def decide(match: Match) -> Action:
        return action_for(match, policy.choose(observe(match)))

    run(decide, challenge={"game": "ninjato", "seats": ["me", "ai:easy"]}, accept=False, matches=1, threads=1)


if __name__ == "__main__":
    main()
