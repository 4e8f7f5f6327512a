"""Organizing tournaments, entering them and following them."""

from collections.abc import Iterator
from typing import Any, cast

from tatami_client.addresses import path_of
from tatami_client.base import BaseClient, given
from tatami_client.shapes import Json


class TournamentRoutes(BaseClient):
    def create_tournament(self, name: str, game: str, format: str, **settings: Any) -> Json:
        return cast(
            Json, self._create("/tournaments", {"name": name, "game": game, "format": format, **settings})
        )

    def tournament(self, tournament_id: str, *, invite: str | None = None) -> Json:
        return self._read(path_of("tournaments", tournament_id), invite=invite)

    def tournaments(self, **filters: str | bool) -> Iterator[Json]:
        return self.items("/tournaments", **filters)

    def join_tournament(
        self, tournament_id: str, *, bot: str | None = None, invite: str | None = None
    ) -> Json:
        """Enter the caller, or a bot of theirs."""
        return self._tell(tournament_id, "join", bot=bot, invite=invite)

    def leave_tournament(self, tournament_id: str, *, bot: str | None = None) -> Json:
        return self._tell(tournament_id, "leave", bot=bot)

    def start_tournament(self, tournament_id: str) -> Json:
        return self._tell(tournament_id, "start")

    def cancel_tournament(self, tournament_id: str) -> Json:
        return self._tell(tournament_id, "cancel")

    def remove_entrant(self, tournament_id: str, username: str) -> Json:
        return self._tell(tournament_id, "remove", username=username)

    def readmit_entrant(self, tournament_id: str, username: str) -> Json:
        return self._tell(tournament_id, "readmit", username=username)

    def edit_tournament(self, tournament_id: str, **changes: Any) -> Json:
        return cast(Json, self.request("PATCH", path_of("tournaments", tournament_id), changes))

    def start_round(self, tournament_id: str, round: int) -> Json:
        return self._tell(tournament_id, "next-round", round=round)

    def entries(self) -> Iterator[Json]:
        """Where the caller stands in each current tournament."""
        return self.items("/me/entries")

    def tournament_history(self, tournament_id: str) -> Iterator[Json]:
        return self.items(path_of("tournaments", tournament_id, "history"))

    def standings(self, tournament_id: str) -> Iterator[Json]:
        return self.items(path_of("tournaments", tournament_id, "standings"))

    def rounds(self, tournament_id: str) -> Iterator[Json]:
        return self.items(path_of("tournaments", tournament_id, "rounds"))

    def follow_tournament(self, tournament_id: str) -> Iterator[Json]:
        """The tournament now and after each change, until it and its matches have ended."""
        for name, tournament in self._connection.stream(path_of("tournaments", tournament_id, "stream")):
            if name == "tournament":
                yield tournament
                if tournament["ended_at"] and not tournament["matches_running"]:
                    return

    def _tell(self, tournament_id: str, verb: str, **body: str | int | None) -> Json:
        return cast(Json, self._send(path_of("tournaments", tournament_id, verb), given(**body)))
