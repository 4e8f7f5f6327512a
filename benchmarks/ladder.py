"""Does the ladder order players as their strength does? Simulated seasons, rated by the server's own model.

A result is drawn from the two true strengths. Most players meet those near their own rating, as in the queue,
and now and then an AI level. Farmers play only the easy AI, or only the weakest tenth of the players.
"""

import argparse
from dataclasses import dataclass
from random import Random
from statistics import correlation, median
from typing import Literal

from server.results.ratings.skill import NEWCOMER, PROVISIONAL_ABOVE, Skill, after_match, fixed_skills

PLAYERS = 200
FARMERS = 40
AI_SHARE = 0.2
CLEARLY_STRONGER = 200


@dataclass(eq=False)
class Player:
    strength: float
    habit: Literal["queue", "easy", "weakest", "level"]
    skill: Skill = NEWCOMER


def season(rng: Random, rounds: int) -> list[Player]:
    """The players who are no longer provisional, once each has sought so many matches."""
    levels = [Player(skill.rating, "level", skill) for skill in fixed_skills("ninjato").values()]
    honest = [Player(rng.gauss(1500, 300), "queue") for _ in range(PLAYERS - FARMERS)]
    farmers = [Player(rng.gauss(1500, 300), "easy" if n % 2 else "weakest") for n in range(FARMERS)]
    weakest = sorted(honest, key=lambda player: player.strength)[: PLAYERS // 10]

    def opponent(player: Player) -> Player:
        if player.habit == "easy":
            return min(levels, key=lambda level: level.strength)
        if player.habit == "weakest":
            return rng.choice(weakest)
        if rng.random() < AI_SHARE:
            return rng.choice(levels)
        waiting = [other for other in rng.sample(honest, 6) if other is not player]
        return min(waiting, key=lambda other: abs(other.skill.rating - player.skill.rating))

    for _ in range(rounds):
        for player in rng.sample(honest + farmers, PLAYERS):
            _play(rng, player, opponent(player))
    return [player for player in honest + farmers if player.skill.deviation <= PROVISIONAL_ABOVE]


def _play(rng: Random, one: Player, other: Player) -> None:
    won = rng.random() < 1 / (1 + 10 ** ((other.strength - one.strength) / 400))
    first, second = (one.skill, 2 - won), (other.skill, 1 + won)
    one.skill = after_match(*first, [second])
    if other.habit != "level":
        other.skill = after_match(*second, [first])


def rank_correlation(players: list[Player]) -> float:
    by_strength = sorted(players, key=lambda player: player.strength)
    by_rating = sorted(players, key=lambda player: player.skill.rating)
    return correlation(range(len(players)), [by_rating.index(player) for player in by_strength])


def overtaken(players: list[Player], habit: str) -> list[bool]:
    """For each player of this habit, and each clearly stronger one: whether the weaker is above."""
    return [
        weaker.skill.rating > stronger.skill.rating
        for weaker in players
        for stronger in players
        if weaker.habit == habit and stronger.strength >= weaker.strength + CLEARLY_STRONGER
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seasons", type=int, default=4)
    parser.add_argument("--rounds", type=int, nargs="+", default=[50, 100], help="matches that each seeks")
    flags = parser.parse_args()
    for rounds in flags.rounds:
        seasons = [season(Random(number), rounds) for number in range(flags.seasons)]
        correlations = [rank_correlation(players) for players in seasons]
        print(f"{rounds} rounds: a median of {median(map(len, seasons))} of {PLAYERS} are not provisional")
        print(f"  rank correlation: median {median(correlations):.3f}, lowest {min(correlations):.3f}")
        for habit in ("queue", "easy", "weakest"):
            pairs = [pair for players in seasons for pair in overtaken(players, habit)]
            print(
                f"  {habit}: above one who is {CLEARLY_STRONGER} stronger: {sum(pairs)} of {len(pairs)} pairs"
            )


if __name__ == "__main__":
    main()
