"""A route's one declaration: its input, answers, scope, limits and cost. OpenAPI is made from it too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import wraps
from typing import Any, Literal, TypeAlias, TypeVar, cast

from django.http import HttpResponseBase
from rest_framework.request import Request

from api.http.inputs import Input, read_query
from games.engine.strict import check_values, convert
from server.accounts.rates import Policy
from server.accounts.tokens import Scope
from server.results import current

Handler = TypeVar("Handler", bound=Callable[..., HttpResponseBase])

Cost: TypeAlias = Literal["move", "match", "stream", "light", "replay", "heavy", "probe", "none"]
"""What a request may take, which picks its lane: a `move` under a clock, the read of a `match` or the
opening of a `stream` that a move needs, a `light` few rows, the `replay` of a match's history, or the `heavy`
work of hashing a password or of checking or making a whole file. The first three are run in a `hurry`.
A `probe` is a monitor's look at the database. What costs `none` does no I/O, and runs on the event loop."""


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
    """Each successful status, with a msgspec type, `Media`, a tuple of those, or None for no body."""
    scope: Scope | Literal["any"] | None = None
    """What the token must allow. With None, a caller needs no token."""
    _: KW_ONLY
    cost: Cost
    batched: bool = False
    """Whether this move shares its thread and its statements with others, and so must wait for no lock."""
    body: Any = None
    """An `Input` type or `Media`. The handler gets it as `body`; `Media` comes as bytes."""
    query: Any = None
    """An `Input` type. The handler gets it as `query`."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Request headers that the route reads, with their descriptions."""
    per_account: Sequence[Policy] = ()
    """Rate limits beyond those of every route. Without a token, the address stands for the account."""
    per_address: Sequence[Policy] = ()
    reads_results: bool = False
    """Whether it shows what follows from matches' ends, such as ratings. Those are first caught up."""

    @property
    def takes_a_file(self) -> bool:
        return self.cost == "heavy" and isinstance(self.body, Media)

    @property
    def makes_a_file(self) -> bool:
        return self.cost == "heavy" and isinstance(self.answers.get(200), Media)

    def __call__(self, handler: Handler) -> Handler:
        """Declare a handler. The first line of its docstring is the summary in OpenAPI."""

        @wraps(handler)
        def with_inputs(view: Any, request: Request, **path: str) -> HttpResponseBase:
            check_values(path)
            inputs = self._inputs(request)
            if self.takes_a_file:
                upload: HttpResponseBase = view.after_upload(
                    lambda file: handler(view, request, **path, **inputs, body=file)
                )
                return upload
            if self.reads_results:
                current.catch_up()
            return handler(view, request, **path, **inputs)

        with_inputs.operation = self  # type: ignore[attr-defined]
        return cast(Handler, with_inputs)

    def _inputs(self, request: Request) -> dict[str, Any]:
        inputs: dict[str, Any] = {}
        query = read_query(request, self.query or Input)
        if self.query:
            inputs["query"] = query
        if self.takes_a_file:
            return inputs
        if isinstance(self.body, Media):
            inputs["body"] = request.data or b""
        elif self.body:
            inputs["body"] = convert(request.data, self.body)
        elif request.method not in ("GET", "HEAD"):
            convert(request.data, Input)
        return inputs


def operation_of(view: Any, method: str) -> Operation | None:
    """What a view declares for an HTTP method, if it takes that method."""
    return getattr(getattr(view, "get" if method == "HEAD" else method.lower(), None), "operation", None)


def cost_of(view: Any, method: str) -> Cost | None:
    """What the view in a URL pattern declares, be it an `Endpoint` or a page."""
    operation = operation_of(getattr(view, "view_class", None), method)
    return operation.cost if operation else getattr(view, "cost", None)
