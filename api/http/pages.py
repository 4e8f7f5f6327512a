"""Lists, a page at a time. A cursor is the sort key of the last item served."""

import base64
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Meta, Struct
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response

from api.http.inputs import Input, in_utc
from games.engine.errors import Invalid
from games.engine.strict import convert, parse_json
from server.accounts.lists import SortKey, sort_key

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
        return tuple(map(in_utc, key)) if type(key) is tuple else in_utc(key)
    except (ValueError, Invalid):
        raise Invalid(
            "That is not a cursor that this list gave out.", name, reason="malformed_cursor"
        ) from None


def with_query(request: Request, **changes: object) -> str:
    """This request's URL with some query parameters replaced."""
    query = request.query_params.copy()
    for name, value in changes.items():
        query[name] = str(value)
    return request.build_absolute_uri("?" + query.urlencode(safe=","))


class Paged(Protocol):
    """A query that asks for a page."""

    @property
    def limit(self) -> int: ...

    @property
    def cursor(self) -> str | None: ...


class Keyset(NamedTuple, Generic[Row]):
    """A list in the order of some key, whose msgspec type is `key_type`."""

    fetch: Callable[[Any, int], Sequence[Row]]
    """Gives up to so many rows after a key, or after None from the start."""
    key: Callable[[Row], Any]
    key_type: Any


class KeysetPagination(BasePagination):
    def __init__(self, query: Paged) -> None:
        self._query = query
        self._next: str | None = None

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        keyset: Keyset[Any] = queryset
        limit = self._query.limit
        # One row more than is served tells whether there is another page.
        rows = keyset.fetch(read_cursor(self._query.cursor, keyset.key_type), limit + 1)
        if len(rows) > limit:
            self._next = with_query(request, cursor=write_cursor(keyset.key(rows[limit - 1])))
        return list(rows[:limit])

    def get_paginated_response(self, data: Any) -> Response:
        return Response(Page(data, self._next))


def newest_first(fetch: Callable[[SortKey | None, int], Sequence[Row]]) -> Keyset[Row]:
    """Rows that have `created_at` and `id`."""
    return Keyset(fetch, sort_key, SortKey)
