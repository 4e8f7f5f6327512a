"""What an account can do in a match that exists. Each command can be repeated without harm."""

from typing import Any

from django.db import transaction

from games.engine.errors import Invalid
from games.engine.strict import convert
from games.matches import access, allowance, commits, log, rated
from games.matches.queries import as_left, show
from games.record import leaving, moves, seating
from games.record.draft import Draft
from games.record.events import Acted, AnyChange, Undone
from games.record.views import MatchView, Reader
from games.refusal import Refusal


def act(account: str, match_id: str, version: int, given: dict[str, Any]) -> tuple[MatchView, bool]:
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
            moves.require_running(match)
            moves.require_version(match, version)
            moves.require_turn(match, account)
            moves.act(draft, action, "player")

    return show(commits.change(match_id, command), Reader(account)), retry


def undo(account: str, match_id: str, version: int) -> tuple[MatchView, bool]:
    retry = False

    def command(draft: Draft) -> None:
        nonlocal retry
        match = draft.match
        access.require_visible(match, account)
        moves.require_seat(match, account)
        made = _change_after(draft, version)
        retry = isinstance(made, Undone) and match.seats[made.seat].account == account
        if not retry:
            moves.require_running(match)
            moves.require_version(match, version)
            moves.undo(draft, account, log.replay(match_id, version).before_last_action())

    return show(commits.change(match_id, command), Reader(account)), retry


@transaction.atomic
def join(account: str, match_id: str, seat: int | None = None, invite: str | None = None) -> MatchView:
    def command(draft: Draft) -> None:
        match = draft.match
        access.require_visible(match, account, invite)
        if invite is not None and not access.has_invite(match, invite):
            raise Refusal("forbidden", "That is not this match's invite.")
        seating.join(draft, account, seat, has_invite=invite is not None)
        if not draft.events:
            return
        accounts = [taken.account for taken in draft.match.seats if taken.account]
        if match.settings.rated and (obstacle := rated.obstacle_among(accounts)):
            raise Refusal("forbidden", obstacle)
        if account != match.settings.creator and not match.seats_of(account):
            allowance.check_room(account)

    return show(commits.change(match_id, command), Reader(account))


def leave(account: str, match_id: str) -> MatchView:
    def command(draft: Draft) -> None:
        if account not in draft.match.former:
            access.require_visible(draft.match, account)
        seating.leave(draft, account)

    return show(as_left(commits.change(match_id, command), account), Reader(account))


def resign(account: str, match_id: str) -> MatchView:
    def command(draft: Draft) -> None:
        access.require_visible(draft.match, account)
        leaving.resign(draft, account)

    return show(commits.change(match_id, command), Reader(account))


def abort(match_id: str) -> MatchView:
    return show(commits.change(match_id, leaving.abort), Reader())


def _parse(draft: Draft, given: dict[str, Any]) -> Any:
    try:
        return draft.ruleset.rules.canonical(convert(given, draft.ruleset.game.action_type))
    except Invalid as fault:
        raise fault.under("action") from None


def _change_after(draft: Draft, version: int) -> AnyChange | None:
    """What followed a version that is no longer the latest: a retry finds itself there."""
    if version >= draft.match.version:
        return None
    return log.read(draft.ruleset.game, draft.match.id, version, version + 1)[0].change
