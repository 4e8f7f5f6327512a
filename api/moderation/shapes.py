"""What the routes of reports and moderation take and answer. Moderators are shown banned names."""

from datetime import datetime
from typing import Annotated, Any, cast

from msgspec import Meta, Struct

from api.accounts.shapes import Player
from api.http.inputs import Input
from api.http.pages import PageQuery
from games.record.views import MatchSummary
from games.server.accounts.models import Account
from games.server.accounts.tokens import Kind
from games.server.moderation import actions, models, reports
from games.server.moderation.reports import Reason, Status
from games.server.reviews.accuracy import Accuracy

Words = Annotated[str, Meta(max_length=2000)]


class NewReport(Input, frozen=True):
    """A message needs no `match_id`."""

    username: Player
    reason: Reason
    text: Words = ""
    match_id: str | None = None
    message_id: str | None = None


class ReportReceipt(Struct):
    """A report, as the one who made it knows it."""

    id: str
    account_id: str
    reason: Reason
    text: str
    match_id: str | None
    message_id: str | None
    created_at: datetime


class Involved(Struct):
    """An account as it is now. `username` is null once it is erased."""

    id: str
    username: str | None
    suspended: bool


class Report(ReportReceipt):
    """`username` and `message` are copies from when it was made. They are null once the account is erased."""

    status: Status
    closed_at: datetime | None
    account: Involved
    reporter: Involved | None
    username: str | None
    message: str | None
    message_stands: Annotated[bool, Meta(description="Whether the message is still at its table.")]
    match: MatchSummary | None


class ReportAccuracy(Struct):
    """An entry for each game and review engine."""

    games: list[Accuracy]


class ReportQuery(PageQuery, frozen=True):
    status: Status | None = None


class AccountQuery(PageQuery, frozen=True):
    q: Annotated[str, Meta(description="An id, or a part of a present or former name.")] = ""


class ModeratedAccount(Involved):
    kind: Kind
    owner_id: str | None
    moderator: bool
    created_at: datetime
    former_names: Annotated[list[str], Meta(description="The latest first.")]
    open_reports: int


class NewModerationAction(Input, frozen=True):
    type: actions.Type
    target: Annotated[
        str,
        Meta(
            description="An account's name or id, or else the id of the message, match or report.",
            examples=["ben"],
        ),
    ]
    reason: Words = ""


class ModerationAction(Struct):
    """`target` is an id. `moderator` is null for the operator, and `account` is whom it concerns."""

    id: str
    type: actions.Type | actions.OperatorType
    target: str
    reason: str
    detail: str
    moderator: Involved | None
    account: Involved | None
    created_at: datetime


def show_receipt(report: models.Report) -> ReportReceipt:
    return ReportReceipt(**_receipt(report))


def show_report(report: models.Report) -> Report:
    return Report(
        **_receipt(report),
        status="closed" if report.closed_at else "open",
        closed_at=report.closed_at,
        account=_involved(report.account),
        reporter=_involved(report.reporter) if report.reporter else None,
        username=report.name,
        message=report.message,
        message_stands=reports.message_stands(report),
        match=reports.match_of(report),
    )


def show_account(account: Account) -> ModeratedAccount:
    former = sorted(account.former_names.all(), key=lambda each: each.until, reverse=True)
    return ModeratedAccount(
        id=account.id,
        username=account.username,
        suspended=account.suspended,
        kind=cast(Kind, account.kind),
        owner_id=account.owner_id,
        moderator=account.moderator,
        created_at=account.created_at,
        former_names=[each.name for each in former],
        open_reports=cast(Any, account).open_reports,
    )


def show_action(action: models.Action) -> ModerationAction:
    return ModerationAction(
        id=action.id,
        type=cast(actions.Type, action.type),
        target=action.target,
        reason=action.reason,
        detail=action.detail,
        moderator=_involved(action.moderator) if action.moderator else None,
        account=_involved(action.account) if action.account else None,
        created_at=action.created_at,
    )


def _receipt(report: models.Report) -> dict[str, Any]:
    return {name: getattr(report, name) for name in ReportReceipt.__struct_fields__}


def _involved(account: Account) -> Involved:
    return Involved(account.id, account.username, account.suspended)
