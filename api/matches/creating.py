"""Making matches, and listing them."""

from functools import partial
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from msgspec import UNSET, Meta, UnsetType
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of, reader_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Cursor, Keyset, Limit, Page
from api.matches.inputs import IDEMPOTENCY_KEY, MatchAnswer, SeatChoices, answer, create_once
from games.engine.editions import STANDARD
from games.record.clock import Clock
from games.record.settings import Seed, Visibility
from games.record.views import GameId, GameOptions, MatchSummary, MatchView
from server.accounts.rates import Policy
from server.matches.commands import creation
from server.matches.reads import listing
from server.matches.reads.filters import Filters


class NewMatch(Input, frozen=True):
    """Without `clock`, a match of `me` and AI seats is untimed. Rated means timed.

    Without `visibility`, one that is rated or has an `open` seat is public, and any other is unlisted.
    """

    game: GameId
    seats: SeatChoices
    options: GameOptions = {}
    edition: str = STANDARD
    clock: Clock | UnsetType | None = UNSET
    visibility: Visibility | UnsetType = UNSET
    rated: bool = False
    seed: Seed | None = None


class NewFork(Input, frozen=True):
    """Without `visibility`, a fork is no more public than its parent, and listed only for an `open` seat."""

    at: Annotated[int, Meta(ge=1)]
    seats: SeatChoices
    clock: Clock | UnsetType | None = UNSET
    visibility: Visibility | UnsetType = UNSET


class ListQuery(Filters, frozen=True):
    order: Annotated[
        Literal["newest", "deadline"],
        Meta(description="`deadline` puts the nearest deadline first, and none last."),
    ] = "newest"
    limit: Limit = 50
    cursor: Cursor | None = None


class Matches(Endpoint):
    @Operation("listMatches", {200: Page[MatchSummary]}, query=ListQuery, cost="light")
    def get(self, request: Request, query: ListQuery) -> Response:
        """List public matches and your own, newest first."""
        by_deadline = query.order == "deadline"
        fetch, key = (listing.soonest, listing.DeadlineKey) if by_deadline else (listing.newest, listing.Key)
        rows: Keyset[Any] = Keyset(partial(fetch, reader_of(request), query), lambda row: row[0], key)
        return self.page(query, rows, lambda row: row[1])

    @Operation(
        "createMatch",
        {201: MatchView},
        "play",
        body=NewMatch,
        headers=IDEMPOTENCY_KEY,
        query=MatchAnswer,
        cost="light",
        per_account=[Policy("new_matches", 3_000, 60)],
    )
    def post(self, request: Request, body: NewMatch, query: MatchAnswer) -> HttpResponse:
        """Create a match.

        It starts as soon as its last seat is filled.
        """

        def create() -> MatchView:
            return creation.create(
                caller_of(request).id,
                body.game,
                body.seats,
                options=body.options,
                edition=body.edition,
                clock=body.clock,
                visibility=body.visibility,
                is_rated=body.rated,
                seed=body.seed,
            )

        return create_once(request, query, ["create", body], create)


class Fork(Endpoint):
    @Operation(
        "forkMatch",
        {201: MatchView},
        "play",
        body=NewFork,
        headers=IDEMPOTENCY_KEY,
        query=MatchAnswer,
        cost="replay",
        per_account=[Policy("forks", 120, 60)],
    )
    def post(self, request: Request, id: str, body: NewFork, query: MatchAnswer) -> HttpResponse:
        """Play on from a position of an ended match, unrated and with a new seed."""
        account = caller_of(request).id
        return create_once(
            request,
            query,
            ["fork", id, body],
            lambda: creation.fork(account, id, body.at, body.seats, body.clock, body.visibility),
        )


class Rematch(Endpoint):
    @Operation("rematch", {200: MatchView, 201: MatchView}, "play", query=MatchAnswer, cost="light")
    def post(self, request: Request, id: str, query: MatchAnswer) -> HttpResponse:
        """Play an ended match again.

        The first to ask creates the one successor (201), to which the other accounts are invited.
        Those who ask later are given it (200), and thereby accept.
        """
        match, created = creation.rematch(caller_of(request).id, id)
        return answer(query, match, created=created)
