"""The profiles' routes."""

from api.http.routes import Route
from api.players.views import Player, RatingHistory

ROUTES: list[Route] = [
    Route("/players/{name}", Player),
    Route("/players/{name}/ratings/{game}", RatingHistory),
]
