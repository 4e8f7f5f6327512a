"""Ended matches as documents: exports and imports."""

from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from django.http import HttpResponseBase, StreamingHttpResponse
from msgspec import Meta
from rest_framework.request import Request
from rest_framework.response import Response

from api.http import problems
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.operation import Media, Operation
from api.http.pages import read_cursor, write_cursor
from api.http.routes import Route
from api.http.throttling import UPLOADS
from api.matches.inputs import IDEMPOTENCY_KEY, MatchAnswer, Viewpoint, create_once
from games.engine.errors import Invalid
from games.engine.strict import parse_json
from games.record.export import Export
from games.record.views import MatchView
from server.accounts.rates import Policy
from server.database import drop_dead_connection
from server.matches.commands import imports
from server.matches.reads import exports
from server.matches.reads.filters import Filters

LINES = "application/x-ndjson"
_BATCH = 10


class ExportsQuery(Filters, frozen=True):
    after: Annotated[str, Meta(description="The `cursor` of the last export that you have.")] | None = None
    limit: Annotated[int, Meta(ge=1, description="The most exports to send. By default, all.")] | None = None


class ImportQuery(MatchAnswer, frozen=True):
    visibility: (
        Annotated[
            Literal["unlisted", "private"],
            Meta(description="By default private if the exported match was, and else unlisted."),
        ]
        | None
    ) = None


class OneExport(Endpoint):
    @Operation("exportMatch", {200: Export}, query=Viewpoint, cost="replay")
    def get(self, request: Request, id: str, query: Viewpoint) -> Response:
        """Export an ended match, with its seed, its cards and its unredacted events."""
        export = exports.one(id, query.reader(request))
        name = f"{export.game}-{export.id}.json"
        return Response(export, headers={"Content-Disposition": f'inline; filename="{name}"'})


class Exports(Endpoint):
    @Operation(
        "listExports",
        {200: Media(LINES, "An export on each line.")},
        "read",
        query=ExportsQuery,
        cost="heavy",
        per_account=[Policy("exports", 30, 60)],
        reads_results=True,
    )
    def get(self, request: Request, query: ExportsQuery) -> StreamingHttpResponse:
        """Stream ended matches, public ones and your own, in the order of their ending.

        If the server fails part way, the last line is a problem instead of an export.
        """
        number, _, check = (write_cursor(0) if query.after is None else query.after).partition(".")
        after = read_cursor(number, Annotated[int, Meta(ge=0)], "after")
        exports.require_ending(after, check)
        # The first batch is made here, where a bad filter can still be answered with an error status.
        batches = _batches(caller_of(request).id, query, after)
        lines = _lines(next(batches), batches, request)
        return StreamingHttpResponse(lines, content_type=LINES, headers={"X-Accel-Buffering": "no"})


class Imports(Endpoint):
    @Operation(
        "importMatch",
        {201: MatchView},
        "play",
        body=Media("application/json", "A match's export.", Export),
        headers=IDEMPOTENCY_KEY,
        query=ImportQuery,
        cost="heavy",
        per_account=[Policy("imports", 30, 60)],
        per_address=[UPLOADS],
    )
    def post(self, request: Request, body: bytes, query: ImportQuery) -> HttpResponseBase:
        """Verify an export, and store it as an unrated match whose seats belong to nobody."""
        document = parse_json(body)

        def store() -> MatchView:
            try:
                return imports.store(document, caller_of(request).id, query.visibility)
            except Invalid as fault:
                raise _BadRecord(fault) from None

        try:
            return create_once(request, query, ["import", document, *filter(None, [query.visibility])], store)
        except _BadRecord as bad:
            return problems.invalid(bad.args[0], "invalid_record")


class _BadRecord(Exception):
    """Tells a fault in the record from one in the request around it."""


def _batches(account: str, query: ExportsQuery, after: int) -> Iterator[bytes]:
    left = query.limit or 2**53
    while True:
        batch = exports.batch(account, query, after, min(_BATCH, left))
        for ending, check, export in batch:
            export.cursor, after = f"{write_cursor(ending)}.{check}", ending
        yield msgspec.json.Encoder().encode_lines([export for *_, export in batch])
        left -= len(batch)
        if len(batch) < _BATCH or not left:
            return
        # Each batch may be made by another of the server's threads.
        drop_dead_connection()


def _lines(first: bytes, rest: Iterator[bytes], request: Request) -> Iterator[bytes]:
    yield first
    try:
        yield from rest
    except Exception as error:
        yield problems.explain(error, request.META).content + b"\n"


ROUTES = [
    Route("/matches/{id}/export", OneExport),
    Route("/exports", Exports),
    Route("/imports", Imports),
]
