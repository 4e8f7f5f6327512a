from typing import Any

from django.core.management.base import CommandParser

from server.accounts import bots
from server.moderation import actions
from server.moderation.management.base import PLAYER, LoggedCommand
from server.moderation.moderators import OPERATOR


class Command(LoggedCommand):
    help = "Suspend an account and its bots, or lift that."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username", help=PLAYER)
        parser.add_argument("--lift", action="store_true", help="let the account and its bots back in")

    def handle(self, *args: Any, username: str, lift: bool, reason: str, **options: Any) -> None:
        action = actions.take(OPERATOR, "lift_ban" if lift else "ban", username, reason)
        everyone = [action.account, *bots.of(action.target).order_by("created_at")]
        names = ", ".join(str(account.username) for account in everyone if account)
        self.stdout.write(f"{'Restored' if lift else 'Suspended'}: {names}")
