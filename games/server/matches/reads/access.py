"""Who may know that a match exists."""

import hmac

from games.record.match import AnyMatch
from games.refusal import Refusal
from games.server import signals
from games.server.matches.storage.snapshots import not_found


def has_invite(match: AnyMatch, invite: str | None) -> bool:
    secret = match.settings.invite
    return bool(invite and secret and hmac.compare_digest(invite.encode(), secret.encode()))


def is_party(match: AnyMatch, account: str | None) -> bool:
    return account is not None and (account == match.settings.owner or account in match.accounts)


def is_visible(match: AnyMatch, account: str | None, invite: str | None = None) -> bool:
    return match.settings.visibility != "private" or is_party(match, account) or has_invite(match, invite)


def require_visible(match: AnyMatch, account: str | None, invite: str | None = None) -> None:
    if not is_visible(match, account, invite):
        raise not_found()


def sees_tournament(tournament_id: str | None, account: str | None) -> bool:
    if tournament_id is None:
        return False
    answers = signals.tournament_access.send(None, tournament=tournament_id, account=account)
    return any(allowed for _, allowed in answers)


def require_readable(match: AnyMatch, account: str | None, invite: str | None = None) -> None:
    """Whoever may see a private tournament may watch its matches too."""
    if not (is_visible(match, account, invite) or sees_tournament(match.settings.tournament_id, account)):
        raise not_found()


def require_ended(match: AnyMatch) -> None:
    if not match.ended:
        raise Refusal("match_not_finished", f"The match is {match.status}; this needs one that has ended.")
