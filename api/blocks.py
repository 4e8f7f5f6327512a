"""The accounts that the caller wants nothing to do with."""

from datetime import datetime
from functools import partial

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.accounts import Player
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Page, PageQuery, newest_first
from api.http.routes import Route
from server.accounts import blocks, models, names
from server.accounts.rates import Policy
from server.tournaments import commands as tournaments


class NewBlock(Input, frozen=True):
    username: Player


class Block(Struct):
    """An account that you have blocked, under the name that it has now."""

    account_id: str
    username: str
    created_at: datetime


def _show(block: models.Block) -> Block:
    return Block(block.blocked_id, names.shown(block.blocked), block.created_at)


class BlocksView(Endpoint):
    @Operation("listBlocks", {200: Page[Block]}, "manage", query=PageQuery, cost="light")
    def get(self, request: Request, query: PageQuery) -> Response:
        """List the accounts that you have blocked, newest first."""
        return self.page(query, newest_first(partial(blocks.listed, caller_of(request).id)), _show)

    @Operation(
        "createBlock",
        {200: Block, 201: Block},
        "manage",
        body=NewBlock,
        cost="light",
        per_account=[Policy("new_blocks", 60, 60)],
    )
    def post(self, request: Request, body: NewBlock) -> Response:
        """Block an account and its bots.

        They can no longer invite you, join your tables, be paired with you or be heard by you, and
        are not told. You are parted at once where you wait for a match. Blocking them again answers 200.
        """
        block, created = blocks.add(caller_of(request).id, body.username)
        # After the block's commit, since a tournament is locked before any account.
        tournaments.turn_away_blocked(caller_of(request).id)
        return Response(_show(block), 201 if created else 200)


class BlockView(Endpoint):
    @Operation("deleteBlock", {204: None}, "manage", cost="light")
    def delete(self, request: Request, name: str) -> Response:
        """Unblock an account."""
        blocks.remove(caller_of(request).id, name)
        return Response(status=204)


ROUTES = [Route("/blocks", BlocksView), Route("/blocks/{name}", BlockView)]
