"""What the public is told of each stored event. Of most kinds of stream it is told nothing."""

import logging
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import partial
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from events import store
from events.sql import query
from events.store import Stored
from games.catalog import NotInstalled
from games.engine.chance import commitment
from games.engine.game import Level
from games.ids import AI_PREFIX
from games.record import codec, events
from games.record.clock import Clock
from games.record.ruleset import Ruleset
from games.record.settings import ForkPoint, Origin
from games.record.views import PublicEvent, for_spectators
from server.feed import players
from server.matches.storage import editions, log
from server.results.ratings import stream as ladders
from server.tournaments import storage as tournaments

logger = logging.getLogger(__name__)


class FeedSeat(Struct):
    """A seat as the match was created. With neither an account nor a level, it was open."""

    account_id: str | None
    level: Level | None
    invited: bool


class FeedMatch(Struct):
    """What was settled when a match was created."""

    edition: str
    rules_version: int
    options: dict[str, Any]
    clock: Clock | None
    rated: bool
    origin: Origin
    fork: ForkPoint | None
    tournament_id: str | None
    seed_commitment: str
    seats: list[FeedSeat]


class FeedEntry(Struct):
    """Something public that happened. Its `type` says which other fields it has."""

    type: Literal["match_event", "rating", "tournament", "player"]
    at: datetime
    cursor: str
    game: Annotated[str, Meta(description="In all but `player`.")] | UnsetType = UNSET
    match_id: Annotated[str, Meta(description="In `match_event`.")] | UnsetType = UNSET
    event: PublicEvent | UnsetType = UNSET
    match: FeedMatch | UnsetType = UNSET
    account_id: (
        Annotated[str, Meta(description="In `player` and `rating`, and with a `joined` or `left` event.")]
        | UnsetType
    ) = UNSET
    rating: Annotated[int, Meta(description="In `rating`.")] | UnsetType = UNSET
    deviation: Annotated[int, Meta(description="In `rating`.")] | UnsetType = UNSET
    tournament_id: Annotated[str, Meta(description="In `tournament`.")] | UnsetType = UNSET
    name: Annotated[str | None, Meta(description="In `player`. Null if erased or suspended.")] | UnsetType = (
        UNSET
    )


Teller: TypeAlias = Callable[[Stored], list[FeedEntry]]
"""Gives the entries of one stream's event. Their cursors are left empty."""


def tellers(streams: Collection[str], game: str | None) -> dict[str, Teller]:
    """One for each of the streams that is public and, unless it belongs to no game, of this game."""
    found: dict[str, Teller] = {}
    for prefix, find in _SOURCES.items():
        if ids := [stream.removeprefix(prefix) for stream in streams if stream.startswith(prefix)]:
            found.update((prefix + id, teller) for id, teller in find(ids, game))
    return found


def _matches(ids: list[str], game: str | None) -> Iterable[tuple[str, Teller]]:
    firsts = store.read_each([(log.MATCHES + match_id, 1) for match_id in ids])
    for match_id, first in zip(ids, firsts, strict=True):
        try:
            created = codec.decode_created(first.schema, first.body)
        except NotInstalled:
            # Only its game can say what of it is secret.
            continue
        if created.visibility == "public" and game in (None, created.game):
            yield match_id, partial(_match_event, match_id, created, editions.ruleset_for(created))


def _match_event(match_id: str, created: events.Created, ruleset: Ruleset, row: Stored) -> list[FeedEntry]:
    try:
        change = codec.decode(ruleset.game, row.type, row.schema, row.body)
        shown = for_spectators(events.Event(row.version, row.at, change), ruleset.rules)
    except codec.FromTheFuture:
        raise
    except Exception:
        # One game's fault must not stop every follower of the server for good.
        logger.exception("The game %s cannot show an event of the match %s", created.game, match_id)
        kind: Any = row.type
        change, shown = None, PublicEvent(row.version, kind, row.at, None, None, None, [])
    entry = FeedEntry("match_event", row.at, "", created.game, match_id, shown)
    if row.version == 1:
        entry.match = _settings(created)
    elif isinstance(change, (events.Joined, events.Left)) and created.origin != "import":
        entry.account_id = change.account
    return [entry]


def _settings(created: events.Created) -> FeedMatch:
    return FeedMatch(
        edition=created.edition,
        rules_version=created.rules_version,
        options=created.options,
        clock=created.clock,
        rated=created.rated,
        origin=created.origin,
        fork=created.fork,
        tournament_id=created.tournament_id if created.origin == "tournament" else None,
        seed_commitment=commitment(created.seed),
        seats=[
            FeedSeat(None if created.origin == "import" else place.account, place.level, place.invited)
            for place in created.places
        ],
    )


def _ladders(games: list[str], game: str | None) -> Iterable[tuple[str, Teller]]:
    return ((each, partial(_ratings, each)) for each in games if game in (None, each))


def _ratings(game: str, row: Stored) -> list[FeedEntry]:
    _, ratings = ladders.project(game, ladders.of(game).decode(row))
    entry = partial(FeedEntry, "rating", row.at, "", game)
    return [
        entry(account_id=each.player, rating=round(each.rating), deviation=round(each.deviation))
        for each in ratings
        if not each.player.startswith(AI_PREFIX)
    ]


def _tournaments(ids: list[str], game: str | None) -> Iterable[tuple[str, Teller]]:
    rows = query("SELECT id, game FROM tournament WHERE id = ANY(%s) AND public", (ids,))
    return ((id, partial(_tournament, id, its)) for id, its in rows if game in (None, its))


def _tournament(tournament_id: str, game: str, row: Stored) -> list[FeedEntry]:
    return [FeedEntry("tournament", row.at, "", game, tournament_id=tournament_id)]


def _players(ids: list[str], game: str | None) -> Iterable[tuple[str, Teller]]:
    rows = query(
        "SELECT id, CASE WHEN NOT suspended THEN username END FROM account WHERE id = ANY(%s)", (ids,)
    )
    return ((id, partial(_player, id, name)) for id, name in rows)


def _player(account: str, name: str | None, row: Stored) -> list[FeedEntry]:
    return [FeedEntry("player", row.at, "", account_id=account, name=name)]


_SOURCES = {
    log.MATCHES: _matches,
    ladders.PREFIX: _ladders,
    tournaments.PREFIX: _tournaments,
    players.PREFIX: _players,
}
