"""The leaderboards' route."""

from api.http.routes import Route
from api.leaderboards.views import Leaderboard

ROUTES: list[Route] = [Route("/leaderboards/{game}", Leaderboard)]
