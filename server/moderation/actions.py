"""What moderators and the operator do. Each action is logged in the transaction that carries it out."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from django.db import transaction

from events import clock
from games.refusal import Refusal
from server import texts
from server.accounts import moderation, names, people
from server.accounts.lists import SortKey, newest_first
from server.accounts.models import Account
from server.chat import messages
from server.matches.commands import playing
from server.moderation import moderators, reports
from server.moderation.models import Action
from server.moderation.moderators import OPERATOR, Moderator
from server.results.ratings import voiding
from server.tournaments import commands as tournaments

Type: TypeAlias = Literal[
    "ban", "lift_ban", "rename", "remove_message", "abort_match", "void_results", "close_report"
]
OperatorType: TypeAlias = Literal["appoint", "dismiss", "create_account", "reset_password"]


class _Done(NamedTuple):
    target: str
    account_id: str | None
    detail: str = ""


@transaction.atomic
def take(moderator: Moderator, type: Type, target: str, reason: str) -> Action:
    return _log(moderator, type, _HANDLERS[type](moderator, target), reason)


@transaction.atomic
def set_moderator(player: str, moderator: bool, reason: str) -> Action:
    account = names.require(player, suspended=not moderator)
    moderation.set_moderator(account.id, moderator)
    return _log(OPERATOR, "appoint" if moderator else "dismiss", _Done(account.id, account.id), reason)


@transaction.atomic
def create_account(username: str, password: str, reason: str) -> Action:
    account = moderation.create_player(names.bare(username), password)
    return _log(OPERATOR, "create_account", _Done(account.id, account.id), reason)


@transaction.atomic
def reset_password(player: str, password: str, reason: str) -> Action:
    account = names.require(player, suspended=True)
    moderation.reset_password(account.id, password)
    return _log(OPERATOR, "reset_password", _Done(account.id, account.id), reason)


def listed(moderator: Moderator, after: SortKey | None, count: int) -> list[Action]:
    """All but the closing of reports about the moderator, of which they are not to learn."""
    shown = Action.objects.exclude(type="close_report", account__in=moderator.own)
    return newest_first(shown.select_related("moderator", "account"), after, count)


def read(action_id: str) -> Action:
    return Action.objects.get(id=action_id)


def _log(moderator: Moderator, type: Type | OperatorType, done: _Done, reason: str) -> Action:
    reason = texts.paragraphs(reason, "A reason", "reason")
    return Action.objects.create(moderator_id=moderator.id, type=type, reason=reason, **done._asdict())


def _subject(moderator: Moderator, player: str) -> Account:
    account = moderation.locked(player)
    moderator.require_above(account)
    return account


def _set_suspended(suspended: bool, moderator: Moderator, player: str) -> _Done:
    account = _subject(moderator, player)
    moderation.set_suspended(account.id, suspended)
    return _Done(account.id, account.id)


def _rename(moderator: Moderator, player: str) -> _Done:
    account = _subject(moderator, player)
    return _Done(account.id, account.id, "{} became {}.".format(*moderation.withdraw_name(account.id)))


def _remove_message(moderator: Moderator, message_id: str) -> _Done:
    # The author's erasure must not come between reading the message and logging its copy.
    people.lock_all([messages.find(message_id).account_id])
    message = messages.find(message_id)
    moderator.require_apart(message.account)
    moderator.require_absent([message.match_id])
    messages.remove(message)
    return _Done(message_id, message.account_id, message.text)


def _abort_match(moderator: Moderator, match_id: str) -> _Done:
    moderator.require_absent([match_id])
    if playing.abort(match_id).status != "aborted":
        raise Refusal(
            "match_not_running",
            "The match had already finished, and its result stands.",
            reason="result_stands",
        )
    return _Done(match_id, None)


def _void_results(moderator: Moderator, player: str) -> _Done:
    # A cheat who has erased their account can still be named by its id.
    account = Account.objects.filter(id=player.strip()).first() or names.require(player, suspended=True)
    moderator.require_above(account)
    # Tournaments come before ladders in the order of locks.
    moderator.require_absent(tournaments.disqualify(account.id))
    voided = voiding.void(account.id, clock.now())
    matches = [match_id for each in voided for match_id in each.matches]
    moderator.require_absent(matches)
    repaid = {refund.player for each in voided for refund in each.refunds}
    return _Done(account.id, account.id, f"Matches voided: {len(matches)}. Players repaid: {len(repaid)}.")


def _close_report(moderator: Moderator, report_id: str) -> _Done:
    report = reports.shown(moderator, report_id)
    if report.match_id and moderators.has_another_for(moderator, report.match_id, report.account):
        moderator.require_absent([report.match_id])
    report.closed_at = report.closed_at or clock.now()
    report.save(update_fields=["closed_at"])
    return _Done(report_id, report.account_id)


_HANDLERS: Mapping[Type, Callable[[Moderator, str], _Done]] = {
    "ban": partial(_set_suspended, True),
    "lift_ban": partial(_set_suspended, False),
    "rename": _rename,
    "remove_message": _remove_message,
    "abort_match": _abort_match,
    "void_results": _void_results,
    "close_report": _close_report,
}
