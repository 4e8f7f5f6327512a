"""A match, its log and its hints."""

from typing import Annotated, get_args

import msgspec
from django.http import HttpResponseBase
from msgspec import Meta, Struct
from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.response import Response

from api.http import etags
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.pages import Limit, Page, with_query
from api.matches.inputs import Include, Version, Viewpoint, included, wants_labels
from games.record.views import EventView, Extra, GameAction, MatchView
from server.accounts.rates import Policy
from server.matches.reads import hints, queries


class MatchQuery(Viewpoint, frozen=True):
    include: Include = ""
    at: Annotated[int, Meta(ge=1, description="The version at which to show the match.")] | None = None


class EventsQuery(Viewpoint, frozen=True):
    after: Annotated[Version, Meta(description="The version after which to start.")] = 0
    limit: Limit = 100
    include: Annotated[
        str,
        Meta(description="Any of `state,legal_actions,labels`, as they stood after each event."),
    ] = ""


class HintQuery(Viewpoint, frozen=True):
    at: Annotated[int, Meta(ge=1, description="A version of an ended match.")] | None = None


class Hint(Struct):
    """`value` compares the hints of one decision, and means nothing beyond it."""

    action: GameAction
    value: float


class Advice(Struct):
    version: int
    hints: list[Hint]


class Match(Endpoint):
    @Operation(
        "getMatch",
        {200: MatchView, 304: None},
        query=MatchQuery,
        headers=etags.HEADERS,
        cost="match",
    )
    def get(self, request: Request, id: str, query: MatchQuery) -> HttpResponseBase:
        """Read a match, now or as it stood at any version."""
        match = queries.read(id, query.reader(request), query.at)
        if wants_labels(query.include):
            match = queries.labelled(match)
        # Made from what this viewer is shown and nothing else, so that it can betray no secret.
        timeless = msgspec.json.encode(replace(match, server_time=None))
        return etags.tagged(request, Response(match), timeless)


class Events(Endpoint):
    @Operation("listEvents", {200: Page[EventView]}, query=EventsQuery, cost="match")
    def get(self, request: Request, id: str, query: EventsQuery) -> Response:
        """Read a match's events in order."""
        include = included(query.include, *get_args(Extra))
        events, more = queries.events(id, query.reader(request), query.after, query.limit, include)
        return Response(Page(events, with_query(request, after=events[-1].version) if more else None))


class Hints(Endpoint):
    @Operation(
        "getHint",
        {200: Advice},
        "read",
        query=HintQuery,
        cost="replay",
        per_account=[Policy("hints", 300, 60)],
    )
    def get(self, request: Request, id: str, query: HintQuery) -> Response:
        """Ask for your best few actions, as the medium AI sees them from your seat.

        It must be your turn, in a match that is not rated. With `at`, it is the seat that was to act
        then, in any ended match that you may read.
        """
        if query.at is None:
            version, best = hints.now(id, caller_of(request).id, query.reader(request).asked)
        else:
            version, best = hints.at(id, query.reader(request), query.at)
        return Response(Advice(version, [Hint(action, round(value, 3)) for action, value in best]))
