from pathlib import Path

from django.http import HttpRequest, HttpResponse

from api.http.assets import asset
from api.http.plain import read_only

_STATIC = Path(__file__).parent / "static"


@read_only
def static(request: HttpRequest, name: str = "index.html") -> HttpResponse:
    return asset(_STATIC, name).answer(request)
