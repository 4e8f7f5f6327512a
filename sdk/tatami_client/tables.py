"""The runner's books: the matches that an account is in, and whether it has room for another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from tatami_client.shapes import Json, Match

_ENDED_REMEMBERED = 10_000


@dataclass(eq=False)
class Table:
    """A match that has not ended, as last seen."""

    match: Match
    heard_at: str = ""
    busy: bool = False
    joining: bool = False
    withdrawn: bool = False
    doubtful: bool = False
    pause: float = 0
    resume_at: float = 0
    events: dict[int | None, list[Json]] = field(default_factory=dict)
    """Those fetched so far, by the seat that they were read from."""


class Tables:
    def __init__(self, account: str) -> None:
        self._account = account
        self._tables: dict[str, Table] = {}
        self._ended: dict[str, str | None] = {}
        """The epoch in which each ended. A restore may bring it back in another."""

    def __iter__(self) -> Iterator[Table]:
        return iter(self._tables.values())

    def __contains__(self, match_id: str) -> bool:
        return match_id in self._tables or match_id in self._ended

    def see(self, match: Match) -> Table | None:
        """Note a match, unless it is known to have ended. The stream and answers overtake each other."""
        epoch = match.get("epoch")
        if match["id"] in self._ended and self._ended[match["id"]] == epoch:
            return None
        self._ended.pop(match["id"], None)
        table = self._tables.setdefault(match["id"], Table(match))
        if epoch != table.match.get("epoch"):
            table.events, table.withdrawn = {}, False
        if epoch != table.match.get("epoch") or match["version"] > table.match["version"]:
            table.match, table.pause, table.resume_at = match, 0, 0
        table.heard_at = match["server_time"]
        if match["ended_at"]:
            self.forget(table)
        return table

    def doubt_unheard(self, since: str) -> None:
        """A new stream tells of every match that goes on. Any other has ended, or was lost in a restore."""
        for table in self:
            table.doubtful |= datetime.fromisoformat(table.heard_at) < datetime.fromisoformat(since)

    def forget(self, table: Table) -> None:
        self._tables.pop(table.match["id"], None)
        self._ended[table.match["id"]] = table.match.get("epoch")
        if len(self._ended) > _ENDED_REMEMBERED:
            del self._ended[next(iter(self._ended))]

    def has_seat(self, status: str, table: Table) -> bool:
        seats = table.match["seats"]
        return any(seat["account_id"] == self._account and seat["status"] == status for seat in seats)

    def challenges(self) -> list[Table]:
        """The account's own matches that still wait for others, oldest first."""
        return [table for table in self if self._is_challenge(table)]

    def playing(self) -> int:
        """How many matches the account is bound to. Nobody may ever answer a challenge, so those are not."""
        return sum(
            table.joining or (self.has_seat("playing", table) and not self._is_challenge(table))
            for table in self
        )

    def running(self) -> bool:
        return any(
            table.joining or (table.match["status"] == "running" and self.has_seat("playing", table))
            for table in self
        )

    def _is_challenge(self, table: Table) -> bool:
        return table.match["status"] == "open" and table.match["creator_id"] == self._account
