"""Who may know that a match exists."""

import hmac

from games.record.match import AnyMatch
from games.record.views import Reader
from games.refusal import Refusal
from server import signals
from server.accounts.models import Account
from server.matches.storage.snapshots import not_found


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


def sees_tournament(tournament_id: str | None, account: str | None, invite: str | None = None) -> bool:
    if tournament_id is None:
        return False
    answers = signals.tournament_access.send(None, tournament=tournament_id, account=account, invite=invite)
    return any(allowed for _, allowed in answers)


def require_readable(match: AnyMatch, account: str | None, invite: str | None = None) -> None:
    """Whoever may see a private tournament may watch its matches too, and a bot's owner those of the bot."""
    if not (
        is_visible(match, account, invite)
        or sees_tournament(match.settings.tournament_id, account)
        or _seated_bots(match, account)
    ):
        raise not_found()


def with_bot_seats(match: AnyMatch, reader: Reader) -> Reader:
    """An owner may ask for their bot's seat, unless that shows one person the secrets of two accounts."""
    if not isinstance(reader.asked, int) or match.ended or match.seats_of(reader.account):
        return reader
    bots = _seated_bots(match, reader.account)
    return reader._replace(bot_seats=match.seats_of(bots[0])) if len(bots) == 1 else reader


def _seated_bots(match: AnyMatch, owner: str | None) -> list[str]:
    if owner is None:
        return []
    seated = [account for account in match.accounts if match.seats_of(account)]
    return list(Account.objects.filter(id__in=seated, owner_id=owner).values_list("id", flat=True))


def require_ended(match: AnyMatch) -> None:
    if not match.ended:
        raise Refusal(
            "match_not_finished",
            f"The match is {match.status}; this needs one that has ended.",
            params={"status": match.status},
        )
