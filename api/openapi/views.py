from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec
from django.http import HttpRequest, HttpResponse

from api.http.assets import POLICY, Asset, asset
from api.http.plain import read_only
from api.openapi import llms
from api.openapi.openapi import document
from games.catalog import game_at
from games.engine.game import Game

_STATIC = Path(__file__).parent / "static"
_SWAGGER = Path(str(files("drf_spectacular_sidecar"))) / "static/drf_spectacular_sidecar/swagger-ui-dist"


@read_only
def openapi(request: HttpRequest, game: str | None = None) -> HttpResponse:
    return _document(game_at(game) if game else None).answer(request)


@read_only
def llms_txt(request: HttpRequest) -> HttpResponse:
    return Asset.of(llms.text().encode(), ".txt").answer(request)


@read_only
def reference(request: HttpRequest, name: str = "index.html") -> HttpResponse:
    folder = _SWAGGER if name.startswith("swagger-ui") else _STATIC
    # Swagger UI styles its elements inline.
    return asset(folder, name).answer(request, POLICY + "; style-src 'self' 'unsafe-inline'")


@cache
def _document(game: Game | None) -> Asset:
    return Asset.of(msgspec.json.encode(document(game)), ".json")
