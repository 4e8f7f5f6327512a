"""A game's ladder stream: an event for each rated match, in order, and for each voiding of results.

An event holds the ratings that came out as well as the result that went in. Projections only copy
them, so neither a new release of openskill nor a new rule can rewrite history.
"""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from events.projections import Projection, Source, Table
from events.sql import query
from events.streams import Entry, EventType, Stream
from server.results.ratings.models import Rating, RatingChange
from server.results.ratings.skill import Skill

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


class Correction(Struct, frozen=True):
    player: str
    match: str
    """The last of the voided matches that it makes up for."""
    before: Skill
    after: Skill
    matches: int


class Voided(Struct, frozen=True):
    """A cheat's matches no longer count. The cheat starts afresh, and those who lost by them are repaid."""

    matches: list[str]
    reset: Correction
    refunds: list[Correction]


def of(game: str) -> Stream[Rated | Voided]:
    return Stream(PREFIX + game, EventType("rated", Rated), EventType("voided", Voided))


def project(game: str, event: Entry[Rated | Voided]) -> tuple[list[RatingChange], list[Rating]]:
    """The rows that an event adds, and the ratings that it replaces. None is saved yet."""
    changes, ratings = [], []

    def add(step: Placing | Correction, cause: str, match_id: str, opponents: list[str]) -> None:
        standing = {"game": game, "player": step.player, **msgspec.structs.asdict(step.after)}
        changes.append(
            RatingChange(
                **standing,
                version=event.version,
                match_id=match_id,
                at=event.at,
                change=step.after.rating - step.before.rating,
                opponents=opponents,
                cause=cause,
            )
        )
        if opponents or cause != "match":
            ratings.append(Rating(**standing, matches=step.matches))

    if isinstance(body := event.body, Rated):
        for placing in body.placings:
            add(placing, "match", body.match, placing.opponents)
    else:
        add(body.reset, "reset", body.reset.match, [])
        for refund in body.refunds:
            add(refund, "refund", refund.match, [])
    return changes, ratings


def with_kinds(ratings: list[Rating]) -> list[Rating]:
    """The ratings, each with the kind of its player, which no event holds."""
    rows = query("SELECT id, kind FROM account WHERE id = ANY(%s)", ([rating.player for rating in ratings],))
    kinds: dict[str, str] = dict(rows)
    for rating in ratings:
        rating.kind = kinds.get(rating.player, "ai")
    return ratings


def _rows(game: str) -> Iterator[Rating | RatingChange]:
    latest: dict[str, Rating] = {}
    for event in of(game).scan():
        changes, ratings = project(game, event)
        yield from changes
        latest.update((rating.player, rating) for rating in ratings)
    yield from with_kinds(list(latest.values()))


RATINGS = Table(Rating, "game")
Projection("ladders", Source(PREFIX, "Ladder", str), [RATINGS, Table(RatingChange, "game")], _rows)
