import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.server.matches.storage import rebuilding

_SHOWN_WHEN_MENDING = 20


class Command(BaseCommand):
    help = "Recreate every projection from the events. Safe while matches are being played."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing; fail if anything differs")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        began, matches, events, differences = time.monotonic(), 0, 0, 0
        console = Console(stderr=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Matches", total=rebuilding.count_matches())

            def progress(count: int) -> None:
                nonlocal matches, events
                matches, events = matches + 1, events + count
                bar.advance(task)

            def skipped(match_id: str, game: str) -> None:
                self.stdout.write(f"Match {match_id} is left as it is: its game, {game}, is not installed.")
                bar.advance(task)

            for difference in rebuilding.rebuild(check=check, progress=progress, skipped=skipped):
                differences += 1
                if check or differences <= _SHOWN_WHEN_MENDING:
                    self.stdout.write(difference)
        rate = events / (time.monotonic() - began)
        verb = "Checked" if check else "Rebuilt"
        done = f"{verb} {matches} matches from {events} events ({rate:.0f} a second)"
        if check and differences:
            raise CommandError(f"{done}: {differences} differences. `rebuild` mends them.")
        self.stdout.write(
            f"{done}: {f'{differences} differences mended' if differences else 'no differences'}."
        )
