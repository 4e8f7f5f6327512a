import secrets
import sys
from getpass import getpass
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.errors import Invalid
from games.refusal import Refusal
from games.server.accounts import moderation


class Command(BaseCommand):
    help = "Give a player a new password and revoke their tokens."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--stdin", action="store_true", help="read the password from standard input; else one is made up"
        )

    def handle(self, *args: Any, username: str, stdin: bool, **options: Any) -> None:
        password = _read_password() if stdin else secrets.token_hex(10)
        try:
            moderation.reset_password(username, password)
        except (Refusal, Invalid) as fault:
            raise CommandError(fault.detail) from None
        self.stdout.write("The password is set." if stdin else f"New password: {password}")


def _read_password() -> str:
    return getpass("New password: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
