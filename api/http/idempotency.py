"""Requests that may be sent again, and are carried out once."""

import re
from collections.abc import Callable

from rest_framework.request import Request

from api.http.authentication import caller_of
from games.engine.errors import Invalid
from server.matches.commands import idempotency
from server.matches.commands.idempotency import Made

_KEY = re.compile(r"[ -~]{1,255}")


def once(
    request: Request, asked_for: object, create: Callable[[], Made], read: Callable[[str], Made]
) -> tuple[Made, bool]:
    """What the request's `Idempotency-Key` made, and whether an earlier request made it."""
    return idempotency.once(caller_of(request).id, _key_of(request), asked_for, create, read)


def replay_headers(replayed: bool) -> dict[str, str]:
    return {"Idempotent-Replayed": "true"} if replayed else {}


def _key_of(request: Request) -> str | None:
    key: str | None = request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None:
        key = key[1:-1] if len(key) > 1 and key[0] == key[-1] == '"' else key
        if not _KEY.fullmatch(key):
            raise Invalid(
                "Idempotency-Key must be 1 to 255 printable ASCII characters.",
                reason="malformed_idempotency_key",
            )
    return key
