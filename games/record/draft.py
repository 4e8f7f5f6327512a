"""The events that one command decides on, before they are stored."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from games.record import fold
from games.record.events import AnyChange, Created, Event
from games.record.match import AnyMatch, Position
from games.record.moments import Moment
from games.record.ruleset import Ruleset


class Draft:
    """A match being changed at one moment. `match` always includes the `events` added so far."""

    def __init__(
        self,
        match: AnyMatch,
        ruleset: Ruleset,
        moment: Moment,
        inherited: Callable[[], Iterable[Any]] = tuple,
    ) -> None:
        self.match = match
        self.ruleset = ruleset
        # Another machine's clock may be a little ahead, and a log's times never go back.
        self.moment = moment if moment.at >= match.changed_at else moment._replace(at=match.changed_at)
        self.inherited = inherited
        """For a fork, the facts in force in its parent at the fork."""
        self.events: list[Event] = []

    @classmethod
    def new(
        cls,
        match_id: str,
        created: Created,
        ruleset: Ruleset,
        moment: Moment,
        inherited: Callable[[], Iterable[Any]] = tuple,
    ) -> "Draft":
        event = Event(1, moment.at, replace(created, downtime=moment.downtime))
        draft = cls(fold.opened(match_id, event), ruleset, moment, inherited)
        draft.events.append(event)
        return draft

    def add(self, change: AnyChange, earlier: Position[Any] | None = None) -> None:
        if self.moment.downtime:
            change = replace(change, downtime=self.moment.downtime)
        event = Event(self.match.version + 1, self.moment.at, change)
        self.match = fold.apply(self.match, event, self.ruleset, earlier)
        self.events.append(event)

    def has_passed(self, service_time: int | None) -> bool:
        return service_time is not None and service_time <= self.moment.service_time
