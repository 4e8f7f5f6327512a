"""Every resource of the API, with its routes. Requests are matched in this order, so the busiest lead."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from api.http.operation import Operation, operation_of
from api.http.routes import Route

_NAMES = [
    "matches",
    "streams",
    "chat",
    "games",
    "records",
    "reviews",
    "accounts",
    "tokens",
    "bots",
    "players",
    "blocks",
    "moderation",
    "leaderboards",
    "queue",
    "tournaments",
    "webhooks",
    "notices",
    "recovery",
    "server",
]
RESOURCES: Mapping[str, list[Route]] = {name: import_module(f"api.{name}.routes").ROUTES for name in _NAMES}


def operations() -> Iterator[tuple[str, Route, Operation]]:
    """Each method of each route, with its declaration."""
    for routes in RESOURCES.values():
        for route in routes:
            for method in ("GET", "POST", "PATCH", "DELETE"):
                if operation := operation_of(route.view, method):
                    yield method, route, operation
