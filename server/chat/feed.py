"""What streams read of the chat."""

from datetime import datetime

from django.db.models import Max

from events.sql import query
from games.refusal import Refusal
from server.accounts.tokens import still_valid
from server.announcements import Announcement, Topic
from server.chat import messages
from server.chat.models import Message


def news(
    account_id: str, token_id: str, match_id: str, after: int, since: datetime
) -> tuple[list[Message], int]:
    """What the account may hear after a number and a time, and the number up to which that goes."""
    last = Message.objects.filter(match_id=match_id).aggregate(last=Max("number", default=after))["last"]
    try:
        fresh = messages.heard(account_id, match_id).filter(number__range=(after + 1, last), at__gte=since)
    except Refusal:
        # A spectator, who may yet take a seat.
        return [], last
    return list(fresh) if still_valid([token_id]) else [], last


def changes(since: datetime) -> list[Announcement]:
    """The announcement of the last message at each table that has had one since then."""
    rows = query(
        "SELECT s.id, max(m.number), s.accounts FROM message m JOIN snapshot s ON s.id = m.match_id"
        " WHERE m.at >= %s GROUP BY s.id",
        (since,),
    )
    return [Announcement(Topic("chat", match_id), last, tuple(accounts)) for match_id, last, accounts in rows]
