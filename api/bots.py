"""The bots that the caller owns."""

from functools import partial

from rest_framework.request import Request
from rest_framework.response import Response

from api.accounts import Account, AccountWithToken, Username, show_account, show_with_token
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Page, PageQuery, newest_first
from api.http.routes import Route
from server.accounts import bots, erasure
from server.accounts.rates import Policy


class NewBot(Input, frozen=True):
    username: Username


class BotsView(Endpoint):
    @Operation("listBots", {200: Page[Account]}, scope="manage", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List your bots, newest first."""
        return self.page(query, newest_first(partial(bots.listed, caller_of(request))), show_account)

    @Operation(
        "createBot",
        {201: AccountWithToken},
        scope="manage",
        body=NewBot,
        cost="light",
        per_account=[Policy("new_bots", 40, 3_600)],
    )
    def post(self, request: Request, body: NewBot) -> Response:
        """Make a bot that you own, with a token that can only play."""
        return Response(show_with_token(*bots.create(caller_of(request), body.username)), 201)


class BotView(Endpoint):
    @Operation("deleteBot", {204: None}, scope="manage", cost="light")
    def delete(self, request: Request, name: str) -> Response:
        """Erase a bot, which leaves or resigns its matches."""
        erasure.erase_bot(caller_of(request), name)
        return Response(status=204)


class BotTokenView(Endpoint):
    @Operation("replaceBotToken", {200: AccountWithToken}, scope="manage", cost="light")
    def post(self, request: Request, name: str) -> Response:
        """Revoke a bot's token and get a new one."""
        return Response(show_with_token(*bots.replace_token(caller_of(request), name)))


ROUTES = [
    Route("/bots", BotsView),
    Route("/bots/{name}", BotView),
    Route("/bots/{name}/token", BotTokenView),
]
