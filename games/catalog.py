"""The installed games: the two that ship with Tatami, and each entry point of the group `tatami.games`."""

import logging
from collections.abc import Callable, Mapping
from importlib.metadata import EntryPoint, entry_points

from games.ai.defaults import with_defaults
from games.engine.declaration import check_declaration
from games.engine.errors import Invalid
from games.engine.game import Game
from games.ninjato.game import NINJATO
from games.refusal import Refusal
from games.strawberry_ninja.game import STRAWBERRY_NINJA

logger = logging.getLogger(__name__)

GROUP = "tatami.games"

BUILT_IN = (NINJATO, STRAWBERRY_NINJA)

_games = {game.id: game for game in BUILT_IN}
_left_out: dict[str, str] = {}

GAMES: Mapping[str, Game] = _games
LEFT_OUT: Mapping[str, str] = _left_out
"""For each entry point that gave no game, by its name, the reason."""


class NotInstalled(Refusal):
    """A stored match is of a game that this process does not have."""

    def __init__(self, game_id: str) -> None:
        super().__init__(
            "not_found",
            f"The match is kept, but its game, `{game_id}`, is not installed on this server.",
            reason="game_not_installed",
            params={"game": game_id},
        )
        self.game = game_id


def installed(game_id: str) -> Game:
    """The game of a stored match."""
    if game_id not in GAMES:
        raise NotInstalled(game_id)
    return GAMES[game_id]


def game_named(game_id: str) -> Game:
    """The game that a document's `game` field names."""
    if game_id not in GAMES:
        raise Invalid(
            f"The game must be one of {', '.join(GAMES)}.",
            "game",
            reason="no_such_game",
            params={"games": list(GAMES)},
        )
    return GAMES[game_id]


def game_at(game_id: str) -> Game:
    """The game that a path names."""
    if game_id not in GAMES:
        raise Refusal(
            "not_found",
            f"There is no such game. The games are {', '.join(GAMES)}.",
            reason="no_such_game",
            params={"games": list(GAMES)},
        )
    return GAMES[game_id]


def adapt_plug_ins(adapt: Callable[[Game], Game]) -> None:
    """Replace each game that comes from another package. A process does this before it uses any."""
    _games.update({game.id: adapt(game) for game in _games.values() if game not in BUILT_IN})


def _discover() -> None:
    claims: dict[str, list[tuple[EntryPoint, Game]]] = {}
    for entry in entry_points(group=GROUP):
        try:
            game = entry.load()
            check_declaration(game)
        except (Exception, SystemExit) as error:
            _leave_out(entry, f"{type(error).__name__}: {error}")
        else:
            claims.setdefault(game.id, []).append((entry, game))
    for game_id, rivals in sorted(claims.items()):
        if game_id not in _games and len({game for _, game in rivals}) == 1:
            _games[game_id] = with_defaults(rivals[0][1])
            continue
        # Neither of two packages is chosen, since the wrong one would misread the stored matches.
        owners = ["Tatami itself"] * (game_id in _games) + sorted(entry.value for entry, _ in rivals)
        for entry, _ in rivals:
            _leave_out(entry, f"The id `{game_id}` is claimed by {' and by '.join(owners)}.")


def _leave_out(entry: EntryPoint, cause: str) -> None:
    package = f" of the package {entry.dist.name}" if entry.dist else ""
    _left_out[entry.name] = f"The game `{entry.name} = {entry.value}`{package} is left out. {cause}"
    logger.error("%s", _left_out[entry.name])


_discover()
