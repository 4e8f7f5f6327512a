"""Reading a request's body and query string into checked types."""

from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest
from msgspec import Struct

from games.engine.errors import Invalid
from games.engine.strict import check_values, convert, parse_json
from games.refusal import Refusal

BODY_LIMIT = 64 * 1024
FILE_LIMIT = 4 * 1024 * 1024


class Input(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every body and query type: an unknown name is refused."""


def in_utc(value: Any) -> Any:
    """A time as UTC, and anything else as it is."""
    try:
        return value.astimezone(UTC) if isinstance(value, datetime) else value
    except OverflowError:
        raise Invalid("That time is out of range.") from None


def read_bytes(request: HttpRequest, limit: int) -> bytes:
    if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
        raise Refusal("too_large", f"The body may not exceed {limit // 1024} KiB here.")
    return request.body


def read_body(request: HttpRequest, kind: Any) -> Any:
    """The body as JSON, whatever its Content-Type. No body is read as `{}`."""
    raw = read_bytes(request, BODY_LIMIT)
    return convert(parse_json(raw) if raw.strip() else {}, kind)


def read_query(request: HttpRequest, kind: Any) -> Any:
    given = {}
    if request.META.get("QUERY_STRING"):
        for name, values in request.GET.lists():
            check_values({name: values})
            if len(values) > 1:
                raise Invalid(f"The query parameter `{name}` is given more than once.", name)
            given[name] = values[0]
    try:
        query = convert(given, kind, strict=False)
    except Invalid as fault:
        raise Invalid(f"In the query string: {fault.detail}", *fault.path) from None
    # Only now have digits become numbers that could be out of range.
    check_values({name: getattr(query, name) for name in given})
    return query
