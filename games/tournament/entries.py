"""What people ask of a tournament. Each answers with its event, or with None if that has already happened."""

from collections.abc import Callable

from games.refusal import Refusal
from games.tournament.events import Cancelled, Departure, Entered, Kind, Started, Withdrawn
from games.tournament.state import Tournament

_GRAVITY = {"playing": 0, "left": 1, "absent": 1, "removed": 2, "disqualified": 3}
"""One who is out can be put out again only for a graver cause."""


def enter(tournament: Tournament, entry: Entered) -> Entered | None:
    known, former = tournament.entrants.get(entry.entrant), tournament.former.get(entry.entrant)
    if known and known.status == "playing":
        return None
    if tournament.status != "open":
        raise Refusal(
            "tournament_not_open",
            f"The tournament is {tournament.status}, so nobody can enter.",
            params={"status": tournament.status},
        )
    if former and former.status == "removed":
        raise Refusal("forbidden", "An entrant who was removed cannot enter again.", reason="entrant_removed")
    require_place(tournament, entry.kind)
    return entry


def require_place(tournament: Tournament, kind: Kind) -> None:
    settings = tournament.settings
    if settings.entrants == "humans" and kind == "bot":
        raise Refusal(
            "forbidden", "This tournament is for people. Bots cannot enter.", reason="tournament_for_people"
        )
    if settings.entrants == "bots" and kind == "human":
        raise Refusal(
            "forbidden", "This tournament is for bots. Enter one of yours.", reason="tournament_for_bots"
        )
    if len(tournament.entrants) >= settings.capacity:
        raise Refusal(
            "seat_taken",
            f"The tournament is full: it has room for {settings.capacity}.",
            reason="tournament_full",
            params={"capacity": settings.capacity},
        )


def withdraw(tournament: Tournament, entrant: str, reason: Departure) -> Withdrawn | None:
    known = tournament.entrants.get(entrant)
    if known is None or _GRAVITY[reason] <= _GRAVITY[known.status]:
        return None
    if reason != "disqualified":
        require_unended(tournament)
    return Withdrawn(entrant, reason)


def start(tournament: Tournament, strength: Callable[[str], tuple[float, ...]]) -> Started | None:
    """The entrants are seeded by `strength`, the greatest first."""
    settings, entrants = tournament.settings, tournament.entrants
    if tournament.status == "running":
        return None
    require_unended(tournament)
    if len(entrants) < settings.seats:
        raise Refusal(
            "too_few_entrants",
            f"It needs {settings.seats} entrants, and has {len(entrants)}.",
            params={"least": settings.seats, "entrants": len(entrants)},
        )
    return Started(tuple(sorted(entrants, key=strength, reverse=True)), settings.rounds_for(len(entrants)))


def cancel(tournament: Tournament) -> Cancelled | None:
    if tournament.status == "cancelled":
        return None
    require_unended(tournament)
    return Cancelled("organizer")


def require_unended(tournament: Tournament) -> None:
    if tournament.ended_at:
        raise Refusal(
            "tournament_ended",
            f"The tournament is {tournament.status}.",
            params={"status": tournament.status},
        )
