"""The players and the appraisal of a game that brings none."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from games.ai.search import Search
from games.engine.game import Game, Level, Situation, no_appraisal

# Imagined moves for one decision. A worker allows medium 1 s of processor time, and hard 10 s.
MEDIUM_STEPS = 1_500
HARD_STEPS = 15_000


def at_random(known: Situation[Any, Any, Any]) -> Any:
    return known.rng.choice(known.legal)


def with_defaults(game: Game) -> Game:
    """The game with a player at every level, and an appraisal. One that has them all is returned as it is."""
    medium, hard = Search(MEDIUM_STEPS, game.competitive), Search(HARD_STEPS, game.competitive)
    players: dict[Level, Callable[[Situation[Any, Any, Any]], Any]] = {
        "easy": at_random,
        "medium": medium.choose,
        "hard": hard.choose,
    }
    appraise = medium.appraise if game.appraise is no_appraisal else game.appraise
    if players.keys() <= game.players.keys() and appraise is game.appraise:
        return game
    return replace(game, players={**players, **game.players}, appraise=appraise)
