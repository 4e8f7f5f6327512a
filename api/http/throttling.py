"""Which rate limits a request counts against, and the headers that tell of them."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from api.http.authentication import caller_or_none
from api.http.operation import Operation
from api.http.proxies import address_in
from server.accounts import rates
from server.accounts.rates import Policy, Reading

ACCOUNT = Policy("account", 10_000, 10)
ADDRESS = Policy("address", 30_000, 10)
ANONYMOUS = Policy("anonymous", 1_000, 10)
# Apart from the others, so that a program left running with a dead token shuts no neighbour out.
BAD_TOKENS = Policy("bad_tokens", 120, 60)

# Each of these is shared by several routes.
UPLOADS = Policy("uploads", 60, 60)
PASSWORDS = Policy("passwords", 30, 60)
# For a route outside the API, which the table of routes does not list.
DEVICE_CODES = Policy("device_codes", 60, 900)


def address_of(request: HttpRequest | Request) -> str:
    return address_in(request.META)


class RateLimits(BaseThrottle):
    """Counts a request under the limits of every route and of its own, and refuses it if it is over one."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if settings.TATAMI_RATE_LIMITS:
            view.readings = _count(request, view.operation)
            rates.enforce(view.readings)
        return True


def _count(request: Request, operation: Operation) -> list[Reading]:
    address, caller = address_of(request), caller_or_none(request)
    who = caller.id if caller else address
    own, shared = rates.LOCAL.count([(ACCOUNT if caller else ANONYMOUS, who), (ADDRESS, address)])
    strict = [
        *((each, who) for each in operation.per_account),
        *((each, address) for each in operation.per_address),
    ]
    exact, split = rates.count(strict) if strict else [], len(operation.per_account)
    return [own, *exact[:split], shared, *exact[split:]]


def count_bad_token(request: Request) -> None:
    if settings.TATAMI_RATE_LIMITS:
        rates.enforce(rates.LOCAL.count([(BAD_TOKENS, address_of(request))]))


def headers(readings: Sequence[Reading]) -> dict[str, str]:
    """The IETF's fields: every policy that applies, and the state of the one nearest to refusing."""
    if not readings:
        return {}
    policy, used, seconds_left = min(readings, key=lambda each: (_remaining(each), -each.seconds_left))
    return {
        "RateLimit-Policy": ", ".join('"{}";q={};w={}'.format(*reading.policy) for reading in readings),
        "RateLimit": f'"{policy.name}";r={max(0, policy.requests - used)};t={seconds_left}',
    }


def _remaining(reading: Reading) -> int:
    return max(0, reading.policy.requests - reading.used)
