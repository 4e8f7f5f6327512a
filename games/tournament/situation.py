"""Where one entrant stands in a tournament at this moment."""

from typing import Literal, NamedTuple, TypeAlias

from games.tournament import standings
from games.tournament.events import Departure
from games.tournament.state import Tournament

State: TypeAlias = Literal["entered", "playing", "waiting", "bye", "done", "eliminated"] | Departure


class Situation(NamedTuple):
    state: State
    match: str | None = None


def of(tournament: Tournament, entrant_id: str) -> Situation:
    """`waiting` promises another match, if others stay. `done` is for one who has no more to play."""
    entrant = tournament.entrants[entrant_id]
    if (status := standings.status_of(tournament, entrant)) != "playing":
        return Situation(status)
    for match, (_, fixture) in tournament.under_way.items():
        if entrant_id in fixture.seats:
            return Situation("playing", match)
    if tournament.status != "running":
        return Situation("entered" if tournament.status == "open" else "done")
    if not all(pairing.played_out for pairing in entrant.pairings):
        return Situation("waiting")
    if tournament.settings.format != "round_robin" and entrant.pairings:
        last = entrant.pairings[-1]
        if last.is_bye and last.round == len(tournament.rounds):
            return Situation("bye")
    return Situation("done" if len(tournament.rounds) == tournament.planned_rounds else "waiting")
