import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from events import projections, store
from events.projections import Source
from server.matches.storage import checkpoints
from server.matches.storage.projections import MATCHES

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
            task = bar.add_task("Matches", total=store.count_streams(MATCHES.prefix))

            def progress(source: Source[Any], version: int) -> None:
                nonlocal matches, events
                if source is MATCHES:
                    matches, events = matches + 1, events + version
                    bar.advance(task)

            if not check:
                checkpoints.forget_all()
            for difference in projections.rebuild(check=check, progress=progress, skipped=self.stdout.write):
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
