"""The table of routes, in a form that both Django and the OpenAPI document can read."""

import re
from typing import NamedTuple

from django.urls import URLPattern, re_path

from api.http.endpoint import Endpoint

PREFIX = "/api/v1"


class Route(NamedTuple):
    path: str
    """Under the prefix, as OpenAPI spells it: `/matches/{id}`."""
    view: type[Endpoint]

    def pattern(self) -> URLPattern:
        expression = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", PREFIX[1:] + self.path)
        return re_path(rf"^{expression}/?\Z", self.view.as_view(), name=self.path)
