"""CELERY_BROKER_URL for a broker other than Postgres: checked, and put as kombu takes it."""

from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from config.local.errors import LocalError

_VERIFYING = {"required", "CERT_REQUIRED", "optional", "CERT_OPTIONAL"}
_TRUSTING = {"none", "CERT_NONE"}


class Broker(NamedTuple):
    url: str
    transport_options: dict[str, str]


def parse(text: str) -> Broker:
    """Several addresses may be joined by semicolons. No complaint quotes them, since they hold passwords."""
    addresses, transport_options = [], {}
    for address in text.split(";"):
        place, _, query = address.partition("?")
        options = dict(parse_qsl(query))
        if place.startswith("rediss://"):
            address = f"{place}?{urlencode(_verified(options))}"
        elif place.startswith("sentinel://") and "master_name" in options:
            transport_options["master_name"] = options.pop("master_name")
            address = f"{place}?{urlencode(options)}".removesuffix("?")
        addresses.append(address)
    if text.startswith("sentinel://") and not transport_options:
        raise LocalError(
            "CELERY_BROKER_URL must name the group that its sentinels watch, "
            "as in sentinel://host:26379/0?master_name=NAME."
        )
    return Broker(";".join(addresses), transport_options)


def _verified(options: dict[str, str]) -> dict[str, str]:
    """kombu would accept any certificate unless told otherwise, and also if told so with a typo."""
    wanted = options.get("ssl_cert_reqs", "required")
    if wanted not in _VERIFYING | _TRUSTING:
        raise LocalError(f"ssl_cert_reqs in CELERY_BROKER_URL must be required or none, not {wanted!r}.")
    return {"ssl_cert_reqs": wanted, "ssl_check_hostname": str(wanted in _VERIFYING).lower(), **options}
