"""The API's routes as methods. One client may be shared by threads."""

import time
from collections import OrderedDict
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Unpack, cast

from tatami_client.addresses import path_of
from tatami_client.base import given
from tatami_client.errors import TatamiError
from tatami_client.people import PeopleRoutes
from tatami_client.shapes import Action, Challenge, Json, Match, QueueRequest
from tatami_client.tournaments import TournamentRoutes

# A match may be committed this long after the time that it gives as its end.
_COMMIT_LAG = timedelta(seconds=30)
_REVIEW_POLL_SECONDS = 0.5
_FEED_WAIT_SECONDS = 10
_EPOCHS_REMEMBERED = 10_000


class Client(PeopleRoutes, TournamentRoutes):
    """`url` and `token` default to TATAMI_URL and TATAMI_TOKEN.

    A request that fails for a passing reason is repeated for `patience` seconds, or with None for
    ever, provided that repeating it is safe. Then, and for any refusal, it raises `TatamiError`.
    """

    def server(self) -> Json:
        """The server's name, and what it offers."""
        return self._read("/server")

    def player(self, name: str) -> Json:
        """A public profile, with its ratings."""
        return self._read(path_of("players", name))

    def stats(self, name: str, game: str | None = None, opponent: str | None = None) -> Json:
        return self._read(path_of("players", name, "stats"), game=game, opponent=opponent)

    def leaderboard(self, game: str, kind: str | None = None) -> Iterator[Json]:
        return self.items(path_of("leaderboards", game), kind=kind)

    def edition(self, game: str, edition: str) -> Json:
        """An edition's card data."""
        return self._read(path_of("games", game, "editions", edition))

    def my_editions(self) -> Iterator[Json]:
        """Those that this account has uploaded, with their names."""
        return self.items("/me/editions")

    def cards(self, game: str, edition: str = "standard-1") -> Iterator[Json]:
        """An edition's cards as a player reads them."""
        return self.items(path_of("games", game, "editions", edition, "cards"))

    def rules(self, game: str) -> str:
        """The rules for a player, as Markdown."""
        return str(self.request("GET", path_of("games", game, "rules")))

    def create_match(self, **settings: Unpack[Challenge]) -> Match:
        """One new match, however often the request has to be sent."""
        return self._noted(self._create("/matches", settings))

    def match(
        self, match_id: str, *, at: int | None = None, seat: int | str | None = None, labels: bool = False
    ) -> Match:
        """With `labels`, it has a `prompt`, a `summary`, and `labels` for its legal actions."""
        include = "labels" if labels else None
        match = self._read(path_of("matches", match_id), at=at, seat=seat, include=include)
        return self._noted(match) if at is None else cast(Match, match)

    def matches(self, **filters: str | bool) -> Iterator[Json]:
        """Matches without their state, newest first."""
        return self.items("/matches", **filters)

    def events(self, match_id: str, after: int = 0, *, seat: int | None = None) -> Iterator[Json]:
        return self.items(path_of("matches", match_id, "events"), after=after, seat=seat, limit=200)

    def act(self, match: Match, action: Action) -> Match:
        """Play an action, once: the server knows a repeat by its version and action."""
        body = given(version=match["version"], epoch=match.get("epoch"), action=action)
        return self._command(match["id"], "actions", body)

    def join(self, match_id: str, *, seat: int | None = None, invite: str | None = None) -> Match:
        return self._command(match_id, "join", given(seat=seat, invite=invite))

    def leave(self, match_id: str) -> Match:
        """Give up a seat before the start, decline an invitation, or abort your match between AI seats."""
        return self._command(match_id, "leave")

    def resign(self, match_id: str) -> Match:
        return self._command(match_id, "resign")

    def wait(self, match_id: str, after: int | None = None) -> Match:
        """The match once it is past version `after`; without that, once the caller is to act. Or its end.

        It also returns if a restore has rewound the match since this client last returned it.
        """
        path, epoch = path_of("matches", match_id, "wait"), self._epochs.get(match_id)
        if after is not None and epoch is None:
            epoch = self.request("GET", path, timeout=0).get("epoch")
        while True:
            match = self._noted(
                self.request("GET", path, after=after, epoch=None if after is None else epoch)
            )
            if after is None:
                arrived = bool(match["legal_actions"])
            else:
                arrived = match["version"] > after or match.get("epoch") != epoch
            if arrived or match["ended_at"]:
                return match

    def updates(self, *, catch_up: bool = False) -> Iterator[tuple[str, Any]]:
        """The events of `/me/stream`, as names and data. A reconnection starts them afresh.

        With `catch_up` it also brings the matches that ended meanwhile, and may repeat the last few.
        """
        first: datetime | None = None
        since: dict[str, str] = {}
        connections = 0

        def query() -> dict[str, str]:
            nonlocal connections
            connections += 1
            return since

        ready = 0
        for name, data in self._connection.stream("/me/stream", query):
            yield name, data
            ready = connections if name == "ready" else ready
            # Until `ready`, this connection has yet to tell of all that the last one missed.
            if catch_up and name in ("match", "ready") and (ready == connections or first is None):
                heard = datetime.fromisoformat(data["server_time"])
                first = first or heard
                since["since"] = max(first, heard - _COMMIT_LAG).isoformat()

    def hints(self, match_id: str, at: int | None = None) -> Json:
        """The best few actions now; or with `at`, at that version of an ended match."""
        return self._read(path_of("matches", match_id, "hint"), at=at)

    def review(self, match_id: str, *, wait: bool = True) -> Json:
        """Ask for an ended match's review, and wait until its `status` is `done` or `failed`."""
        path = path_of("matches", match_id, "review")
        review: Json = self._send(path)
        while wait and review["status"] in ("queued", "running"):
            time.sleep(_REVIEW_POLL_SECONDS)
            review = self._read(path)
        return review

    def reviewed_move(self, match_id: str, version: int) -> Json:
        """Every action that was legal at one move of a finished review, with its value and grade."""
        decision: Json = self._read(path_of("matches", match_id, "review", "moves", str(version)))
        return decision

    def export(self, match_id: str) -> Json:
        return self._read(path_of("matches", match_id, "export"))

    def exports(self, **filters: str | bool | int) -> Iterator[Json]:
        """Ended matches, in the order of their ending."""
        return self.items("/exports", **filters)

    def feed(
        self, after: str | None = None, *, game: str | None = None, follow: bool = True
    ) -> Iterator[Json]:
        """The entries of the public feed that come after a cursor, each once, through any reconnection.

        It goes on until the client is closed; or without `follow`, until there is no more for now.
        """
        for page in self.feed_pages(after, game=game, follow=follow):
            yield from page["results"]

    def feed_pages(
        self, after: str | None = None, *, game: str | None = None, follow: bool = True
    ) -> Iterator[Json]:
        """As `feed`, but a page at a time, for a copy that stores each with its `cursor`."""
        while True:
            try:
                page = self._read(
                    "/feed", after=after, game=game, limit=1000, wait=follow * _FEED_WAIT_SECONDS
                )
            except TatamiError:
                if self._connection.closed:
                    return
                raise
            yield page
            if not (follow or page["next"]):
                return
            after = page["cursor"]

    def enter_queue(self, **wish: Unpack[QueueRequest]) -> Json:
        """Make an entry, or renew the one with these settings."""
        return cast(Json, self._send("/queue", wish))

    def leave_queue(self, entry_id: str | None = None) -> None:
        """Withdraw one entry, or all."""
        self._send(path_of("queue", entry_id) if entry_id else "/queue", method="DELETE")

    def _command(self, match_id: str, verb: str, body: Json | None = None) -> Match:
        return self._noted(self._send(path_of("matches", match_id, verb), body))

    @cached_property
    def _epochs(self) -> OrderedDict[str, str | None]:
        """Of the matches that were last returned. An earlier release's server gives none."""
        return OrderedDict()

    def _noted(self, match: Any) -> Match:
        self._epochs[match["id"]] = match.get("epoch")
        if len(self._epochs) > _EPOCHS_REMEMBERED:
            self._epochs.popitem(last=False)
        return cast(Match, match)
