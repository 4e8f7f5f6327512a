"""The base of every view: DRF's `APIView`, with classes that act on the handler's `Operation`."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from django.http import HttpResponseBase
from rest_framework.exceptions import MethodNotAllowed
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.http import throttling
from api.http.authentication import BearerAuthentication, caller_of
from api.http.deferred import Upload
from api.http.formats import FILE_LIMIT, BodyParser, JSONRenderer, NoNegotiation, require_length, require_size
from api.http.operation import Operation, operation_of
from api.http.pages import Keyset, KeysetPagination, Paged, Row
from api.http.permissions import HasScope
from games.refusal import Refusal
from server.accounts import rates


class Endpoint(APIView):
    authentication_classes: Sequence[Any] = [BearerAuthentication]
    permission_classes = [HasScope]
    throttle_classes = [throttling.RateLimits]
    parser_classes = [BodyParser]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = NoNegotiation
    pagination_class = KeysetPagination
    # OPTIONS is answered for every route by the gateway.
    http_method_names = ["get", "head", "post", "patch", "delete"]

    operation: Operation
    readings: Sequence[rates.Reading] = ()
    """Where the request stands under each rate limit that it was counted against."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        method = str(request.method)
        if (operation := operation_of(self, method)) is None:
            raise MethodNotAllowed(method)
        self.operation = operation
        # DRF's own steps, without versioning and negotiation: a route has one version and one form.
        self.format_kwarg = None
        self.perform_authentication(request)
        self.check_permissions(request)
        self.check_throttles(request)

    def after_upload(self, handle: Callable[[bytes], HttpResponseBase]) -> Upload:
        """Have the gateway read the request's file, and then go on with it."""
        require_length(self.request, FILE_LIMIT)

        def go_on(file: bytes) -> Any:
            try:
                require_size(len(file), FILE_LIMIT)
                response = handle(file)
            except Exception as error:
                response = self.handle_exception(error)
            return self.finalize_response(self.request, response)

        return Upload(go_on)

    def perform_authentication(self, request: Request) -> None:
        try:
            super().perform_authentication(request)
        except Refusal:
            throttling.count_bad_token(request)
            raise

    def permission_denied(
        self, request: Request, message: str | None = None, code: str | None = None
    ) -> NoReturn:
        # A request that is refused counts like any other.
        self.check_throttles(request)
        caller_of(request)
        raise Refusal(
            "insufficient_scope",
            f"This needs a token with the `{self.operation.scope}` scope.",
            reason="scope_required",
            params={"scope": self.operation.scope},
        )

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, rates.TooFast) and exc.reading not in self.readings:
            self.readings = [*self.readings, exc.reading]
        return super().handle_exception(exc)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        self.headers.update(throttling.headers(self.readings))
        return super().finalize_response(request, response, *args, **kwargs)

    def page(self, query: Paged, rows: Keyset[Row], show: Callable[[Row], object]) -> Response:
        """The part of a list that the query asks for."""
        paginator = self.pagination_class(query)
        shown = [show(row) for row in paginator.paginate_queryset(rows, self.request, self)]
        return paginator.get_paginated_response(shown)
