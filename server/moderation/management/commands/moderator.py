from typing import Any

from django.core.management.base import CommandParser

from server.accounts.models import Account
from server.moderation import actions
from server.moderation.management.base import PLAYER, LoggedCommand


class Command(LoggedCommand):
    help = "Make a player a moderator, or list the moderators."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("username", nargs="?", help=PLAYER)
        parser.add_argument("--remove", action="store_true", help="make them an ordinary player again")

    def handle(self, *args: Any, username: str | None, remove: bool, reason: str, **options: Any) -> None:
        if username is not None or remove:
            actions.set_moderator(username or "", not remove, reason)
        names = Account.objects.filter(moderator=True).order_by("username").values_list("username", flat=True)
        self.stdout.write(f"Moderators: {', '.join(map(str, names)) or 'none'}")
