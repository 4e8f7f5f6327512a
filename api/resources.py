"""Every resource of the API, with its routes. Requests are matched in this order, so the busiest lead."""

from collections.abc import Iterator, Mapping

from api import (
    accounts,
    blocks,
    bots,
    chat,
    feed,
    games,
    leaderboards,
    moderation,
    notices,
    players,
    queue,
    records,
    recovery,
    reviews,
    server,
    tokens,
    webhooks,
)
from api.http.operation import Operation, operation_of
from api.http.routes import Route
from api.matches import routes as matches
from api.oauth import routes as oauth
from api.streams import routes as streams
from api.tournaments import routes as tournaments

RESOURCES: Mapping[str, list[Route]] = {
    "matches": matches.ROUTES,
    "streams": streams.ROUTES,
    "chat": chat.ROUTES,
    "games": games.ROUTES,
    "records": records.ROUTES,
    "feed": feed.ROUTES,
    "reviews": reviews.ROUTES,
    "accounts": accounts.ROUTES,
    "tokens": tokens.ROUTES,
    "oauth": oauth.ROUTES,
    "bots": bots.ROUTES,
    "players": players.ROUTES,
    "blocks": blocks.ROUTES,
    "moderation": moderation.ROUTES,
    "leaderboards": leaderboards.ROUTES,
    "queue": queue.ROUTES,
    "tournaments": tournaments.ROUTES,
    "webhooks": webhooks.ROUTES,
    "notices": notices.ROUTES,
    "recovery": recovery.ROUTES,
    "server": server.ROUTES,
}


def operations() -> Iterator[tuple[str, Route, Operation]]:
    """Each method of each route, with its declaration."""
    for routes in RESOURCES.values():
        for route in routes:
            for method in ("GET", "POST", "PATCH", "DELETE"):
                if operation := operation_of(route.view, method):
                    yield method, route, operation
