"""Tickets open streams where no header can be sent. One dies with the token that asked for it."""

from datetime import timedelta

from django.core import signing

from games.refusal import Refusal
from server.accounts.models import Token
from server.accounts.tokens import Caller, still_valid

LIFETIME = timedelta(hours=1)
_SALT = "stream-ticket"


def issue(caller: Caller) -> str:
    return signing.TimestampSigner(salt=_SALT, sep=".").sign(caller.token_id)


def redeem(ticket: str) -> Caller:
    try:
        token_id = signing.TimestampSigner(salt=_SALT, sep=".").unsign(ticket, max_age=LIFETIME)
    except signing.SignatureExpired:
        raise Refusal(
            "unauthenticated", "The ticket has expired; ask for a new one.", reason="ticket_expired"
        ) from None
    except signing.BadSignature:
        raise Refusal(
            "unauthenticated", "That is not a ticket from POST /stream-tickets.", reason="malformed_ticket"
        ) from None
    found = (
        Token.objects.filter(id__in=still_valid([token_id]))
        .values_list("account_id", "account__kind")
        .first()
    )
    if found is None:
        raise Refusal(
            "unauthenticated", "The token behind this ticket is no longer valid.", reason="token_revoked"
        )
    return Caller(found[0], found[1], token_id, frozenset(["read"]))  # type: ignore[arg-type]
