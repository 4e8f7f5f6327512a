"""The one list of games. A third game is a new folder and a line here."""

from collections.abc import Mapping

from games.engine.game import Game
from games.ninjato.game import NINJATO
from games.strawberry_ninja.game import STRAWBERRY_NINJA

GAMES: Mapping[str, Game] = {game.id: game for game in (NINJATO, STRAWBERRY_NINJA)}
