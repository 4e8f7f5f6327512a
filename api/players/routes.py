"""The profiles' routes."""

from api.http.routes import Route
from api.players.stats import Stats
from api.players.views import Player, RatingHistory

ROUTES: list[Route] = [
    Route("/players/{name}", Player),
    Route("/players/{name}/ratings/{game}", RatingHistory),
    Route("/players/{name}/stats", Stats),
]
