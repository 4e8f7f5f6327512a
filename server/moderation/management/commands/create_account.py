from typing import Any

from django.core.management.base import CommandParser

from server.moderation import actions
from server.moderation.management.base import PasswordCommand


class Command(PasswordCommand):
    help = "Make a player's account, even while sign-up is closed."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, stdin: bool, reason: str, **options: Any) -> None:
        password = self.new_password(stdin)
        actions.create_account(username, password, reason)
        self.stdout.write("The account is made." if stdin else f"New password: {password}")
