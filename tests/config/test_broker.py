import os

import psycopg
import pytest
from celery import Celery
from kombu.exceptions import OperationalError

from config import broker
from config.local.ports import free_port

pytestmark = pytest.mark.slow


def publisher(monkeypatch, **env):
    monkeypatch.delenv("CELERY_BROKER_URL")
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    app = Celery(set_as_current=False, fixups=[])
    app.conf.update(broker.celery_settings(), task_publish_retry=False)
    return app


def ask(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        return connection.execute(statement).fetchall()


def test_migrate_leaves_queues_that_notify_and_are_never_flushed_to_disk(committed_db, monkeypatch):
    app = publisher(monkeypatch)
    broker.prepare()
    with psycopg.connect(committed_db, autocommit=True) as listener:
        for queue in broker.QUEUES:
            listener.execute(f'LISTEN "pgmq.q_{queue}.INSERT"')
            app.send_task("wake-up", queue=queue)
            assert len(list(listener.notifies(timeout=30, stop_after=1))) == 1
            assert ask(committed_db, f"SELECT relpersistence FROM pg_class WHERE relname = 'q_{queue}'") == [
                ("u",)
            ]


def test_the_urls_options_are_kept_and_a_dropped_connection_loses_no_hint(committed_db, monkeypatch):
    url = committed_db.replace("postgresql:", "pgmq:") + "?application_name=publisher"
    app = publisher(monkeypatch, CELERY_BROKER_URL=url, DATABASE_URL=os.environ["DATABASE_URL"] + "_other")
    app.send_task("wake-up", queue="quick")
    drop = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'publisher'"
    assert ask(committed_db, drop) == [(True,)]
    app.send_task("wake-up", queue="quick")
    assert ask(committed_db, "SELECT count(*) FROM pgmq.q_quick") == [(2,)]


@pytest.mark.parametrize("scheme", ["pgmq", "redis"])
def test_publishing_to_a_dead_broker_fails_without_retrying(scheme, monkeypatch):
    app = publisher(monkeypatch, CELERY_BROKER_URL=f"{scheme}://127.0.0.1:{free_port()}/0")
    monkeypatch.setattr("kombu.utils.functional.sleep", lambda seconds: pytest.fail("it waited to try again"))
    with pytest.raises(OperationalError):
        app.send_task("wake-up", queue="quick")
