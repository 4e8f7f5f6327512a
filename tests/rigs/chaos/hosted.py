"""`tatami serve` on a database elsewhere, and the ways in which the two can stall without dying.

Postgres is behind a proxy on loopback. As root on Linux, it and the data folder are on a small
file system of their own, which can be filled.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import httpx
import psutil
import psycopg

from config.local import binaries
from config.local.folder import DataFolder
from config.local.parts import tatami
from config.local.postgres import Postgres
from tests.rigs.chaos.floods import Floods
from tests.rigs.proxy import Proxy
from tests.rigs.served import Served, family, kill

STALL_SECONDS = 4.0
"""Longer than a prompt player's clock, so that time which is not given back is a timeout."""
DISK_SIZE = "400m"
# Each partition strands a set of connections.
SETTINGS = {"max_connections": "500", "max_wal_size": "64MB", "min_wal_size": "32MB"}


class Hosted:
    def __init__(self, scratch: Path, env: Mapping[str, str], **options: Any) -> None:
        self._scratch, self._disk = scratch, scratch / "disk"
        self._env, self._options = env, options
        self._databases = 0
        self.stalls: dict[str, Callable[[], None]] = {}

    def __enter__(self) -> Self:
        with ExitStack() as held:
            self._disk.mkdir()
            small = held.enter_context(_small_file_system(self._disk))
            self._primary = self._new_postgres()
            with self._primary.running():
                pass
            self._primary.as_superuser("ALTER ROLE tatami SUPERUSER REPLICATION\n")
            with (self._primary.path / "pg_hba.conf").open("a") as rules:
                rules.write("host replication tatami 127.0.0.1/32 scram-sha-256\n")
            self._running = held.enter_context(ExitStack())
            self._running.enter_context(self._primary.running())
            self._proxy = held.enter_context(Proxy(_port(self._primary)))

            (self._disk / "data").mkdir()
            (self._scratch / "data").symlink_to(self._disk / "data")
            url = str(httpx.URL(self._primary.url()).copy_with(port=self._proxy.port))
            self._served = Served(self._scratch, {**self._env, "DATABASE_URL": url}, **self._options)
            held.enter_context(self._served)
            self.url, self.env = self._served.url, self._served.env
            subprocess.run(tatami("seed"), env=self.env, check=True, stdout=subprocess.DEVNULL)
            self._list_stalls(small)
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def _list_stalls(self, small_disk: bool) -> None:
        for name in ("web", "quick", "search", "webhooks", "sweeper", "postgres"):
            self.stalls[f"frozen-{name}"] = partial(self._freeze, name)
        self.stalls |= {"partition": self._partition, "failover": self._fail_over}
        if small_disk:
            self.stalls |= {"full-disk": self._fill_disk, "death-on-full-disk": self._kill_on_full_disk}
        floods = Floods(self.url, STALL_SECONDS)
        self.stalls |= {
            "event-flood": floods.of_events,
            "export-flood": floods.of_exports,
            "upload-flood": floods.of_uploads,
        }

    def _freeze(self, name: str) -> None:
        first = self._primary.process() if name == "postgres" else psutil.Process(self._served.pids()[name])
        assert first
        frozen = [first]
        try:
            first.suspend()  # so that it starts no more
            for process in family(first.pid)[1:]:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
                    frozen.append(process)
            time.sleep(STALL_SECONDS)
        finally:
            for process in frozen:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def _partition(self) -> None:
        self._proxy.swallow()
        time.sleep(STALL_SECONDS)
        self._proxy.forward_new_connections()

    def _fail_over(self) -> None:
        """The primary dies, and its address leads to a synchronous standby, which is promoted later."""
        old, standby = self._primary, self._new_postgres()
        with ExitStack() as new, psycopg.connect(old.url(), autocommit=True) as primary:
            standby.folder.write("postgres-password", old.folder.secret("postgres-password"))
            program = binaries.client("pg_basebackup", primary.info.server_version // 10_000)
            options = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", f"--pgdata={standby.path}"]
            subprocess.run([program, f"--dbname={old.url()}", *options], check=True)
            new.enter_context(standby.running())
            _make_synchronous(primary)

            self._proxy.target_port = _port(standby)
            process = old.process()
            assert process
            process.suspend()
            kill(family(process.pid))
            self._running.close()
            self._running.enter_context(new.pop_all())
        self._primary = standby
        shutil.rmtree(old.folder.path)
        time.sleep(STALL_SECONDS)
        with psycopg.connect(standby.url(), autocommit=True) as promoted:
            promoted.execute("SELECT pg_promote()")

    def _fill_disk(self) -> None:
        with self._full_disk():
            # Tables have some room left in their last pages.
            time.sleep(2 * STALL_SECONDS)

    def _kill_on_full_disk(self) -> None:
        with self._full_disk():
            self._served.kill("quick")
            time.sleep(STALL_SECONDS)

    @contextmanager
    def _full_disk(self) -> Iterator[None]:
        assert os.path.ismount(self._disk)
        filler = self._disk / "filler"
        try:
            with filler.open("wb", buffering=0) as file, suppress(OSError):
                while True:
                    file.write(bytes(1 << 20))
            yield
        finally:
            filler.unlink()
            self._primary.start()  # It ends if its write-ahead log cannot grow.

    def _new_postgres(self) -> Postgres:
        self._databases += 1
        folder = DataFolder(self._disk / f"database-{self._databases}")
        folder.create()
        return Postgres(folder, SETTINGS)


def _port(postgres: Postgres) -> int:
    return httpx.URL(postgres.url()).port or 0


def _make_synchronous(primary: psycopg.Connection) -> None:
    """Return once the standby has every commit that has been acknowledged, and will have every later one."""
    primary.execute("ALTER SYSTEM SET synchronous_standby_names = '*'")
    primary.execute("SELECT pg_reload_conf()")
    while not primary.execute("SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'").fetchone():
        time.sleep(0.05)
    primary.execute("CHECKPOINT")  # It is the checkpointer that tells the others to wait.
    [(written,)] = primary.execute("SELECT pg_current_wal_lsn()")
    while not primary.execute(
        "SELECT 1 FROM pg_stat_replication WHERE flush_lsn >= %s", [written]
    ).fetchone():
        time.sleep(0.05)


@contextmanager
def _small_file_system(folder: Path) -> Iterator[bool]:
    """Yields whether one could be mounted there."""
    mount = ["mount", "-t", "tmpfs", "-o", f"size={DISK_SIZE},mode=711", "tmpfs", str(folder)]
    if sys.platform != "linux" or os.geteuid() != 0 or subprocess.run(mount).returncode:
        yield False
        return
    try:
        yield True
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
