"""Who is calling, and whether their token reaches this route."""

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games.accounts import tickets, tokens
from games.accounts.tokens import Caller
from games.refusal import Refusal


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Caller, None] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if header is None:
            return None
        scheme, _, secret = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not secret:
            raise Refusal("unauthenticated", "The Authorization header must read `Bearer <token>`.")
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
        raise Refusal("unauthenticated", "Send `Authorization: Bearer <token>`. POST /accounts gives one.")
    return caller
