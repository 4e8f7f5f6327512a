from typing import Any

from django.core.management.base import CommandParser

from server.accounts import names
from server.moderation import actions
from server.moderation.management.base import PLAYER, PasswordCommand


class Command(PasswordCommand):
    help = "Give a player a new password and end all that the old one set up."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username", help=PLAYER)

    def handle(self, *args: Any, username: str, stdin: bool, reason: str, **options: Any) -> None:
        password = self.new_password(stdin)
        account = actions.reset_password(username, password, reason).account
        if account and str(account.username).lower() != names.bare(username).lower():
            self.stderr.write(f"That account is now named {account.username}.")
        self.stdout.write("The password is set." if stdin else f"New password: {password}")
