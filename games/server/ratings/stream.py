"""A game's ladder stream: one event for each rated match, in the order in which they were rated.

An event holds the ratings that came out as well as the result that went in. Projections only copy
them, so neither a new release of openskill nor a new rule can rewrite history.
"""

from collections.abc import Collection

import msgspec
from msgspec import Struct

from events.sql import query
from events.streams import Entry, EventType, Stream
from games.server.ratings.models import Rating, RatingChange
from games.server.ratings.skill import Skill

PREFIX = "ladder:"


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


def of(game: str) -> Stream[Rated]:
    return Stream(PREFIX + game, EventType("rated", Rated))


def project(game: str, event: Entry[Rated]) -> tuple[list[RatingChange], list[Rating]]:
    """The rows that an event adds, and the ratings that it replaces. None is saved yet."""
    rated = event.body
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


def with_kinds(ratings: Collection[Rating]) -> Collection[Rating]:
    """The ratings, each with the kind of its player, which no event holds."""
    rows = query("SELECT id, kind FROM account WHERE id = ANY(%s)", ([rating.player for rating in ratings],))
    kinds: dict[str, str] = dict(rows)
    for rating in ratings:
        rating.kind = kinds.get(rating.player, "ai")
    return ratings
