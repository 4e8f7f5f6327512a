"""Pages outside the API, which can only be read."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from api.http import problems


def read_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def answer(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            response = problems.problem("method_not_allowed", "This page can only be read.")
            response["Allow"] = "GET, HEAD"
            return response
        try:
            return view(request, **arguments)
        except Exception as error:
            return problems.explain(error, request.META["REQUEST_ID"])

    return answer
