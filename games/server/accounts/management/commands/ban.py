from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.refusal import Refusal
from games.server.accounts import moderation


class Command(BaseCommand):
    help = "Suspend an account and its bots, or lift that."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--lift", action="store_true", help="let the account and its bots back in")

    def handle(self, *args: Any, username: str, lift: bool, **options: Any) -> None:
        try:
            names = moderation.set_suspended(username, not lift)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        self.stdout.write(f"{'Restored' if lift else 'Suspended'}: {', '.join(names)}")
