"""The games and their editions."""

from datetime import datetime
from functools import cache, partial
from typing import Annotated, Any

import msgspec
from django.http import HttpResponse, HttpResponseBase
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.http import etags, problems
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Media, Operation
from api.http.pages import Keyset, Limit, Page, PageQuery, newest_first
from api.http.routes import PREFIX, Route
from api.http.throttling import UPLOADS
from games.catalog import GAMES, game_at
from games.engine.edition_files import read_edition
from games.engine.editions import Edition, bundled
from games.engine.errors import Invalid
from games.engine.game import Game, Level
from games.engine.texts import CardText
from games.record.ruleset import ruleset_of
from games.refusal import Refusal
from server.accounts.rates import Policy
from server.matches.storage import editions, uploads

_REWORDABLE = "public, max-age=3600"
"""For texts that only a new release can change."""


class Schemas(Struct):
    """JSON Schemas, each complete in itself."""

    options: dict[str, Any]
    action: dict[str, Any]
    view: dict[str, Any]
    fact: dict[str, Any]
    edition: dict[str, Any]


class GameInfo(Struct):
    """A game. `editions` are the bundled ones; an uploaded one is known by its id.

    `board` is the address of a board for the web client, if the game's package brings one.
    """

    id: str
    name: str
    summary: str
    min_seats: int
    max_seats: int
    competitive: bool
    rules_version: int
    ai_levels: list[Level]
    editions: list[str]
    schemas: Schemas
    board: str | None


class EditionData(Struct):
    """An edition's cards. Beside these fields stand its tables, as the game's `edition` schema has them."""

    id: str
    game: str


class OwnEdition(Struct):
    """An edition that you have uploaded. Only you are shown its `name`."""

    id: str
    game: str
    name: str | None
    created_at: datetime


class UploadQuery(Input, frozen=True):
    name: Annotated[str, Meta(max_length=100, description="What `/me/editions` is to call it.")] | None = None


class CardsQuery(PageQuery, frozen=True):
    limit: Limit = 200


class Games(Endpoint):
    @Operation("listGames", {200: Page[GameInfo]}, query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List the games."""

        def fetch(after: str | None, count: int) -> list[Game]:
            return [GAMES[game] for game in sorted(GAMES) if game > (after or "")][:count]

        return self.page(query, Keyset(fetch, lambda game: game.id, str), _info)


class OneGame(Endpoint):
    @Operation("getGame", {200: GameInfo}, cost="light")
    def get(self, request: Request, game: str) -> Response:
        """Read a game's seat range, AI levels, editions and schemas."""
        return Response(_info(game_at(game)))


class GameRules(Endpoint):
    @Operation(
        "getRules",
        {200: Media("text/markdown", "The rules, under a title."), 304: None},
        headers=etags.HEADERS,
        cost="light",
    )
    def get(self, request: Request, game: str) -> HttpResponseBase:
        """Read a game's rules for a player, as Markdown."""
        found = game_at(game)
        text = found.rules_text or f"# {found.name}\n\n{found.summary}\n"
        return etags.tagged(
            request, HttpResponse(text, "text/markdown; charset=utf-8"), text.encode(), _REWORDABLE
        )


class Editions(Endpoint):
    @Operation(
        "uploadEdition",
        {201: EditionData},
        "play",
        body=Media("text/plain", "An edition file: JSON if it starts with `{`, else TOML."),
        query=UploadQuery,
        cost="heavy",
        per_account=[Policy("editions", 20, 60)],
        per_address=[UPLOADS],
    )
    def post(self, request: Request, game: str, body: bytes, query: UploadQuery) -> HttpResponseBase:
        """Upload an edition.

        Its `id` is derived from its content, so the same cards always get the same one.
        """
        try:
            edition = read_edition(body, game_at(game))
        except Invalid as fault:
            return problems.invalid(fault, "invalid_edition")
        uploads.add(caller_of(request).id, edition, query.name)
        return Response(
            _data(edition), 201, headers={"Location": f"{PREFIX}/games/{game}/editions/{edition.id}"}
        )


class OwnEditions(Endpoint):
    @Operation("listMyEditions", {200: Page[OwnEdition]}, "read", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List the editions that you have uploaded, newest first."""
        rows = newest_first(partial(uploads.listed, caller_of(request).id))
        return self.page(query, rows, lambda row: OwnEdition(row.id, row.game, row.name, row.created_at))


class OneEdition(Endpoint):
    @Operation("getEdition", {200: EditionData, 304: None}, headers=etags.HEADERS, cost="light")
    def get(self, request: Request, game: str, id: str) -> HttpResponseBase:
        """Read an edition's card data, which never changes."""
        data = _data(_edition_at(game, id))
        return etags.tagged(request, Response(data), msgspec.json.encode(data), "public, max-age=86400")


class Cards(Endpoint):
    @Operation(
        "listCards", {200: Page[CardText], 304: None}, query=CardsQuery, headers=etags.HEADERS, cost="light"
    )
    def get(self, request: Request, game: str, id: str, query: CardsQuery) -> HttpResponseBase:
        """List an edition's cards as a player reads them.

        An `id` is the one that views and actions use, and is unique within its `kind`.
        """
        edition = _edition_at(game, id)
        cards = list(enumerate(ruleset_of(edition, edition.game.rules_version).rules.card_texts()))

        def fetch(after: int | None, count: int) -> list[tuple[int, CardText]]:
            return [card for card in cards if after is None or card[0] > after][:count]

        page = self.page(query, Keyset(fetch, lambda card: card[0], int), lambda card: card[1])
        return etags.tagged(request, page, msgspec.json.encode(page.data), _REWORDABLE)


def _edition_at(game: str, edition_id: str) -> Edition:
    edition = editions.find(game_at(game), edition_id)
    if edition is None:
        raise Refusal("not_found", "The game has no edition with that id.", reason="no_such_edition")
    return edition


def _data(edition: Edition) -> dict[str, Any]:
    return {"id": edition.id, **edition.data}


@cache
def _info(game: Game) -> GameInfo:
    kinds = (game.options_type, game.action_type, game.view_type, game.fact_type, game.edition_type)
    return GameInfo(
        id=game.id,
        name=game.name,
        summary=game.summary,
        min_seats=game.min_seats,
        max_seats=game.max_seats,
        competitive=game.competitive,
        rules_version=game.rules_version,
        ai_levels=list(game.players),
        editions=sorted(bundled(game)),
        schemas=Schemas(*map(msgspec.json.schema, kinds)),
        board=f"/static/games/{game.id}/game.js" if game.board else None,
    )


ROUTES = [
    Route("/games", Games),
    Route("/games/{game}", OneGame),
    Route("/games/{game}/rules", GameRules),
    Route("/games/{game}/editions", Editions),
    Route("/games/{game}/editions/{id}", OneEdition),
    Route("/games/{game}/editions/{id}/cards", Cards),
    Route("/me/editions", OwnEditions),
]
