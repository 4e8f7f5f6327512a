"""Every resource of the API, with its routes. Requests are matched in this order, so the busiest lead."""

from collections.abc import Mapping
from importlib import import_module

from api.http.routes import Route

_NAMES = "matches streams games records accounts tokens bots players leaderboards queue webhooks"

RESOURCES: Mapping[str, list[Route]] = {
    name: import_module(f"api.{name}.routes").ROUTES for name in _NAMES.split()
}
