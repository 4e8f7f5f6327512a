"""Taking a seat before the start, and giving it up."""

from django.db import transaction

from games.record import seating
from games.record.draft import Draft
from games.record.match import AnyMatch
from games.record.views import MatchView, Reader
from games.refusal import Refusal
from server.accounts import blocks, people
from server.matches.commands import match_quotas, rated, redeals
from server.matches.reads import access
from server.matches.reads.queries import as_left, show
from server.matches.storage import commits

MOST_JOINS = 100
"""Before the start, each event is a join or a leave, and nothing else bounds their number."""


@transaction.atomic
def join(account: str, match_id: str, seat: int | None = None, invite: str | None = None) -> MatchView:
    def command(draft: Draft) -> None:
        match = draft.match
        access.require_visible(match, account, invite)
        if invite is not None and not access.has_invite(match, invite):
            raise Refusal("forbidden", "That is not this match's invite.", reason="wrong_invite")
        seating.join(draft, account, seat, has_invite=invite is not None)
        if not draft.events:
            return
        if match.version > 2 * MOST_JOINS:
            raise Refusal(
                "quota_exceeded",
                f"Seats of this match have been taken {MOST_JOINS} times. Start anew.",
                reason="seats_taken_too_often",
                params={"most": MOST_JOINS},
            )
        # This locks the account, so a block is either seen below, or waits and then finds the seat.
        people.keep_from_erasure(account)
        blocks.require_unblocked(account, _hosts(match, account))
        accounts = [taken.account for taken in draft.match.seats if taken.account]
        if match.rated and (obstacle := rated.obstacle_among(accounts)):
            raise Refusal.because("forbidden", obstacle)
        if match.rated:
            redeals.check(account)
        if account != match.settings.creator and not match.seats_of(account):
            match_quotas.check_room(account)

    return show(commits.change(match_id, command), Reader(account))


def _hosts(match: AnyMatch, account: str) -> list[str]:
    """Those whose block keeps the account out. Who sits down beside its invitation has seen that."""
    others = [] if match.invitations_of(account) else match.accounts
    return [*others, *filter(None, [match.settings.creator])]


def leave(account: str, match_id: str) -> MatchView:
    def command(draft: Draft) -> None:
        if account not in draft.match.former:
            access.require_visible(draft.match, account)
        seating.leave(draft, account)

    return show(as_left(commits.change(match_id, command), account), Reader(account))
