from typing import Any

from django.core.management.base import CommandParser

from server.moderation import actions
from server.moderation.management.base import LoggedCommand
from server.moderation.moderators import OPERATOR


class Command(LoggedCommand):
    help = "End an open or running match without a result. Its history stays."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("match", help="the match's id")

    def handle(self, *args: Any, match: str, reason: str, **options: Any) -> None:
        actions.take(OPERATOR, "abort_match", match, reason)
        self.stdout.write("The match is aborted.")
