from argparse import REMAINDER
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.refusal import Refusal
from server.accounts.keys import signing


class Command(BaseCommand):
    help = "List the keys that sign exports, `rotate` to a new one, or `revoke` a former one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("verb", nargs="?", choices=["list", "rotate", "revoke"], default="list")
        # A key may begin with a hyphen.
        parser.add_argument("key", nargs=REMAINDER, metavar="KEY", help="the one to revoke")

    def handle(self, *args: Any, verb: str, key: list[str], **options: Any) -> None:
        if len(key) != (verb == "revoke"):
            raise CommandError("Write `tatami keys`, `tatami keys rotate` or `tatami keys revoke KEY`.")
        try:
            if verb == "rotate":
                signing.rotate()
            elif verb == "revoke":
                signing.revoke(key[0].strip().rstrip("="))
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        present, *former = signing.public_keys()
        self.stdout.write("\n".join([f"{present}  signs exports", *(f"{each}  former" for each in former)]))
