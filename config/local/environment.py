"""Fills in, from a data folder, the settings that the environment leaves out."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from config import env
from config.local.errors import LocalError
from config.local.folder import DataFolder
from config.local.postgres import Postgres

SECRET_KEY = "secret-key"


def use_secret(folder: DataFolder) -> None:
    if not env.read().secret_key and (secret := folder.read(SECRET_KEY)):
        os.environ["TATAMI_SECRET_KEY"] = secret


@contextmanager
def database(folder: DataFolder, *, create: bool = False, connections: int = 0) -> Iterator[Postgres | None]:
    """Have DATABASE_URL set for this block. Yields the embedded Postgres, if that is what it names."""
    if env.read().database_url:
        use_secret(folder)
        yield None
        return
    postgres = Postgres(folder)
    if not create and not postgres.exists():
        raise LocalError(
            f"There is no database in {folder.path}. Name a data folder with --data, set DATABASE_URL, "
            "or create one there with `tatami serve` or `tatami migrate`."
        )
    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        # Leave through the block below, which stops a Postgres that was started for it.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
    postgres.allow_connections(connections)
    with postgres.running():
        folder.secret(SECRET_KEY)
        use_secret(folder)
        os.environ["DATABASE_URL"] = postgres.url()
        try:
            yield postgres
        finally:
            del os.environ["DATABASE_URL"]
