from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.refusal import Refusal
from games.server.matches.commands import playing


class Command(BaseCommand):
    help = "End an open or running match without a result. Its history stays."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("match", help="the match's id")

    def handle(self, *args: Any, match: str, **options: Any) -> None:
        try:
            status = playing.abort(match).status
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        if status != "aborted":
            raise CommandError("The match had already finished, and its result stands.")
        self.stdout.write("The match is aborted.")
