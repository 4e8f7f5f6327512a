"""A delivery as a person reads it. A match's notices are worded when they are sent, so they are true."""

import hashlib
import re
from collections.abc import Sequence

from django.conf import settings
from msgspec import Struct

from games.catalog import GAMES
from games.record import names
from games.record.match import AnyMatch
from games.record.names import People
from server.matches.storage import snapshots
from server.matches.storage.snapshots import Loaded
from server.notices import reminders
from server.notices.webhooks.models import Delivery

_BREAKS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
"""On a line of its own, a message could pass for another notice."""

_TITLES = {
    "invited": "You are invited",
    "your_turn": "Your turn",
    "deadline": "Time is running out",
    "finished": "Match over",
    "message": "New message",
    "tournament": "Tournament",
    "report": "New report",
}
_UNITS = (("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000))


class Notice(Struct, frozen=True):
    """A sentence and a link. It is made of names and results alone, so it can hold no secret."""

    type: str
    title: str
    body: str
    url: str
    """Without `TATAMI_PUBLIC_URL`, a path."""
    match_id: str | None

    def topic(self, salt: str) -> str:
        """32 characters that a later notice shares if it makes this one stale. They give no id away."""
        subject = f"{salt} {self.type == 'message'} {self.url}"
        return hashlib.sha256(subject.encode()).hexdigest()[:32]


def notice_of(delivery: Delivery) -> Notice | None:
    """None if what it tells of is no longer so."""
    if delivery.destination.account.suspended:
        return None
    sentence = delivery.text or _of_match(delivery)
    if sentence is None:
        return None
    url = settings.TATAMI_PUBLIC_URL + (delivery.link or f"/#/matches/{delivery.match_id}")
    return Notice(
        delivery.event, _TITLES[delivery.event], _BREAKS.sub(" ", sentence), url, delivery.match_id or None
    )


def addressed(delivery: Delivery, notice: Notice) -> str:
    """The sentence for a room, in which it must say whom it is for."""
    return f"For {delivery.destination.account.username}: {notice.body}"


def _of_match(delivery: Delivery) -> str | None:
    account = delivery.destination.account_id
    for loaded in snapshots.load_many([delivery.match_id]):
        if _still_so(delivery, loaded):
            return _sentence(delivery.event, account, loaded)
    return None


def _still_so(delivery: Delivery, loaded: Loaded) -> bool:
    match, account = loaded.match, delivery.destination.account_id
    if delivery.event == "invited":
        return match.status == "open" and bool(match.invitations_of(account))
    if delivery.event == "deadline":
        warn_at = reminders.warning_time(match)
        return match.decider == account and warn_at is not None and warn_at <= loaded.moment.service_time
    if delivery.event == "your_turn":
        # If the turn has come round again, it is another turn, with a notice and a wait of its own.
        again = Delivery.objects.filter(
            destination_id=delivery.destination_id,
            created_at__gte=delivery.created_at,
            event="your_turn",
            match_id=match.id,
            version__gt=delivery.version,
        )
        return match.decider == account and not again.exists()
    return True


def _sentence(kind: str, account: str, loaded: Loaded) -> str:
    match, people = loaded.match, loaded.people
    game = GAMES[match.settings.game]
    others = [
        name
        for seat in match.seats
        if seat.account != account and (name := names.seat_name(seat, people)) is not None
    ]
    company = f" {'against' if game.competitive else 'with'} {_listed(others)}" if others else ""
    which = f"match of {game.name}{company}"
    if kind == "invited":
        return f"You are invited to a {which}."
    if kind == "your_turn":
        return f"It is your turn in your {which}."
    if kind == "deadline":
        left = _roughly((match.due or 0) - loaded.moment.service_time)
        return f"You have {left} left to move in your {which}."
    return f"Your {which} {_ending(match, account, people)}."


def _ending(match: AnyMatch, account: str, people: People) -> str:
    if match.result is None:
        return "was called off"
    winners = [match.seats[seat] for seat in match.result.winners]
    if any(seat.account == account for seat in winners):
        return "is over, and you won"
    if not winners:
        return "is over"
    return f"is over, and {_listed([str(names.seat_name(seat, people)) for seat in winners])} won"


def _listed(items: Sequence[str]) -> str:
    *most, last = dict.fromkeys(items)
    return f"{', '.join(most)} and {last}" if most else last


def _roughly(milliseconds: int) -> str:
    """Rounded down, so that nobody is promised time that they do not have."""
    for unit, size in _UNITS:
        if milliseconds >= 2 * size:
            return f"{milliseconds // size} {unit}s"
    return "under two minutes"
