"""Reporting an account, and the moderators' routes."""

from datetime import datetime
from functools import partial
from typing import Annotated, Any, cast

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response

from api.accounts import Player
from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.idempotency import once, replay_headers
from api.http.inputs import Input
from api.http.operation import Operation
from api.http.pages import Page, PageQuery, newest_first
from api.http.routes import Route
from games.record.views import MatchSummary
from server.accounts.models import Account
from server.accounts.rates import Policy
from server.accounts.tokens import Kind
from server.moderation import actions, cheating, models, moderators, reports
from server.moderation.reports import Reason, Status
from server.results.reviews.accuracy import Accuracy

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


_KEY = {"Idempotency-Key": "Any text of yours. For 24 hours, a repeat does nothing and gets the same answer."}


class NewReports(Endpoint):
    @Operation(
        "createReport",
        {201: ReportReceipt},
        "play",
        body=NewReport,
        headers=_KEY,
        cost="light",
        per_account=[Policy("new_reports", 20, 3_600)],
    )
    def post(self, request: Request, body: NewReport) -> Response:
        """Report an account to the moderators.

        It is not told. The report keeps a copy of its name, and of the message if you name one.
        """
        reporter = caller_of(request).id
        file = partial(
            reports.file, reporter, body.username, body.reason, body.text, body.match_id, body.message_id
        )
        report, replayed = once(request, ["report", body], file, reports.read)
        return Response(show_receipt(report), 201, headers=replay_headers(replayed))


class Reports(Endpoint):
    @Operation("listReports", {200: Page[Report]}, "manage", query=ReportQuery, cost="replay")
    def get(self, request: Request, query: ReportQuery) -> Response:
        """As a moderator, list the reports with their evidence, newest first.

        Those about you or your bots are left out.
        """
        rows = partial(reports.listed, moderators.behind(caller_of(request)), query.status)
        return self.page(query, newest_first(rows), show_report)


class ReportAccuracyView(Endpoint):
    @Operation("getReportAccuracy", {200: ReportAccuracy}, "manage", cost="replay")
    def get(self, request: Request, id: str) -> Response:
        """As a moderator, compare a reported account's loss a decision with the AI levels'.

        It covers the match reported and the account's last ten. Those that have no review yet are
        put in line, so ask again while any is `waiting`.
        """
        report = reports.shown(moderators.behind(caller_of(request)), id)
        return Response(ReportAccuracy(cheating.evidence(report)))


class Accounts(Endpoint):
    @Operation(
        "searchAccounts",
        {200: Page[ModeratedAccount]},
        "manage",
        query=AccountQuery,
        cost="replay",
    )
    def get(self, request: Request, query: AccountQuery) -> Response:
        """As a moderator, find accounts by present or former name, newest first."""
        rows = partial(moderators.search, moderators.behind(caller_of(request)), query.q)
        return self.page(query, newest_first(rows), show_account)


class Actions(Endpoint):
    @Operation(
        "listModerationActions", {200: Page[ModerationAction]}, "manage", query=PageQuery, cost="light"
    )
    def get(self, request: Request, query: PageQuery) -> Response:
        """As a moderator, read what moderators and the operator have done, newest first."""
        rows = partial(actions.listed, moderators.behind(caller_of(request)))
        return self.page(query, newest_first(rows), show_action)

    @Operation(
        "takeModerationAction",
        {201: ModerationAction},
        "manage",
        body=NewModerationAction,
        headers=_KEY,
        cost="replay",
        reads_results=True,
    )
    def post(self, request: Request, body: NewModerationAction) -> Response:
        """As a moderator, act on an account, a message, a match or a report.

        It is logged. You cannot act on a moderator, on your bots, or on a match of yours or theirs.
        """
        caller = caller_of(request)
        take = partial(actions.take, moderators.behind(caller), body.type, body.target, body.reason)
        action, replayed = once(request, ["moderation", body], take, actions.read)
        return Response(show_action(action), 201, headers=replay_headers(replayed))


ROUTES = [
    Route("/reports", NewReports),
    Route("/moderation/reports", Reports),
    Route("/moderation/reports/{id}/accuracy", ReportAccuracyView),
    Route("/moderation/accounts", Accounts),
    Route("/moderation/actions", Actions),
]
