"""Whether the caller's token reaches a route."""

from typing import Any

from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from api.http.authentication import caller_or_none


class HasScope(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        scope, caller = view.operation.scope, caller_or_none(request)
        return scope is None or (caller is not None and (scope == "any" or caller.may(scope)))
