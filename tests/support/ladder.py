"""Putting results on the ladder without playing the matches."""

from datetime import UTC, datetime

from games.engine.game import LEVELS
from games.ids import new_id
from server.results.ratings.ladder import Entrant, record
from server.results.ratings.models import Rating

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def finish(*players, ranks=None, left=(), forfeit=False, at=NOON, match_id=None, game="ninjato"):
    """Rate a match that `players`, account ids or AI levels, finished in this order."""
    entrants = [
        Entrant(*((None, player) if player in LEVELS else (player, None)), rank, player not in left)
        for player, rank in zip(players, ranks or range(1, len(players) + 1), strict=True)
    ]
    match_id = match_id or new_id()
    record(game, match_id, at, entrants, forfeit)
    return match_id


def ratings():
    return dict(Rating.objects.values_list("player", "rating"))


def counted():
    return dict(Rating.objects.values_list("player", "matches"))
