from typing import Any

from django.core.management.base import CommandParser

from server.moderation import actions, reports
from server.moderation.management.base import LoggedCommand
from server.moderation.moderators import OPERATOR

_MOST_SHOWN = 1000


class Command(LoggedCommand):
    help = "List the open reports, newest first, or close one."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--close", metavar="ID", help="the report to close")

    def handle(self, *args: Any, close: str | None, reason: str, **options: Any) -> None:
        if close is not None:
            actions.take(OPERATOR, "close_report", close, reason)
            self.stdout.write("The report is closed.")
            return
        waiting = reports.listed(OPERATOR, "open", None, _MOST_SHOWN)
        for report in waiting:
            about = report.account.username or report.account_id
            self.stdout.write(f"{report.id}  {report.created_at:%Y-%m-%d}  {report.reason}  {about}")
            for label, words in (("text", report.text), ("message", report.message)):
                if words:
                    self.stdout.write(f"  {label}: {words!r}")
        if not waiting:
            self.stdout.write("No report is waiting.")
