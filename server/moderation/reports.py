"""Reports of an account, each with copies of what it is about."""

from typing import Literal, TypeAlias

from django.db import transaction
from django.db.models import QuerySet

from games.engine.errors import Invalid
from games.record.views import Lens, MatchSummary, Reader
from games.refusal import Refusal
from server import texts
from server.accounts import names, people, quotas
from server.accounts.lists import SortKey, newest_first
from server.accounts.models import Account
from server.chat import messages
from server.chat.models import Message
from server.matches.reads import access, queries
from server.matches.storage import snapshots
from server.moderation.models import Report
from server.moderation.moderators import Moderator
from server.notices import outbox

Reason: TypeAlias = Literal["abuse", "name", "cheating", "spam", "other"]
Status: TypeAlias = Literal["open", "closed"]


@transaction.atomic
def file(
    reporter: str, player: str, reason: Reason, text: str, match_id: str | None, message_id: str | None
) -> Report:
    account = names.require(player, suspended=True)
    if account.id == reporter:
        raise Invalid("You cannot report yourself.", "username", reason="cannot_report_self")
    # An erasure of either comes wholly before the copies are made, or after.
    people.lock_all([reporter, account.id])
    people.keep_from_erasure(reporter)
    account = names.require(account.id, suspended=True)
    message = None if message_id is None else _their_message(reporter, account, message_id)
    if message and match_id not in (None, message.match_id):
        raise Invalid("That message is not in that match.", "match_id", reason="message_not_in_match")
    if match_id is not None and not message:
        _check_their_match(reporter, account, match_id)
    quotas.check("reports", reporter, Report.objects.filter(reporter=reporter, closed_at=None).count)
    _tell_moderators(reporter, account, reason)
    return Report.objects.create(
        reporter_id=reporter,
        account=account,
        reason=reason,
        text=texts.paragraphs(text, "A report", "text"),
        match_id=message.match_id if message else match_id,
        message_id=message_id,
        name=account.username,
        message=message.text if message else None,
    )


def read(report_id: str) -> Report:
    report = Report.objects.filter(id=report_id).first()
    if report is None:
        raise Refusal("not_found", "There is no such report.", reason="no_such_report")
    return report


def listed(moderator: Moderator, status: Status | None, after: SortKey | None, count: int) -> list[Report]:
    reports = _shown_to(moderator).select_related("account", "reporter")
    return newest_first(
        reports.filter(closed_at__isnull=status == "open") if status else reports, after, count
    )


def shown(moderator: Moderator, report_id: str) -> Report:
    report = _shown_to(moderator).filter(id=report_id).first()
    if report is None:
        raise Refusal("not_found", "There is no such report.", reason="no_such_report")
    return report


def match_of(report: Report) -> MatchSummary | None:
    """As a spectator is shown it in a list, even if it is private."""
    for loaded in snapshots.load_many([report.match_id] if report.match_id else []):
        return Lens(loaded.match, loaded.ruleset, loaded.people, Reader()).summary(loaded.moment)
    return None


def message_stands(report: Report) -> bool:
    return report.message_id is not None and Message.objects.filter(id=report.message_id).exists()


def _shown_to(moderator: Moderator) -> QuerySet[Report]:
    """Nobody learns who has reported them."""
    return Report.objects.exclude(account__in=moderator.own)


def _tell_moderators(reporter: str, account: Account, reason: Reason) -> None:
    """Not those whom it concerns. The notice names nobody, since it may be posted to a room."""
    concerned = [reporter, account.id, account.owner_id]
    moderators = Account.objects.filter(moderator=True).values_list("id", flat=True)
    told = [each for each in moderators if each not in concerned]
    outbox.notify(told, "report", f"A report waits for a moderator. Its reason: {reason}.", "/#/moderation")


def _their_message(reporter: str, account: Account, message_id: str) -> Message:
    """The reporter may have blocked its author since hearing it."""
    message = messages.find(message_id)
    if not snapshots.load(message.match_id).match.seats_of(reporter):
        raise messages.not_found()
    if message.account_id != account.id:
        raise Invalid("Somebody else wrote that message.", "message_id", reason="message_by_another")
    return message


def _check_their_match(reporter: str, account: Account, match_id: str) -> None:
    match = queries.visible(match_id, Reader(reporter)).match
    if not access.is_party(match, account.id) and account.id not in match.former:
        raise Invalid("That account has no part in that match.", "match_id", reason="account_not_in_match")
