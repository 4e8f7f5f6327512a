"""A tournament played out in memory, with made-up results."""

import random
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any, Self

from games.tournament import entries, events, fold, progress
from games.tournament.events import Kind, Table, TournamentEvent
from games.tournament.settings import Format, Settings
from games.tournament.state import Pairing


class Field:
    """Entrants are `e1`, `e2` and so on, seeded in that order."""

    def __init__(self, format: Format, size: int, seed: int = 0, kind: Kind = "bot", **settings: Any) -> None:
        self.rng = random.Random(seed)
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.before_draw: Callable[[Sequence[Table]], None] = lambda tables: None
        self._ids = map(str, count())
        created = events.Created("organizer", Settings(game="ninjato", format=format, **settings))
        self.tournament = fold.opened("cup", self.now, created)
        for number in range(1, size + 1):
            self.apply(events.Entered(f"e{number}", kind))
        started = entries.start(self.tournament, lambda entrant: (-int(entrant[1:]),))
        assert started is not None
        self.apply(started)

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for pairings in self.tournament.rounds for pairing in pairings]

    def apply(self, change: TournamentEvent) -> None:
        if isinstance(change, events.RoundDrawn):
            self.before_draw(change.tables)
        fold.apply(self.tournament, self.now, change)

    def advance(self) -> None:
        """All that a worker would do."""
        due, version = progress.due_at(self.tournament), self.tournament.version
        was_due = due is not None and due <= self.now
        while change := progress.next_change(self.tournament, self.now):
            self.apply(change)
        for number, table, match, seats in progress.ready_matches(self.tournament):
            self.apply(events.MatchStarted(number, table, match, next(self._ids), seats))
        assert was_due == (self.tournament.version > version)

    def finish(self, match: str, ranks: Iterable[int], timed_out: Iterable[str] = ()) -> None:
        self.apply(events.MatchFinished(match, tuple(ranks), tuple(timed_out)))

    def by_lot(self, seats: Table) -> list[int]:
        scores = [self.rng.randrange(4) for _ in seats]
        return [1 + sum(other > own for other in scores) for own in scores]

    def play(
        self, ranks: Callable[[Table], list[int]] | None = None, between: Callable[[], None] = lambda: None
    ) -> Self:
        """To the end, one result at a time and in any order."""
        self.advance()
        while under_way := self.tournament.under_way:
            match = self.rng.choice(list(under_way))
            self.finish(match, (ranks or self.by_lot)(under_way[match][1].seats))
            between()
            self.advance()
        assert self.tournament.status == "finished"
        return self

    def wait(self, seconds: float) -> None:
        self.now += timedelta(seconds=seconds)


def favourite_wins(seats: Table) -> list[int]:
    return [1 + sum(int(other[1:]) < int(own[1:]) for other in seats) for own in seats]
