"""From events to a match. Nothing here draws or judges, so a stored match always replays the same."""

from collections.abc import Iterable, Iterator
from typing import Any, assert_never

from msgspec.structs import replace

from games.engine.steps import fold
from games.record import events
from games.record.events import Acted, Created, Event, Started, Undone
from games.record.match import AnyMatch, LastAction, Match, Position, Seat
from games.record.ruleset import Ruleset
from games.record.settings import Place

_FORMER_KEPT = 32


def opened(match_id: str, event: Event) -> AnyMatch:
    """The match after its first event."""
    assert isinstance(event.change, Created)
    seats = tuple(_seat(place) for place in event.change.places)
    return Match(match_id, event.change, 1, "open", seats, event.at, event.at, event.moment.service_time)


def apply(match: AnyMatch, event: Event, ruleset: Ruleset, earlier: Position[Any] | None = None) -> AnyMatch:
    """The match after one more event. An `undone` event needs the `earlier` position that it returns to."""
    change = event.change
    new: dict[str, Any]
    match change:
        case Acted():
            new = _acted(match, event, change, ruleset)
        case Started():
            new = {"status": "running", "started_at": event.at, "position": _start(match, event, ruleset)}
        case events.Joined():
            new = {"seats": _changed(match, change.seats, status="playing", account=change.account)}
        case events.Left():
            former = [*match.former.items(), (change.account, event.version)][-_FORMER_KEPT:]
            new = {
                "seats": _changed(match, change.seats, status="open", account=None),
                "former": dict(former),
            }
        case Undone():
            assert earlier is not None
            undos = match.seats[change.seat].undos + 1
            new = {"seats": _changed(match, [change.seat], undos=undos), "position": earlier}
        case events.Resigned():
            new = {"seats": _changed(match, change.seats, status="resigned", left=event.version)}
        case events.Forfeited():
            position = replace(match.playing(), banks=_banks(match, change.seat, 0))
            new = {
                "seats": _changed(match, [change.seat], status="forfeited", left=event.version),
                "position": position,
            }
        case events.Finished():
            new = {"status": "finished", "ended_at": event.at, "result": change.result}
        case events.Aborted():
            new = {"status": "aborted", "ended_at": event.at, "abort": change}
        case events.Restored():
            asked_again = match.position and replace(match.position, asked=event.moment.service_time)
            new = {"new_seed": change.seed, "position": asked_again}
        case Created():
            raise ValueError("A match is created only once.")
        case _:
            assert_never(change)
    return replace(match, version=event.version, changed_at=event.at, **new)


class Replay:
    """A match folded from its first event, with the past that undos, forks and the AI's memory need."""

    def __init__(self, match_id: str, created: Event, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.match = opened(match_id, created)
        self.events = [created]
        self._in_force: list[tuple[Position[Any] | None, Event]] = []

    def add(self, event: Event) -> None:
        earlier = self._in_force.pop()[0] if isinstance(event.change, Undone) else None
        if isinstance(event.change, (Acted, Started)):
            self._in_force.append((self.match.position, event))
        self.match = apply(self.match, event, self.ruleset, earlier)
        self.events.append(event)

    def extend(self, events: Iterable[Event]) -> "Replay":
        for event in events:
            self.add(event)
        return self

    def before_last_action(self) -> Position[Any] | None:
        return self._in_force[-1][0] if self._in_force else None

    def facts(self) -> Iterator[Any]:
        """Every fact that has not been undone, in order."""
        return (fact for _, event in self._in_force for fact in event.facts)


def continues_timeout(match: AnyMatch) -> bool:
    """Whether the seat to act is in the midst of a turn that a timeout is playing for it."""
    last = match.playing().last
    return len(match.seats) > 1 and last is not None and last.by == "timeout" and last.seat == match.to_act


def _seat(place: Place) -> Seat:
    if place.invited:
        return Seat("invited", place.account)
    return Seat("playing" if place.account or place.level else "open", place.account, place.level)


def _changed(match: AnyMatch, seats: Iterable[int], **new: Any) -> tuple[Seat, ...]:
    chosen = set(seats)
    return tuple(
        replace(seat, **new) if number in chosen else seat for number, seat in enumerate(match.seats)
    )


def _banks(match: AnyMatch, seat: int, left: int) -> tuple[int, ...]:
    return tuple(left if number == seat else bank for number, bank in enumerate(match.playing().banks))


def _start(match: AnyMatch, event: Event, ruleset: Ruleset) -> Position[Any]:
    settings, rules = match.settings, ruleset.rules
    state = fold(rules, rules.initial(len(match.seats), ruleset.options(settings.options)), event.facts)
    bank = settings.clock.full_bank if settings.clock else 0
    moves = settings.fork.moves if settings.fork else 0
    return Position(state, rules.active(state), moves, event.moment.service_time, (bank,) * len(match.seats))


def _acted(match: AnyMatch, event: Event, acted: Acted[Any, Any], ruleset: Ruleset) -> dict[str, Any]:
    rules, position, seat = ruleset.rules, match.playing(), match.seats[acted.seat]
    state = fold(rules, position.state, acted.facts)
    banks = position.banks if acted.bank_left is None else _banks(match, acted.seat, acted.bank_left)
    last = LastAction(event.version, acted.seat, acted.by, any(map(rules.reveals, acted.facts)), match.due)
    new: dict[str, Any] = {
        "position": Position(
            state, rules.active(state), position.moves + 1, event.moment.service_time, banks, last
        )
    }
    if acted.by == "player" and (seat.timeouts or not seat.decided):
        new["seats"] = _changed(match, [acted.seat], decided=True, timeouts=0)
    elif acted.by == "timeout" and not continues_timeout(match):
        new["seats"] = _changed(match, [acted.seat], timeouts=seat.timeouts + 1)
    return new
