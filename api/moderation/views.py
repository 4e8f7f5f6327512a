from functools import partial

from rest_framework.request import Request
from rest_framework.response import Response

from api.http.authentication import caller_of
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.pages import Page, PageQuery, newest_first
from api.http.repeats import once, replay_headers
from api.moderation import shapes
from games.server.accounts.rates import Policy
from games.server.moderation import actions, cheating, moderators, reports

_KEY = {"Idempotency-Key": "Any text of yours. For 24 hours, a repeat does nothing and gets the same answer."}


class NewReports(Endpoint):
    @Operation(
        "createReport",
        {201: shapes.ReportReceipt},
        "play",
        body=shapes.NewReport,
        headers=_KEY,
        cost="light",
        per_account=[Policy("new_reports", 20, 3_600)],
    )
    def post(self, request: Request, body: shapes.NewReport) -> Response:
        """Report an account to the moderators.

        It is not told. The report keeps a copy of its name, and of the message if you name one.
        """
        reporter = caller_of(request).id
        file = partial(
            reports.file, reporter, body.username, body.reason, body.text, body.match_id, body.message_id
        )
        report, replayed = once(request, ["report", body], file, reports.read)
        return Response(shapes.show_receipt(report), 201, headers=replay_headers(replayed))


class Reports(Endpoint):
    @Operation("listReports", {200: Page[shapes.Report]}, "manage", query=shapes.ReportQuery, cost="replay")
    def get(self, request: Request, query: shapes.ReportQuery) -> Response:
        """As a moderator, list the reports with their evidence, newest first.

        Those about you or your bots are left out.
        """
        rows = partial(reports.listed, moderators.behind(caller_of(request)), query.status)
        return self.page(query, newest_first(rows), shapes.show_report)


class ReportAccuracy(Endpoint):
    @Operation("getReportAccuracy", {200: shapes.ReportAccuracy}, "manage", cost="replay")
    def get(self, request: Request, id: str) -> Response:
        """As a moderator, compare a reported account's loss a decision with the AI levels'.

        It covers the match reported and the account's last ten. Those that have no review yet are
        put in line, so ask again while any is `waiting`.
        """
        report = reports.shown(moderators.behind(caller_of(request)), id)
        return Response(shapes.ReportAccuracy(cheating.evidence(report)))


class Accounts(Endpoint):
    @Operation(
        "searchAccounts",
        {200: Page[shapes.ModeratedAccount]},
        "manage",
        query=shapes.AccountQuery,
        cost="replay",
    )
    def get(self, request: Request, query: shapes.AccountQuery) -> Response:
        """As a moderator, find accounts by present or former name, newest first."""
        rows = partial(moderators.search, moderators.behind(caller_of(request)), query.q)
        return self.page(query, newest_first(rows), shapes.show_account)


class Actions(Endpoint):
    @Operation(
        "listModerationActions", {200: Page[shapes.ModerationAction]}, "manage", query=PageQuery, cost="light"
    )
    def get(self, request: Request, query: PageQuery) -> Response:
        """As a moderator, read what moderators and the operator have done, newest first."""
        rows = partial(actions.listed, moderators.behind(caller_of(request)))
        return self.page(query, newest_first(rows), shapes.show_action)

    @Operation(
        "takeModerationAction",
        {201: shapes.ModerationAction},
        "manage",
        body=shapes.NewModerationAction,
        headers=_KEY,
        cost="replay",
        reads_endings=True,
    )
    def post(self, request: Request, body: shapes.NewModerationAction) -> Response:
        """As a moderator, act on an account, a message, a match or a report.

        It is logged. You cannot act on a moderator, on your bots, or on a match of yours or theirs.
        """
        caller = caller_of(request)
        take = partial(actions.take, moderators.behind(caller), body.type, body.target, body.reason)
        action, replayed = once(request, ["moderation", body], take, actions.read)
        return Response(shapes.show_action(action), 201, headers=replay_headers(replayed))
