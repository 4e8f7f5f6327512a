"""Which rate limits a request counts against, and the headers that tell of them."""

from collections.abc import Mapping, Sequence
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request

from api.http.authentication import caller_or_none
from games.accounts import rates
from games.accounts.rates import Policy, Reading
from games.refusal import Refusal

ACCOUNT = Policy("account", 10_000, 10)
ADDRESS = Policy("address", 30_000, 10)
ANONYMOUS = Policy("anonymous", 1_000, 10)
# Apart from the others, so that a program left running with a dead token shuts no neighbour out.
BAD_TOKENS = Policy("bad_tokens", 120, 60)

_UPLOADS = Policy("uploads", 60, 60)
_PASSWORDS = Policy("passwords", 30, 60)

# Further limits on costly operations, by their ids.
PER_ACCOUNT: Mapping[str, Sequence[Policy]] = {
    "createMatch": [Policy("new_matches", 3_000, 60)],
    "forkMatch": [Policy("forks", 120, 60)],
    "getHint": [Policy("hints", 300, 60)],
    "importMatch": [Policy("imports", 30, 60)],
    "listExports": [Policy("exports", 30, 60)],
    "uploadEdition": [Policy("editions", 20, 60)],
    "createWebhook": [Policy("new_webhooks", 30, 60)],
    "createBot": [Policy("new_bots", 40, 3_600)],
}
PER_ADDRESS: Mapping[str, Sequence[Policy]] = {
    "createAccount": [Policy("sign_ups", 30, 600), Policy("daily_sign_ups", 300, 86_400)],
    "logIn": [_PASSWORDS],
    "updateMe": [_PASSWORDS],
    "deleteMe": [_PASSWORDS],
    "importMatch": [_UPLOADS],
    "uploadEdition": [_UPLOADS],
}


def address_of(request: HttpRequest | Request) -> str:
    """Who is calling, as far as the network tells. A whole IPv6 /64 is one caller."""
    # Each proxy appends the address that it saw. What stands further left, the client wrote.
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    proxies = settings.TATAMI_TRUSTED_PROXIES
    seen = _network(forwarded[-proxies].strip()) if 0 < proxies <= len(forwarded) else None
    return seen or _network(request.META.get("REMOTE_ADDR", "")) or "unknown"


def _network(text: str) -> str | None:
    # Some proxies add the port: 192.0.2.1:4711 or [2001:db8::1]:4711.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def admit(request: Request, operation_id: str) -> list[Reading]:
    """Authenticate the request and count it. Returns the readings, of which some may be over."""
    if not settings.TATAMI_RATE_LIMITS:
        return []
    address = address_of(request)
    try:
        caller = caller_or_none(request)
    except Refusal:
        rates.enforce(rates.count([(BAD_TOKENS, address)]))
        raise
    own = [ACCOUNT if caller else ANONYMOUS, *PER_ACCOUNT.get(operation_id, ())]
    shared = [ADDRESS, *PER_ADDRESS.get(operation_id, ())]
    who = caller.id if caller else address
    return rates.count([*((policy, who) for policy in own), *((policy, address) for policy in shared)])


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
