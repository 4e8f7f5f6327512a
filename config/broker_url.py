"""CELERY_BROKER_URL: checked, and put as kombu takes it. A fault is a `ValueError` with the cause."""

from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

_POSTGRES = {"pgmq", "postgres", "postgresql"}
_OTHERS = {"redis", "rediss", "redis+socket", "sentinel", "amqp", "amqps", "memory"}
_VERIFYING = {"required", "CERT_REQUIRED", "optional", "CERT_OPTIONAL"}
_TRUSTING = {"none", "CERT_NONE"}


class Broker(NamedTuple):
    url: str
    transport_options: dict[str, str]


def as_postgres(text: str) -> str | None:
    """The URL as libpq takes it, or None if the broker is something else."""
    scheme, _, rest = text.partition("://")
    return f"postgresql://{rest}" if scheme in _POSTGRES else None


def parse(text: str) -> Broker:
    """Several addresses may be joined by semicolons. No complaint quotes them, since they hold passwords."""
    addresses, transport_options = [], {}
    for address in text.split(";"):
        if address.partition("://")[0] not in _OTHERS:
            raise ValueError("it must start with pgmq://, redis://, rediss:// or sentinel://")
        place, _, query = address.partition("?")
        options = dict(parse_qsl(query))
        if place.startswith("rediss://"):
            address = f"{place}?{urlencode(_verified(options))}"
        elif place.startswith("sentinel://") and "master_name" in options:
            transport_options["master_name"] = options.pop("master_name")
            address = f"{place}?{urlencode(options)}".removesuffix("?")
        addresses.append(address)
    if text.startswith("sentinel://") and not transport_options:
        raise ValueError("it must name the group that its sentinels watch, with ?master_name=NAME")
    return Broker(";".join(addresses), transport_options)


def _verified(options: dict[str, str]) -> dict[str, str]:
    """kombu would accept any certificate unless told otherwise, and also if told so with a typo."""
    wanted = options.get("ssl_cert_reqs", "required")
    if wanted not in _VERIFYING | _TRUSTING:
        raise ValueError(f"its ssl_cert_reqs must be required or none, not {wanted!r}")
    return {"ssl_cert_reqs": wanted, "ssl_check_hostname": str(wanted in _VERIFYING).lower(), **options}
