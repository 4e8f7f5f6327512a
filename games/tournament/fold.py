"""From events to a tournament. It is changed in place, since a large one has tens of thousands of events."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import assert_never

from games.ids import AI_PREFIX
from games.tournament import events
from games.tournament.events import Created, Table, TournamentEvent
from games.tournament.seating import rotated
from games.tournament.state import Entrant, Fixture, Noted, Pairing, Tournament


def opened(tournament_id: str, at: datetime, created: Created) -> Tournament:
    """The tournament after its first event."""
    tournament = Tournament(tournament_id, created.organizer, created.settings, created.invite, at, at)
    _enter_levels(tournament, (), created.settings.ai)
    return tournament


def apply(tournament: Tournament, at: datetime, change: TournamentEvent) -> None:
    tournament.version += 1
    tournament.changed_at = at
    match change:
        case events.Edited():
            _enter_levels(tournament, tournament.settings.ai, change.settings.ai)
            tournament.settings, tournament.invite, tournament.edited_at = change.settings, change.invite, at
        case events.Entered():
            tournament.former.pop(change.entrant, None)
            tournament.entrants[change.entrant] = Entrant(change.entrant, change.kind, change.owner)
        case events.Withdrawn():
            _withdraw(tournament, change)
        case events.Readmitted():
            _readmit(tournament, change.entrant)
        case events.RoundCalled():
            tournament.called = change.round
        case events.Started():
            tournament.status, tournament.started_at = "running", at
            tournament.planned_rounds = change.rounds
            for seed, seeded in enumerate(change.seeding, 1):
                tournament.entrants[seeded].seed = seed
        case events.RoundDrawn():
            _draw(tournament, change.tables)
        case events.PlayOffAdded():
            pairing = tournament.rounds[change.round - 1][change.table - 1]
            pairing.fixtures.append(Fixture(rotated(pairing.entrants, len(pairing.fixtures))))
        case events.MatchStarted():
            _start_match(tournament, at, change)
        case events.MatchFinished():
            _finish_match(tournament, at, change)
        case events.MatchAborted():
            pairing, fixture = _end_match(tournament, change.match)
            if change.replay:
                fixture.status, fixture.match, fixture.replayed = "waiting", None, True
                _walk_over(tournament, [pairing])
            else:
                fixture.status = "void"
        case events.Finished():
            tournament.status, tournament.ended_at = "finished", at
            tournament.scoring = change.scoring
        case events.Cancelled():
            tournament.status, tournament.ended_at, tournament.cancel_reason = "cancelled", at, change.reason
        case Created():
            raise ValueError("A tournament is created only once.")
        case _:
            assert_never(change)
    if not isinstance(change, events.MatchStarted | events.MatchFinished):
        tournament.history.append(Noted(tournament.version, at, change, len(tournament.rounds)))
    if tournament.rounds and tournament.settings.format != "round_robin":
        resting = not tournament.under_way and all(pairing.played_out for pairing in tournament.rounds[-1])
        tournament.resting_since = (tournament.resting_since or at) if resting else None


def _enter_levels(tournament: Tournament, before: Collection[str], after: Collection[str]) -> None:
    for level in before:
        if level not in after:
            tournament.entrants.pop(AI_PREFIX + level, None)
            tournament.former.pop(AI_PREFIX + level, None)
    for level in after:
        if level not in before:
            tournament.entrants[AI_PREFIX + level] = Entrant(AI_PREFIX + level, "ai")


def _withdraw(tournament: Tournament, withdrawn: events.Withdrawn) -> None:
    entrant = tournament.entrants[withdrawn.entrant]
    entrant.status = withdrawn.reason
    if tournament.status == "open":
        tournament.former[entrant.id] = tournament.entrants.pop(entrant.id)
    elif tournament.status == "running":
        for pairing in entrant.pairings:
            if not pairing.played_out:
                pairing.quit.add(entrant.id)
        _walk_over(tournament, entrant.pairings)


def _readmit(tournament: Tournament, entrant_id: str) -> None:
    """Their walkovers are to be played after all, unless a later round has been drawn from them."""
    if tournament.status == "open":
        tournament.entrants[entrant_id] = tournament.former.pop(entrant_id)
    entrant = tournament.entrants[entrant_id]
    entrant.status, entrant.timeouts = "playing", []
    reopened = [p for pairings in tournament.open_rounds for p in pairings if entrant_id in p.entrants]
    for pairing in reopened:
        pairing.quit.discard(entrant_id)
        for fixture in pairing.fixtures:
            if fixture.status == "walkover":
                fixture.status, fixture.ranks = "waiting", {}
    _walk_over(tournament, reopened)


def _draw(tournament: Tournament, tables: Iterable[Table]) -> None:
    pairings = []
    for number, table in enumerate(tables, 1):
        matches = tournament.settings.matches_per_pairing if len(table) > 1 else 0
        fixtures = [Fixture(rotated(table, times)) for times in range(matches)]
        pairings.append(Pairing(len(tournament.rounds) + 1, number, table, fixtures))
        for entrant in table:
            tournament.entrants[entrant].pairings.append(pairings[-1])
    tournament.rounds.append(pairings)
    tournament.resting_since = None
    _walk_over(tournament, pairings)


def _walk_over(tournament: Tournament, pairings: Iterable[Pairing]) -> None:
    """A match that has not started, and for which under two are left, goes to whoever is."""
    for pairing in pairings:
        if len(present := tournament.present(pairing.entrants)) < 2:
            for fixture in pairing.fixtures:
                if fixture.status == "waiting":
                    fixture.status, fixture.ranks = "walkover", dict.fromkeys(present, 1)


def _start_match(tournament: Tournament, at: datetime, started: events.MatchStarted) -> None:
    pairing = tournament.rounds[started.round - 1][started.table - 1]
    fixture = pairing.fixtures[started.number - 1]
    fixture.status, fixture.started_at = "running", at
    fixture.match, fixture.seats = started.match, started.seats
    tournament.under_way[started.match] = pairing, fixture
    for entrant in fixture.seats:
        tournament.entrants[entrant].under_way += 1


def _end_match(tournament: Tournament, match: str) -> tuple[Pairing, Fixture]:
    pairing, fixture = tournament.under_way.pop(match)
    for entrant in fixture.seats:
        tournament.entrants[entrant].under_way -= 1
    return pairing, fixture


def _finish_match(tournament: Tournament, at: datetime, finished: events.MatchFinished) -> None:
    _, fixture = _end_match(tournament, finished.match)
    fixture.status, fixture.timed_out = "finished", finished.timed_out
    fixture.ranks = dict(zip(fixture.seats, finished.ranks, strict=True))
    for entrant in fixture.seats:
        timeouts = tournament.entrants[entrant].timeouts
        if entrant in finished.timed_out:
            timeouts.append((fixture.started_at or at, at))
        elif len(finished.timed_out) < len(fixture.seats) - 1:
            # To outlast every rival's clock is no proof of being there.
            timeouts.clear()
