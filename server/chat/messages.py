"""Saying something at a table, and hearing what was said. Both need a seat there."""

from django.db import transaction
from django.db.models import QuerySet

from events.sql import hold_lock
from games.record.views import Reader
from games.refusal import Refusal
from server import texts
from server.accounts import blocks, people, quotas
from server.announcements import Topic, announce
from server.chat.models import Message
from server.matches.reads import queries
from server.notices import outbox
from server.notices.webhooks.models import Delivery

LONGEST = 500


@transaction.atomic
def post(account_id: str, match_id: str, text: str) -> Message:
    """Those who block the author do not hear it, and the author cannot tell."""
    others = [each for each in _seated_with(account_id, match_id) if each != account_id]
    texts.require_visible(texts.paragraphs(text, "A message", "text"), "A message", "text")
    # This locks the account, so a block is either seen below, or waits and then deletes the notices.
    people.keep_from_erasure(account_id)
    hold_lock(f"chat {match_id}")
    quotas.check("messages", account_id, Message.objects.filter(match_id=match_id, account=account_id).count)
    message = Message.objects.create(match_id=match_id, account_id=account_id, text=text)
    hearers = set(others).difference(blocks.between(others, [account_id]))
    sentence = f"{message.account.username} says: {text}"
    outbox.notify(hearers, "message", sentence, f"/#/matches/{match_id}", match_id=match_id, about=account_id)
    announce(Topic("chat", match_id), message.number, [account_id, *hearers])
    return message


def remove(message: Message) -> None:
    """Delete it with its notices."""
    notices = Delivery.objects.filter(event="message", match_id=message.match_id, about=message.account_id)
    notices.filter(text__endswith=f" says: {message.text}").delete()
    message.delete()


def heard(account_id: str, match_id: str) -> QuerySet[Message]:
    """The match's messages, oldest first, without those of anybody whom the account blocks."""
    _seated_with(account_id, match_id)
    said = Message.objects.filter(match_id=match_id).select_related("account").order_by("number")
    return said.exclude(account__in=blocks.hidden_from(account_id))


def listed(account_id: str, match_id: str, after: int | None, count: int) -> list[Message]:
    return list(heard(account_id, match_id).filter(number__gt=after or 0)[:count])


def find(message_id: str) -> Message:
    message = Message.objects.select_related("account").filter(id=message_id).first()
    if message is None:
        raise not_found()
    return message


def not_found() -> Refusal:
    return Refusal(
        "not_found", "There is no such message. It may have been removed.", reason="no_such_message"
    )


def _seated_with(account_id: str, match_id: str) -> list[str]:
    match = queries.visible(match_id, Reader(account_id)).match
    if not match.seats_of(account_id):
        raise Refusal(
            "forbidden",
            "Only those who have a seat at this table can talk or listen there.",
            reason="not_seated",
        )
    return [each for each in match.accounts if match.seats_of(each)]
