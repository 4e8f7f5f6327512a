"""The Celery app. Importing this module makes it the app of every `shared_task`, in every thread.

A task is a wake-up that Postgres holds work which is due. Losing one costs only the time until the
sweeper sends another, so nothing here stores results, retries or redelivers.
"""

import django
from celery import Celery, signals
from celery.loaders.app import AppLoader
from django.apps import apps

from config import broker
from server.database import drop_dead_connection, limit_waits


class Loader(AppLoader):
    def init_worker(self) -> None:
        """A worker's child that is spawned, as on macOS, starts with nothing loaded."""
        if not apps.ready:
            django.setup()
        super().init_worker()


# Celery's own Django support would reconnect to the database for each task.
app = Celery("tatami", fixups=[], loader=Loader)
app.conf.update(
    broker.celery_settings(),
    broker_connection_timeout=broker.PATIENCE_SECONDS,
    broker_pool_limit=32,
    task_default_queue="quick",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    worker_enable_prefetch_count_reduction=False,
    worker_disable_rate_limits=True,
    worker_enable_remote_control=False,
    worker_prefetch_multiplier=1,
    worker_proc_alive_timeout=60,
    worker_redirect_stdouts=False,
)
app.set_default()
app.autodiscover_tasks(["server"])


@signals.setup_logging.connect
def keep_our_logging(**_: object) -> None:
    """Celery leaves logging alone if this signal has a receiver."""


@signals.worker_init.connect
@signals.worker_process_init.connect
def limit_database_waits(**_: object) -> None:
    limit_waits(worker=True)


@signals.task_prerun.connect
def reconnect_if_need_be(**_: object) -> None:
    drop_dead_connection()
