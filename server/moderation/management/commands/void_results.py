from typing import Any

from django.core.management.base import CommandParser

from server.moderation import actions
from server.moderation.management.base import PLAYER, LoggedCommand
from server.moderation.moderators import OPERATOR
from server.results import current


class Command(LoggedCommand):
    help = "Reset a cheat's ratings, and give back the points that others lost to them."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username", help=PLAYER)

    def handle(self, *args: Any, username: str, reason: str, **options: Any) -> None:
        current.catch_up()
        self.stdout.write(actions.take(OPERATOR, "void_results", username, reason).detail)
