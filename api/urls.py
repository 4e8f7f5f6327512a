"""Every route. Each resource's package lists its own in `routes.py`."""

from collections.abc import Mapping
from importlib import import_module
from importlib.resources import files

from api.http.routes import Route

RESOURCES: Mapping[str, list[Route]] = {
    folder.name: import_module(f"api.{folder.name}.routes").ROUTES
    for folder in files("api").iterdir()
    if folder.name != "http" and (folder / "routes.py").is_file()
}

urlpatterns = [route.pattern() for routes in RESOURCES.values() for route in routes]
