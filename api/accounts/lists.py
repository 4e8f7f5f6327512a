"""Pages of the things that an account owns."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rest_framework.request import Request
from rest_framework.response import Response

from api.http.pages import PageQuery, page, read_cursor
from games.accounts.lists import Position, position_of

Row = TypeVar("Row")


def newest_first(
    request: Request,
    query: PageQuery,
    fetch: Callable[[Position | None, int], Sequence[Row]],
    show: Callable[[Row], object],
) -> Response:
    rows = fetch(read_cursor(query.cursor, Position), query.limit + 1)
    return Response(page(request, rows, query.limit, position_of, show))
