from functools import partial

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.pages import Page, PageQuery, newest_first
from api.tokens.shapes import NewToken, StreamTicket, Token, TokenWithSecret, show_token, show_with_secret
from games.server.accounts import grants, tickets


class TokensView(Endpoint):
    @Operation("listTokens", {200: Page[Token]}, scope="manage", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List your tokens and logins, newest first."""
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
    @Operation("createStreamTicket", {201: StreamTicket}, scope="read", cost="light")
    def post(self, request: Request) -> Response:
        """Get a ticket that opens streams for an hour.

        It is for a browser's EventSource, which cannot send an Authorization header.
        """
        expires_at = timezone.now().replace(microsecond=0) + tickets.LIFETIME
        return Response(StreamTicket(tickets.issue(caller_of(request)), expires_at), 201)
