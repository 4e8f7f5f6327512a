"""Moves, undos and resignations."""

from datetime import datetime
from functools import cache
from typing import Any

import msgspec

from games.engine.errors import Invalid
from games.engine.game import Game
from games.engine.lenient import convert_move
from games.record import leaving, moves
from games.record.draft import Draft
from games.record.events import Acted, AnyChange, Undone
from games.record.views import MatchView, Reader
from server.matches.reads import access
from server.matches.reads.queries import show
from server.matches.storage import commits, log


def act(
    account: str,
    match_id: str,
    version: int,
    given: dict[str, Any],
    received: datetime | None = None,
    epoch: str | None = None,
) -> tuple[MatchView, bool]:
    """Make an action. Also returns whether it was a retry, which stores nothing."""
    retry = False

    def command(draft: Draft) -> None:
        nonlocal retry
        match = draft.match
        access.require_visible(match, account)
        moves.require_seat(match, account)
        action = _parse(draft, given)
        made = _change_after(draft, version)
        if isinstance(made, Acted) and (made.by, made.action) == ("player", action):
            retry = match.seats[made.seat].account == account
        if not retry:
            moves.require_epoch(match, epoch)
            moves.require_running(match)
            moves.require_version(match, version)
            moves.require_turn(match, account)
            moves.act(draft, action, "player")

    return show(commits.change(match_id, command, received), Reader(account)), retry


def undo(
    account: str, match_id: str, version: int, received: datetime | None = None, epoch: str | None = None
) -> tuple[MatchView, bool]:
    retry = False

    def command(draft: Draft) -> None:
        nonlocal retry
        match = draft.match
        access.require_visible(match, account)
        moves.require_seat(match, account)
        made = _change_after(draft, version)
        retry = isinstance(made, Undone) and match.seats[made.seat].account == account
        if not retry:
            moves.require_epoch(match, epoch)
            moves.require_running(match)
            moves.require_version(match, version)
            # The replay is the costly part, and an undo that is refused needs none.
            refused = moves.undo_obstacle(match, account, draft.moment)
            moves.undo(
                draft, account, None if refused else log.replay(match_id, version).before_last_action()
            )

    return show(commits.change(match_id, command, received), Reader(account)), retry


def resign(account: str, match_id: str) -> MatchView:
    def command(draft: Draft) -> None:
        access.require_visible(draft.match, account)
        leaving.resign(draft, account)

    return show(commits.change(match_id, command), Reader(account))


def abort(match_id: str) -> MatchView:
    return show(commits.change(match_id, leaving.abort), Reader())


def _parse(draft: Draft, given: dict[str, Any]) -> Any:
    action = convert_move(given, _holder(draft.ruleset.game))
    try:
        return draft.ruleset.rules.canonical(action)
    except Invalid as fault:
        raise fault.under("action") from None


@cache
def _holder(game: Game) -> Any:
    """msgspec keeps what it has worked out about a struct's fields, but studies a bare union each time."""
    return msgspec.defstruct("Holder", [("action", game.action_type)])


def _change_after(draft: Draft, version: int) -> AnyChange | None:
    """What followed a version that is no longer the latest: a retry finds itself there."""
    if version >= draft.match.version:
        return None
    return log.read(draft.ruleset.game, draft.match.id, version, version + 1)[0].change
