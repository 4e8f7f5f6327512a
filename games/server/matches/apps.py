from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import post_migrate


class MatchesConfig(AppConfig):
    name = "games.server.matches"

    def ready(self) -> None:
        post_migrate.connect(_keep_bundled_editions, sender=self)


def _keep_bundled_editions(**_: Any) -> None:
    from games.server.matches.storage.editions import keep_bundled

    # The signal also follows a migration of other apps alone.
    if "edition" in connection.introspection.table_names():
        keep_bundled()
