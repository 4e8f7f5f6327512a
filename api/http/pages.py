"""Lists, a page at a time. A cursor is the sort key of the last item served."""

import base64
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Struct
from rest_framework.request import Request

from api.http.inputs import Input, in_utc
from games.engine.errors import Invalid
from games.engine.strict import convert, parse_json

Item = TypeVar("Item")
Row = TypeVar("Row")

Limit = Annotated[int, Meta(ge=1, le=200, description="The most items on a page.")]
Cursor = Annotated[str, Meta(description="Where the page starts, as `next` gave it.")]


class Page(Struct, Generic[Item]):
    """Part of a list. `next` is the URL of the following part, or null after the last."""

    results: list[Item]
    next: str | None


class PageQuery(Input, frozen=True):
    limit: Limit = 50
    cursor: Cursor | None = None


def write_cursor(key: Any) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(key)).decode().rstrip("=")


def read_cursor(cursor: str | None, kind: Any, name: str = "cursor") -> Any:
    """The key in a cursor as the msgspec type `kind`, or None without one."""
    if cursor is None:
        return None
    try:
        key = convert(parse_json(base64.urlsafe_b64decode(cursor + "==")), kind)
        # Postgres refuses offsets that Python accepts.
        return tuple(map(in_utc, key)) if isinstance(key, tuple) else in_utc(key)
    except (ValueError, Invalid):
        raise Invalid("That is not a cursor that this list gave out.", name) from None


def with_query(request: Request, **changes: object) -> str:
    """This request's URL with some query parameters replaced."""
    query = request.query_params.copy()
    for name, value in changes.items():
        query[name] = str(value)
    return request.build_absolute_uri("?" + query.urlencode(safe=","))


def page(
    request: Request, rows: Sequence[Row], limit: int, key: Callable[[Row], Any], show: Callable[[Row], Item]
) -> Page[Item]:
    """The page for up to `limit` + 1 rows, the last of which only tells that there are more."""
    more = with_query(request, cursor=write_cursor(key(rows[limit - 1]))) if len(rows) > limit else None
    return Page([show(row) for row in rows[:limit]], more)
