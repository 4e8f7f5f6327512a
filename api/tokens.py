"""Tokens for programs, and tickets for streams."""

from datetime import datetime
from functools import partial
from typing import Annotated, cast

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Page, PageQuery, newest_first
from api.http.routes import Route
from server.accounts import grants, models, tickets
from server.accounts.tokens import Caller, Scope
from server.database import clock


class NewToken(Input, frozen=True):
    """Without `expires_at`, the new token lasts as long as the one that asks for it."""

    name: Annotated[str, Meta(min_length=1, max_length=100, examples=["laptop"])]
    scopes: Annotated[list[Scope], Meta(min_length=1)]
    expires_at: Annotated[datetime, Meta(tz=True)] | UnsetType | None = UNSET


class Token(Struct):
    """A token, without its secret."""

    id: str
    name: str
    scopes: list[Scope]
    login: Annotated[bool, Meta(description="Whether it came from signing up or logging in.")]
    app: Annotated[
        str | None,
        Meta(description="An app's host or scheme, or `a device`. `name` is then its `client_id`."),
    ]
    bot: Annotated[str | None, Meta(description="The bot of yours as which that app acts.")]
    current: Annotated[bool, Meta(description="Whether this request was made with it.")]
    created_at: datetime
    expires_at: datetime | None
    last_used_at: Annotated[datetime | None, Meta(description="Up to five minutes behind.")]


class TokenWithSecret(Token):
    """A new token. Its secret, `token`, is not shown again."""

    token: str


class StreamTicket(Struct):
    """Opens streams as `?ticket=`, until it expires or its token is revoked."""

    ticket: str
    expires_at: datetime


def show_token(caller: Caller, token: models.Token) -> Token:
    return Token(
        id=token.id,
        name=token.name,
        scopes=cast(list[Scope], token.scopes),
        login=token.login,
        app=token.app,
        bot=None if token.account_id == caller.id else token.account.username,
        current=token.id == caller.token_id,
        created_at=token.created_at,
        expires_at=token.expires_at,
        last_used_at=token.last_used_at,
    )


def show_with_secret(caller: Caller, token: models.Token, secret: str) -> TokenWithSecret:
    return TokenWithSecret(**asdict(show_token(caller, token)), token=secret)


class TokensView(Endpoint):
    @Operation("listTokens", {200: Page[Token]}, scope="manage", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List your tokens, logins and apps, newest first."""
        caller = caller_of(request)
        return self.page(query, newest_first(partial(grants.listed, caller)), partial(show_token, caller))

    @Operation("createToken", {201: TokenWithSecret}, scope="manage", body=NewToken, cost="light")
    def post(self, request: Request, body: NewToken) -> Response:
        """Make a token for a program.

        It can have no scope and no time that the token in use lacks.
        """
        caller = caller_of(request)
        token, secret = grants.grant(caller, body.name, body.scopes, body.expires_at)
        return Response(show_with_secret(caller, token, secret), 201)


class TokenView(Endpoint):
    @Operation("revokeToken", {204: None}, scope="manage", cost="light")
    def delete(self, request: Request, id: str) -> Response:
        """Revoke a token, which also ends its streams and tickets."""
        grants.revoke(caller_of(request), id)
        return Response(status=204)


class StreamTicketsView(Endpoint):
    @Operation("createStreamTicket", {201: StreamTicket}, scope="read", cost="stream")
    def post(self, request: Request) -> Response:
        """Get a ticket that opens streams for an hour.

        It is for a browser's EventSource, which cannot send an Authorization header.
        """
        expires_at = clock.now().replace(microsecond=0) + tickets.LIFETIME
        return Response(StreamTicket(tickets.issue(caller_of(request)), expires_at), 201)


ROUTES = [
    Route("/tokens", TokensView),
    Route("/tokens/{id}", TokenView),
    Route("/stream-tickets", StreamTicketsView),
]
