from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate
from django.utils.module_loading import autodiscover_modules

from games import catalog
from server import plug_ins

BACKGROUND = [
    "server.matches.storage.projections",
    "server.matches.storage.endings",
    "server.matches.workers.jobs",
    "server.results.ratings.ladder",
    "server.results.stats.counting",
    "server.results.reviews.making",
    "server.notices.of_matches",
    "server.notices.reminders",
    "server.notices.deliveries",
    "server.notices.recovery",
    "server.queue.pairing",
    "server.tournaments.worker",
    "server.tournaments.notices",
    "server.feed.players",
    "server.chores",
]
"""The modules whose import registers projections, followers or jobs."""


class ServerConfig(AppConfig):
    name = "server"

    def ready(self) -> None:
        catalog.adapt_plug_ins(plug_ins.with_time_limits)
        autodiscover_modules("receivers")
        for module in BACKGROUND:
            import_module(module)
        post_migrate.connect(_finish_migrating, sender=apps.get_app_config("matches"))


def _finish_migrating(**_: Any) -> None:
    from events import followers
    from server.matches.storage import editions

    # The signal also follows a migration of some apps alone.
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        editions.keep_bundled()
        followers.enrol()
