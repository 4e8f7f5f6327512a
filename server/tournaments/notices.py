"""What a tournament tells those who have a part in it."""

from collections.abc import Collection

from events.followers import Follower
from events.order import Recorded
from games.tournament import events
from server.accounts import people
from server.accounts.models import Account
from server.notices import outbox
from server.tournaments import reads, storage
from server.tournaments.models import Summary

_WHY_OUT = {
    "absent": "too many matches were lost on time",
    "removed": "it was removed",
    "disqualified": "its results were voided",
}


def _send(event: Recorded) -> None:
    summary = Summary.objects.get(id=event.stream.removeprefix(storage.PREFIX))

    def tell(accounts: Collection[str], sentence: str, match_id: str = "") -> None:
        # The organizer's erasure either has taken the name already, or waits and deletes these notices.
        people.keep_present([summary.organizer])
        text = sentence.format(f"“{reads.with_names([summary])[0].name}”")
        link = f"/#/matches/{match_id}" if match_id else f"/#/tournaments/{summary.id}"
        outbox.notify(
            accounts, "tournament", text, link, match_id=match_id, about=summary.organizer, at=event.at
        )

    [(_, _, change)] = storage.stream(summary.id).read(event.version - 1, event.version)
    match change:
        case events.Started():
            tell(summary.members, "{} has started.")
        case events.Finished():
            tell(summary.members, "{} has finished.")
        case events.Cancelled():
            tell(summary.members, "{} has been cancelled.")
        case events.MatchStarted():
            humans = Account.objects.filter(id__in=change.seats).exclude(kind="bot")
            if told := list(humans.values_list("id", flat=True)):
                tell(told, f"Your match in round {change.round} of {{}} has started.", change.match)
        case events.Edited():
            changed = ", ".join(field.replace("_", " ") for field in change.fields)
            tell(set(summary.members) - {summary.organizer}, f"{{}} has been changed: {changed}.")
        case events.Withdrawn() if change.reason in _WHY_OUT:
            tell(_with_owner(change.entrant), f"An entry of yours is out of {{}}: {_WHY_OUT[change.reason]}.")
        case events.Readmitted():
            tell(_with_owner(change.entrant), "An entry of yours has been taken back into {}.")


def _with_owner(entrant: str) -> list[str]:
    return [entrant, *Account.objects.filter(bots=entrant).values_list("id", flat=True)]


Follower(
    "tournament_notices",
    storage.PREFIX,
    ["started", "finished", "cancelled", "match_started", "withdrawn", "edited", "readmitted"],
    _send,
)
