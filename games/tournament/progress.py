"""What a running tournament does next. Every path through it ends.

A match ends by its clock, an aborted one is replayed only once, a knockout has few play-offs, and a
match that lacks its players is a walkover.
"""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from games.tournament import knockout, round_robin, swiss
from games.tournament.events import (
    Finished,
    MatchAborted,
    PlayOffAdded,
    RoundDrawn,
    Table,
    TournamentEvent,
    Withdrawn,
)
from games.tournament.settings import Format
from games.tournament.state import Entrant, Tournament

WAIT_FOR_START = timedelta(days=30)
TIMEOUTS_TO_WITHDRAW = 3
LEAST_ABSENCE = timedelta(minutes=2)
"""A bot that is restarted may forfeit several matches at once. That alone does not withdraw it."""

_DRAWS: dict[Format, Callable[[Tournament], list[Table]]] = {
    "round_robin": round_robin.draw,
    "knockout": knockout.draw,
    "swiss": swiss.draw,
}


class Ready(NamedTuple):
    """A match whose players are all free."""

    round: int
    table: int
    number: int
    seats: Table


def opens_until(tournament: Tournament) -> datetime:
    return tournament.settings.starts_at or tournament.created_at + WAIT_FOR_START


def due_at(tournament: Tournament) -> datetime | None:
    """From when there is something to do, short of news of a match or an account."""
    if tournament.status == "open":
        return opens_until(tournament)
    return tournament.changed_at if _next_step(tournament) or any(ready_matches(tournament)) else None


def next_change(tournament: Tournament) -> TournamentEvent | None:
    step = _next_step(tournament)
    return step() if step else None


def ready_matches(tournament: Tournament) -> Iterator[Ready]:
    """Earlier rounds first. Apply the start of each before asking for the next."""

    def is_free(entrant: Entrant) -> bool:
        most = 1 if entrant.kind == "human" else tournament.settings.at_once
        return entrant.under_way < most

    def is_ai_only(seats: Table) -> bool:
        return all(tournament.entrants[entrant].kind == "ai" for entrant in seats)

    def may_start(seats: Table) -> bool:
        if not all(is_free(tournament.entrants[entrant]) for entrant in seats):
            return False
        # One at a time, so that an organizer's tournaments hold no more than an account's quota of these.
        running = (tournament.present(fixture.seats) for _, fixture in tournament.under_way.values())
        return not (is_ai_only(seats) and any(map(is_ai_only, running)))

    for pairings in tournament.rounds if tournament.status == "running" else ():
        for pairing in pairings:
            for number, fixture in enumerate(pairing.fixtures, 1):
                if fixture.status == "waiting":
                    seats = tournament.present(fixture.seats)
                    if may_start(seats):
                        yield Ready(pairing.round, pairing.table, number, seats)


def after_abort(tournament: Tournament, match: str) -> MatchAborted:
    _, fixture = tournament.under_way[match]
    return MatchAborted(match, replay=tournament.status == "running" and not fixture.replayed)


def _next_step(tournament: Tournament) -> Callable[[], TournamentEvent] | None:
    """Not the event itself, since drawing a round is too slow for those who only ask if one is due."""
    if tournament.status != "running":
        return None
    style, rounds = tournament.settings.format, tournament.rounds
    if absent := next(filter(_is_absent, tournament.playing), None):
        return partial(Withdrawn, absent.id, "absent")
    if style == "knockout" and rounds:
        for pairing in rounds[-1]:
            if knockout.needs_play_off(tournament, pairing):
                return partial(PlayOffAdded, pairing.round, pairing.table)
    more = len(rounds) != tournament.planned_rounds and (style != "swiss" or len(tournament.playing) > 1)
    # A round robin's rounds depend on no result, so they are all drawn at once and may overlap.
    waits = not (more and style == "round_robin")
    if waits and not all(pairing.played_out for pairings in reversed(rounds) for pairing in pairings):
        return None
    return (lambda: RoundDrawn(tuple(_DRAWS[style](tournament)))) if more else Finished


def _is_absent(entrant: Entrant) -> bool:
    spans = entrant.timeouts
    return len(spans) >= TIMEOUTS_TO_WITHDRAW and spans[-1][1] - min(spans)[0] >= LEAST_ABSENCE
