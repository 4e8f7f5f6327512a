"""Who is calling."""

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games.refusal import Refusal
from server.accounts import tickets, tokens
from server.accounts.tokens import Caller


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Caller, None] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if header is None:
            return None
        scheme, _, secret = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not secret:
            raise Refusal(
                "unauthenticated",
                "The Authorization header must read `Bearer <token>`.",
                reason="malformed_authorization",
            )
        return tokens.authenticate(secret.strip()), None


class TicketAuthentication(BaseAuthentication):
    """For streams alone."""

    def authenticate(self, request: Request) -> tuple[Caller, None] | None:
        ticket = request.query_params.get("ticket")
        return None if ticket is None else (tickets.redeem(ticket), None)


def caller_or_none(request: Request) -> Caller | None:
    user: object = request.user
    return user if isinstance(user, Caller) else None


def caller_of(request: Request) -> Caller:
    caller = caller_or_none(request)
    if caller is None:
        raise Refusal(
            "unauthenticated",
            "Send `Authorization: Bearer <token>`. POST /accounts gives one.",
            reason="token_required",
        )
    return caller


def reader_of(request: Request) -> str | None:
    """Whose eyes a route that needs no token reads with. A token without `read` is a stranger's."""
    caller = caller_or_none(request)
    return caller.id if caller and caller.may("read") else None
