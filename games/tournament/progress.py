"""What a running tournament does next. Every path through it ends.

A match ends by its clock, an aborted one is replayed only once, a knockout has few play-offs, and a
match that lacks its players is a walkover. A round that waits for its organizer does so for a limited time.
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
from games.tournament.settings import Format, Pause
from games.tournament.state import SCORING, Entrant, Tournament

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


class Interval(NamedTuple):
    round: int
    """The one that follows."""
    until: datetime
    manual: bool


def opens_until(tournament: Tournament) -> datetime:
    return tournament.settings.starts_at or (tournament.edited_at or tournament.created_at) + WAIT_FOR_START


def due_at(tournament: Tournament) -> datetime | None:
    """From when there is something to do, short of news of a match or an account."""
    if tournament.status == "open":
        return opens_until(tournament)
    if wait := interval(tournament):
        return wait.until
    return tournament.changed_at if _next_step(tournament) or any(ready_matches(tournament)) else None


def next_change(tournament: Tournament, now: datetime) -> TournamentEvent | None:
    wait, step = interval(tournament), _next_step(tournament)
    return step() if step and not (wait and now < wait.until) else None


def interval(tournament: Tournament) -> Interval | None:
    """The wait between two rounds, if that is all that holds the tournament up."""
    start, since, number = (
        tournament.settings.round_start,
        tournament.resting_since,
        len(tournament.rounds) + 1,
    )
    if start is None or since is None or tournament.status != "running" or tournament.called == number:
        return None
    if _housekeeping(tournament) or not _has_more_rounds(tournament):
        return None
    # Nobody waits for a round of byes.
    if tournament.settings.format == "knockout" and max(map(len, knockout.next_tables(tournament))) < 2:
        return None
    if isinstance(start, Pause):
        return Interval(number, since + timedelta(seconds=start.after_seconds), manual=False)
    return Interval(number, since + WAIT_FOR_START, manual=True)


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
    # A replay that lacks its players is a walkover.
    again = not fixture.replayed or len(tournament.present(fixture.seats)) < 2
    return MatchAborted(match, replay=tournament.status == "running" and again)


def _next_step(tournament: Tournament) -> Callable[[], TournamentEvent] | None:
    """Not the event itself, since drawing a round is too slow for those who only ask if one is due."""
    if tournament.status != "running":
        return None
    style, rounds = tournament.settings.format, tournament.rounds
    if step := _housekeeping(tournament):
        return step
    more = _has_more_rounds(tournament)
    # A round robin's rounds depend on no result, so they are all drawn at once and may overlap.
    waits = not (more and style == "round_robin")
    if waits and not all(pairing.played_out for pairings in reversed(rounds) for pairing in pairings):
        return None
    return (lambda: RoundDrawn(tuple(_DRAWS[style](tournament)))) if more else partial(Finished, SCORING)


def _housekeeping(tournament: Tournament) -> Callable[[], TournamentEvent] | None:
    """What is due at once, whatever the state of the round."""
    if absent := next(filter(_is_absent, tournament.playing), None):
        return partial(Withdrawn, absent.id, "absent")
    if tournament.settings.format == "knockout" and tournament.rounds:
        for pairing in tournament.rounds[-1]:
            if knockout.needs_play_off(tournament, pairing):
                return partial(PlayOffAdded, pairing.round, pairing.table)
    return None


def _has_more_rounds(tournament: Tournament) -> bool:
    deserted = tournament.settings.format == "swiss" and len(tournament.playing) < 2
    return len(tournament.rounds) != tournament.planned_rounds and not deserted


def _is_absent(entrant: Entrant) -> bool:
    spans = entrant.timeouts
    return len(spans) >= TIMEOUTS_TO_WITHDRAW and spans[-1][1] - min(spans)[0] >= LEAST_ABSENCE
