from importlib.resources import files
from pathlib import Path

from django.http import HttpRequest, HttpResponse

from api.http.assets import asset
from api.http.plain import read_only

_STATIC = Path(str(files("web"))) / "static"


@read_only
def static(request: HttpRequest, name: str = "index.html") -> HttpResponse:
    return asset(_STATIC, name).answer(request)
