"""Serving the web client's files."""

from importlib.resources import files
from pathlib import Path

from django.http import HttpRequest, HttpResponse

from api.http.assets import asset
from api.http.plain import read_only
from games.catalog import GAMES

_STATIC = Path(str(files("web"))) / "static"
# The wheel has the JavaScript SDK among the client's files. A checkout has it in its own package.
_SDK = _STATIC / "sdk" if (_STATIC / "sdk").is_dir() else _STATIC.parents[1] / "sdk/js/src"


@read_only
def static(request: HttpRequest, name: str = "index.html") -> HttpResponse:
    match name.split("/", 2):
        # A package's board is served beside the client's own, so that it imports what they do.
        case ["games", game, file] if game in GAMES and (board := GAMES[game].board):
            return asset(board, file).answer(request)
        case ["sdk", file]:
            return asset(_SDK, file).answer(request)
    return asset(_STATIC, name).answer(request)
