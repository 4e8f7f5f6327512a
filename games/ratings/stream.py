"""A game's ladder stream: one event for each rated match, in the order in which they were rated.

An event holds the ratings that came out as well as the result that went in. Projections only copy
them, so neither a new release of openskill nor a new rule can rewrite history.
"""

from datetime import datetime

import msgspec
from msgspec import Struct

from events import store
from events.sql import hold_lock
from games.ratings.models import Rating, RatingChange
from games.ratings.skill import Skill

PREFIX = "ladder:"
_SCHEMA = 1


class Placing(Struct, frozen=True):
    player: str
    rank: int
    stayed: bool
    opponents: list[str]
    """Those against whom the match counted."""
    before: Skill
    after: Skill
    matches: int
    """How many matches have counted for the player, this one included."""


class Rated(Struct, frozen=True):
    match: str
    forfeit: bool
    placings: list[Placing]


def lock(game: str) -> None:
    """Be the only one to append to the game's ladder until this transaction ends."""
    hold_lock(PREFIX + game)


def append(game: str, at: datetime, rated: Rated) -> store.Stored:
    version = store.last_version(PREFIX + game) + 1
    event = store.Stored(version, "rated", _SCHEMA, at, msgspec.json.encode(rated).decode())
    store.append(PREFIX + game, [event])
    return event


def project(game: str, event: store.Stored) -> tuple[list[RatingChange], list[Rating]]:
    """The rows that an event adds, and the ratings that it replaces. None is saved yet."""
    rated = msgspec.json.decode(event.body, type=Rated)
    changes, ratings = [], []
    for placing in rated.placings:
        standing = {"game": game, "player": placing.player, **msgspec.structs.asdict(placing.after)}
        changes.append(
            RatingChange(
                **standing,
                version=event.version,
                match_id=rated.match,
                at=event.at,
                change=placing.after.rating - placing.before.rating,
                opponents=placing.opponents,
            )
        )
        if placing.opponents:
            ratings.append(Rating(**standing, matches=placing.matches))
    return changes, ratings
