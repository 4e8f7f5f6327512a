"""The one list of games. A third game is a new folder and a line here."""

from collections.abc import Mapping

from games.engine.errors import Invalid
from games.engine.game import Game
from games.ninjato.game import NINJATO
from games.refusal import Refusal
from games.strawberry_ninja.game import STRAWBERRY_NINJA

GAMES: Mapping[str, Game] = {game.id: game for game in (NINJATO, STRAWBERRY_NINJA)}


def game_named(game_id: str) -> Game:
    """The game that a document's `game` field names."""
    if game_id not in GAMES:
        raise Invalid(f"The game must be one of {', '.join(GAMES)}.", "game")
    return GAMES[game_id]


def game_at(game_id: str) -> Game:
    """The game that a path names."""
    if game_id not in GAMES:
        raise Refusal("not_found", f"There is no such game. The games are {', '.join(GAMES)}.")
    return GAMES[game_id]
