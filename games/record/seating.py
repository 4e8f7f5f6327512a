"""Before the start: taking a seat, giving it up, and starting when the last is filled."""

from games.engine.chance import SeededChance
from games.engine.steps import begin
from games.record.draft import Draft
from games.record.events import Aborted, Joined, Left, Started
from games.record.match import AnyMatch
from games.refusal import Refusal


def start_if_full(draft: Draft) -> None:
    match, ruleset = draft.match, draft.ruleset
    if any(seat.status != "playing" for seat in match.seats):
        return
    if match.settings.fork:
        facts = draft.inherited()
    else:
        options = ruleset.options(match.settings.options)
        facts = begin(ruleset.rules, len(match.seats), options, SeededChance(match.seed, 0)).facts
    draft.add(Started(tuple(facts)))


def join(draft: Draft, account: str, seat: int | None = None, *, has_invite: bool = False) -> None:
    match = draft.match
    held, invitations = match.seats_of(account), match.invitations_of(account)
    if held and (seat in held or (seat is None and not invitations)):
        return
    _require_open(match)
    if invitations and (seat is None or seat in invitations):
        seats = invitations
    else:
        seats = (_free_seat(match, seat, has_invite),)
    draft.add(Joined(seats, account))
    start_if_full(draft)


def leave(draft: Draft, account: str) -> None:
    match = draft.match
    held = match.seats_of(account)
    if (match.abort and match.abort.account == account) or (account in match.former and not held):
        return
    if not may_call_off(match, account):
        _require_open(match)
    if account == match.settings.creator:
        draft.add(Aborted("creator_left", account))
    elif any(place.account == account for place in match.settings.places):
        draft.add(Aborted("declined", account))
    elif held:
        draft.add(Left(held, account))
    else:
        raise Refusal("forbidden", "You hold no seat in this match.", reason="not_seated")


def may_call_off(match: AnyMatch, account: str) -> bool:
    """Whether it is a running match between AI seats alone that the account created."""
    ai_only = all(place.level for place in match.settings.places)
    return ai_only and match.status == "running" and account == match.settings.creator


def expire(draft: Draft) -> None:
    if draft.has_passed(draft.match.expires):
        draft.add(Aborted("expired"))


def _require_open(match: AnyMatch) -> None:
    if match.status != "open":
        raise Refusal(
            "match_not_open",
            f"The match is {match.status}, so its seats no longer change.",
            params={"status": match.status},
        )


def _free_seat(match: AnyMatch, wanted: int | None, has_invite: bool) -> int:
    places = match.settings.places
    if wanted is not None:
        match.require_seat_number(wanted)
    free = [n for n, seat in enumerate(match.seats) if seat.status == "open" and wanted in (None, n)]
    if not free:
        which = "Every seat" if wanted is None else f"Seat {wanted}"
        raise Refusal("seat_taken", f"{which} is taken, or kept for someone who was invited.")
    # Whoever has the invite takes a link seat first, and leaves the open ones to others.
    free.sort(key=lambda n: places[n].link != has_invite)
    if places[free[0]].link and not has_invite:
        raise Refusal(
            "forbidden", "That seat is for whoever has the match's `invite`.", reason="invite_required"
        )
    return free[0]
