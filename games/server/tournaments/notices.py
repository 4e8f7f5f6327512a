"""What a tournament tells those who have a part in it."""

from collections.abc import Collection

from games.server.tournaments import reads
from games.server.webhooks import outbox
from games.tournament import events
from games.tournament.state import Tournament


def send(tournament: Tournament, change: events.Change) -> None:
    """Call this in the transaction that appends the change."""
    match change:
        case events.Started():
            _tell(tournament, tournament.members, "{} has started.")
        case events.Finished():
            _tell(tournament, tournament.members, "{} has finished.")
        case events.Cancelled():
            _tell(tournament, tournament.members, "{} has been cancelled.")
        case events.MatchStarted():
            people = [seated for seated in change.seats if tournament.entrants[seated].kind == "human"]
            _tell(
                tournament, people, f"Your match in round {change.round} of {{}} has started.", change.match
            )
        case events.Withdrawn(reason="absent" | "removed"):
            why = "too many matches were lost on time" if change.reason == "absent" else "it was removed"
            entrant = tournament.entrants.get(change.entrant)
            told = [change.entrant, entrant.owner] if entrant and entrant.owner else [change.entrant]
            _tell(tournament, told, f"An entry of yours is out of {{}}: {why}.")


def _tell(tournament: Tournament, accounts: Collection[str], sentence: str, match_id: str = "") -> None:
    if accounts:
        text = sentence.format(f"“{reads.find(tournament.id).name}”")
        link = f"/#/matches/{match_id}" if match_id else f"/#/tournaments/{tournament.id}"
        outbox.notify(accounts, "tournament", text, link, match_id=match_id, about=tournament.organizer)
