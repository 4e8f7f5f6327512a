"""What the operator's commands share."""

import secrets
import sys
from getpass import getpass
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.engine.errors import Invalid
from games.engine.strict import check_values
from games.refusal import Refusal

PLAYER = "a name, a former name or an account's id"


class LoggedCommand(BaseCommand):
    """A command that moderators can read of in their log."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--reason", default="", help="why, for the moderators' log")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            check_values([value for value in options.values() if isinstance(value, str)])
            return super().execute(*args, **options)
        except (Refusal, Invalid) as fault:
            raise CommandError(fault.detail) from None


class PasswordCommand(LoggedCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--stdin", action="store_true", help="read the password from standard input; else one is made up"
        )

    def new_password(self, stdin: bool) -> str:
        if not stdin:
            return secrets.token_hex(10)
        return getpass("New password: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
