"""The base of every view. One declaration checks a route's input and describes it in OpenAPI."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import msgspec
from django.http import HttpResponseBase
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from api.http import throttling
from api.http.authentication import BearerAuthentication, caller_of, caller_or_none
from api.http.inputs import FILE_LIMIT, Input, read_body, read_bytes, read_query
from games.accounts import rates
from games.accounts.tokens import Scope
from games.engine.strict import check_values
from games.refusal import Refusal

Handler = TypeVar("Handler", bound=Callable[..., HttpResponseBase])


@dataclass(frozen=True)
class Media:
    """A body that is not one JSON value of a known type."""

    content_type: str
    description: str
    kind: Any = str


@dataclass(frozen=True)
class Operation:
    id: str
    answers: Mapping[int, Any]
    """Each successful status, with a msgspec type, `Media`, or None for no body."""
    scope: Scope | Literal["any"] | None = None
    """What the token must allow. With None, a caller needs no token."""
    body: Any = None
    """An `Input` type or `Media`. The handler gets it as `body`; `Media` comes as bytes."""
    query: Any = None
    """An `Input` type. The handler gets it as `query`."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Request headers that the route reads, with their descriptions."""

    def __call__(self, handler: Handler) -> Handler:
        """Declare a handler. The first line of its docstring is the summary in OpenAPI."""
        handler.operation = self  # type: ignore[attr-defined]
        return handler


class JSONRenderer(BaseRenderer):
    media_type = "application/json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None
    ) -> bytes:
        return b"" if data is None else msgspec.json.encode(data)


class NoNegotiation(BaseContentNegotiation):
    """A route has one form, which is served whatever the client says that it accepts."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> None:
        return None

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return next(iter(renderers)), JSONRenderer.media_type


class Endpoint(APIView):
    authentication_classes: Sequence[Any] = [BearerAuthentication]
    renderer_classes = [JSONRenderer]
    parser_classes = []
    content_negotiation_class = NoNegotiation
    # OPTIONS is answered for every route by the middleware.
    http_method_names = ["get", "head", "post", "patch", "delete"]

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """DRF's own order of steps, with the checked body and query passed on as arguments."""
        self.request = request = self.initialize_request(request, *args, **kwargs)
        self.headers = self.default_response_headers
        readings: list[rates.Reading] = []
        try:
            method = request.method.lower()
            handler = getattr(self, method, None) if method in self.http_method_names else None
            if handler is None:
                return self.finalize_response(request, self.http_method_not_allowed(request))
            readings = throttling.admit(request, handler.operation.id)
            rates.enforce(readings)
            self.initial(request, *args, **kwargs)
            self.check_scope(request, handler.operation)
            check_values(kwargs)
            response = handler(request, **kwargs, **_inputs(request, handler.operation))
        except Exception as error:
            if isinstance(error, rates.TooFast) and error.reading not in readings:
                readings.append(error.reading)
            response = self.handle_exception(error)
        self.headers.update(throttling.headers(readings))
        return self.finalize_response(request, response)

    def check_scope(self, request: Request, operation: Operation) -> None:
        if operation.scope is None:
            return
        caller = caller_of(request)
        if operation.scope != "any" and not caller.may(operation.scope):
            raise Refusal("insufficient_scope", f"This needs a token with the `{operation.scope}` scope.")


def reader_of(request: Request) -> str | None:
    """Whose eyes a route that needs no token reads with. A token without `read` is a stranger's."""
    caller = caller_or_none(request)
    return caller.id if caller and caller.may("read") else None


def _inputs(request: Request, operation: Operation) -> dict[str, Any]:
    inputs = {}
    query = read_query(request._request, operation.query or Input)
    if operation.query:
        inputs["query"] = query
    if isinstance(operation.body, Media):
        inputs["body"] = read_bytes(request._request, FILE_LIMIT)
    elif operation.body:
        inputs["body"] = read_body(request._request, operation.body)
    elif request.method not in ("GET", "HEAD"):
        read_body(request._request, Input)
    return inputs
