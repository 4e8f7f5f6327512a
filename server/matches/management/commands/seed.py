from importlib.resources import files
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from events.sql import hold_lock
from games.engine.strict import parse_json
from server.matches.commands import imports
from server.matches.models import Snapshot


class Command(BaseCommand):
    help = "Load the public demo matches that are not there yet."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        hold_lock("seed")
        added = 0
        for file in sorted((files("seeds") / "matches").iterdir(), key=lambda file: file.name):
            document = parse_json(file.read_bytes())
            if not Snapshot.objects.filter(id=document["id"]).exists():
                imports.store(document, None, "public", document["id"])
                added += 1
        self.stdout.write(f"Added {added} demo matches." if added else "The demo matches are already there.")
