"""The API's routes as methods. One client may be shared by threads."""

import os
import uuid
from collections.abc import Iterator
from typing import Any, Self, Unpack, cast
from urllib.parse import quote

import httpx

from tatami_client.connection import Connection
from tatami_client.shapes import Action, Challenge, Json, Match, QueueRequest

LOCAL_URL = "http://127.0.0.1:8000"


class Client:
    """`url` and `token` default to TATAMI_URL and TATAMI_TOKEN.

    A request that fails for a passing reason is repeated for `patience` seconds, or with None for
    ever, provided that repeating it is safe. Then, and for any refusal, it raises `TatamiError`.
    """

    def __init__(
        self,
        url: str | None = None,
        token: str | None = None,
        *,
        patience: float | None = 30,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self.url = url or os.environ.get("TATAMI_URL") or LOCAL_URL
        self.token = os.environ.get("TATAMI_TOKEN") if token is None else token
        self._connection = Connection(self.url, self.token, patience, transport)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the client's streams and retries."""
        self._connection.close()

    def request(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        """Call any route under /api/v1. Only a GET is taken to be safe to repeat."""
        return self._connection.request(method, path, body, query=query, repeatable=method.upper() == "GET")

    def items(self, path: str, **query: Any) -> Iterator[Json]:
        """Every item of a list, fetching its pages as they are needed."""
        while True:
            page = self.request("GET", path, **query)
            yield from page["results"]
            if not page["next"]:
                return
            # Only the query: behind a proxy, `next` may name a host that the token should not go to.
            query = dict(httpx.URL(page["next"]).params)

    def sign_up(self, username: str, password: str) -> Json:
        """A new player, as `{"account", "token"}`."""
        return cast(Json, self.request("POST", "/accounts", {"username": username, "password": password}))

    def log_in(self, username: str, password: str) -> Json:
        """A new token, as `{"account", "token"}`."""
        return cast(Json, self.request("POST", "/login", {"username": username, "password": password}))

    def create_bot(self, username: str) -> Json:
        """A new bot that the caller owns, as `{"account", "token"}`."""
        return cast(Json, self.request("POST", "/bots", {"username": username}))

    def me(self) -> Json:
        return cast(Json, self.request("GET", "/me"))

    def player(self, name: str) -> Json:
        """A public profile, with its ratings."""
        return cast(Json, self.request("GET", _path("players", name)))

    def leaderboard(self, game: str, kind: str | None = None) -> Iterator[Json]:
        return self.items(_path("leaderboards", game), kind=kind)

    def edition(self, game: str, edition: str) -> Json:
        """An edition's card data."""
        return cast(Json, self.request("GET", _path("games", game, "editions", edition)))

    def create_match(self, **settings: Unpack[Challenge]) -> Match:
        """One new match, however often the request has to be sent."""
        key = {"Idempotency-Key": uuid.uuid4().hex}
        return cast(
            Match, self._connection.request("POST", "/matches", settings, headers=key, repeatable=True)
        )

    def match(self, match_id: str, *, at: int | None = None, seat: int | str | None = None) -> Match:
        return cast(Match, self.request("GET", _path("matches", match_id), at=at, seat=seat))

    def matches(self, **filters: str | bool) -> Iterator[Json]:
        """Matches without their state, newest first."""
        return self.items("/matches", **filters)

    def events(self, match_id: str, after: int = 0) -> Iterator[Json]:
        return self.items(_path("matches", match_id, "events"), after=after, limit=200)

    def act(self, match: Match, action: Action) -> Match:
        """Play an action, once: the server knows a repeat by its version and action."""
        return self._command(match["id"], "actions", {"version": match["version"], "action": action})

    def join(self, match_id: str, *, seat: int | None = None, invite: str | None = None) -> Match:
        choice = {"seat": seat, "invite": invite}
        return self._command(match_id, "join", {k: v for k, v in choice.items() if v is not None})

    def leave(self, match_id: str) -> Match:
        """Give up a seat before the start, or decline an invitation."""
        return self._command(match_id, "leave")

    def resign(self, match_id: str) -> Match:
        return self._command(match_id, "resign")

    def wait(self, match_id: str, after: int | None = None) -> Match:
        """The match once it is past version `after`; without that, once the caller is to act. Or its end."""
        path = _path("matches", match_id, "wait")
        while True:
            match: Match = self._connection.request(
                "GET", path, query={"after": after}, repeatable=True, waits=True
            )
            arrived = bool(match["legal_actions"]) if after is None else match["version"] > after
            if arrived or match["ended_at"]:
                return match

    def updates(self) -> Iterator[tuple[str, Any]]:
        """The events of `/me/stream`, as names and data. A reconnection starts them afresh."""
        return self._connection.stream("/me/stream")

    def enter_queue(self, **wish: Unpack[QueueRequest]) -> Json:
        """Make an entry, or renew the one with these settings."""
        return cast(Json, self._connection.request("POST", "/queue", wish, repeatable=True))

    def leave_queue(self, entry_id: str | None = None) -> None:
        """Withdraw one entry, or all."""
        self._connection.request(
            "DELETE", _path("queue", entry_id) if entry_id else "/queue", repeatable=True
        )

    def _command(self, match_id: str, verb: str, body: Json | None = None) -> Match:
        path = _path("matches", match_id, verb)
        return cast(Match, self._connection.request("POST", path, body, repeatable=True))


def _path(*segments: str) -> str:
    return "".join("/" + quote(segment, safe="") for segment in segments)
