"""Pages outside the API, which can only be read."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse

from api.http import problems
from api.http.operation import Cost

View = TypeVar("View", bound=Callable[..., HttpResponse])


def costs(cost: Cost) -> Callable[[View], View]:
    """Declare a page's cost, as an `Operation` does a route's."""

    def declare(view: View) -> View:
        view.cost = cost  # type: ignore[attr-defined]
        return view

    return declare


def read_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Its cost is `light`, unless `costs` stands above this."""

    @costs("light")
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            response = problems.problem("method_not_allowed", "This page can only be read.")
            response["Allow"] = "GET, HEAD"
            return response
        return view(request, **arguments)

    return answer
