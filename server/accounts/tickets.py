"""Tickets open streams where no header can be sent. One dies with the token that asked for it."""

from datetime import timedelta

from django.core import signing

from events import clock
from games.refusal import Refusal
from server.accounts.models import Token
from server.accounts.tokens import Caller, still_valid

LIFETIME = timedelta(hours=1)


def issue(caller: Caller) -> str:
    return _signer().sign(f"{caller.token_id}.{signing.b62_encode(int(clock.timestamp()))}")


def redeem(ticket: str) -> Caller:
    try:
        token_id, _, issued = _signer().unsign(ticket).partition(".")
    except signing.BadSignature:
        raise Refusal(
            "unauthenticated", "That is not a ticket from POST /stream-tickets.", reason="malformed_ticket"
        ) from None
    if clock.timestamp() - signing.b62_decode(issued) > LIFETIME.total_seconds():
        raise Refusal(
            "unauthenticated", "The ticket has expired; ask for a new one.", reason="ticket_expired"
        )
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


def _signer() -> signing.Signer:
    """Django's `TimestampSigner` would go by the host's clock."""
    return signing.Signer(salt="stream-ticket", sep=".")
