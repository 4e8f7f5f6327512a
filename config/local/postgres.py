"""The Postgres in a data folder.

Any number of commands can use it at once. The first to arrive starts it and the last to leave
stops it. Parts that outlived a killed supervisor count as users, until the next supervisor
replaces them and adopts their Postgres.
"""

import fcntl
import os
import pwd
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import psutil

from config.local import binaries, orphans
from config.local.errors import LocalError
from config.local.folder import DataFolder
from config.local.ports import LOOPBACK, free_port, is_free

LOG = "postgres.log"
LOG_LIMIT = 10_000_000
STOP_SECONDS = 60
LINGER_SECONDS = 15

SETTINGS = {
    "listen_addresses": LOOPBACK,
    # A socket's path is limited to about a hundred bytes, and a data folder's is not.
    "unix_socket_directories": "",
    "fsync": "on",
    "max_connections": "200",
    # The system's own cache, which gives way to other programs, holds the rest.
    "shared_buffers": "32MB",
    "timezone": "UTC",
    "log_timezone": "UTC",
    "log_checkpoints": "off",
    # An error's statement, parameters and details hold users' data.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "jit": "off",
    # On macOS a plain fsync leaves the write in the drive's cache, where a power cut loses it.
    **({"wal_sync_method": "fsync_writethrough"} if sys.platform == "darwin" else {}),
}


class Postgres:
    def __init__(self, folder: DataFolder, settings: Mapping[str, str] = {}) -> None:
        self.folder = folder
        self.path = folder.path / "postgres"
        self._settings = {**SETTINGS, **settings}
        self._child: subprocess.Popen[bytes] | None = None
        self._port: int | None = None

    def exists(self) -> bool:
        return self.folder.read("postgres/PG_VERSION") is not None

    def url(self, database: str = "tatami") -> str:
        password = self.folder.secret("postgres-password")
        return f"postgresql://tatami:{password}@{LOOPBACK}:{self._port}/{database}"

    def allow_connections(self, count: int) -> None:
        """Before `running`. A server that is already up and allows fewer is stopped, to be started anew."""
        if count <= int(self._settings["max_connections"]):
            return
        self._settings["max_connections"] = str(count)
        if process := self.process():
            allowed = re.search(r"--max_connections=(\d+)", " ".join(process.cmdline()))
            if not allowed or int(allowed[1]) < count:
                with self.folder.lock("postgres"):
                    self._port = int(self._record()[3])
                    self._stop()

    @contextmanager
    def running(self) -> Iterator[Self]:
        """Have it running for this block, creating it if need be."""
        self.folder.create()
        with self.folder.lock("postgres-users", fcntl.LOCK_SH) as use:
            try:
                self.start()
                yield self
            finally:
                with self.folder.lock("postgres"), suppress(BlockingIOError):
                    fcntl.flock(use, fcntl.LOCK_UN)
                    fcntl.flock(use, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    if not orphans.find(self.folder):
                        self._stop()

    def process(self) -> psutil.Process | None:
        """The postmaster, if the id on record is still a Postgres at work in this directory."""
        if self._child and self._child.poll() is not None:
            self._child = None
        with suppress(psutil.Error, OSError, ValueError, IndexError):
            process = psutil.Process(int(self._record()[0]))
            if f"--cluster_name={self._tag}" in " ".join(process.cmdline()).split():
                return process
        return None

    def start(self) -> None:
        """Return once it accepts connections. A restart keeps the port, which clients know."""
        with self.folder.lock("postgres"):
            if not self.exists():
                self._create()
            give_up = time.monotonic() + LINGER_SECONDS
            while not self._await_ready():
                # Postgres refuses to start until the backends of a killed one have noticed and left.
                if time.monotonic() > give_up:
                    raise LocalError(f"Postgres did not start. {self._log_tail()}")
                self._launch()
            self._port = int(self._record()[3])

    def _await_ready(self) -> bool:
        """Wait out start-up and crash recovery; false if there is no server, or it exits."""
        launched = self._child is not None
        while (process := self.process()) or self._child:
            if process and self._record()[7:8] == ["ready"]:
                return True
            time.sleep(0.02)
        if launched:
            time.sleep(0.1)
        return False

    def _launch(self) -> None:
        record = self._record()
        port = self._port or free_port()
        if not is_free(port):
            raise LocalError(f"Another program has taken port {port}, which Postgres was using.")
        settings = {**self._settings, "port": port, "cluster_name": self._tag}
        options = [f"--{name}={value}" for name, value in settings.items()]
        with self.folder.open(LOG) as log, self._reach(self.path) as (directory, arguments):
            if log.tell() > LOG_LIMIT:
                log.truncate(0)
            if record:
                # The old id is no longer this server's, but may be a zombie's or, after a reboot,
                # anyone's. This makes Postgres disregard it, yet still check for old backends.
                arguments["env"]["PG_GRANDPARENT_PID"] = record[0]
            else:
                # Postgres would refuse an empty record, which a kill as it starts can leave.
                (self.path / "postmaster.pid").unlink(missing_ok=True)
            self._child = subprocess.Popen(
                [self._binaries.path / "postgres", "-D", directory, *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **arguments,
            )

    def _stop(self) -> None:
        # Postgres's "fast" shutdown, then its "immediate" one. Neither loses a commit.
        for request in (signal.SIGINT, signal.SIGQUIT):
            # One that was launched a moment ago has no record yet.
            if process := self.process() or self._child:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(request)
                give_up = time.monotonic() + STOP_SECONDS
                while (self.process() or self._child) and time.monotonic() < give_up:
                    time.sleep(0.02)

    def _create(self) -> None:
        """Build the cluster beside its place and move it in, so that half of one is never found."""
        if self.path.exists() and any(self.path.iterdir()):
            raise LocalError(f"{self.path} is not a Postgres data directory. Choose another --data.")
        draft = self.path.with_name("postgres.new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        if self._user:
            os.chown(draft, self._user.pw_uid, self._user.pw_gid)
        unsynced = ["--no-sync"] if self._settings["fsync"] == "off" else []
        options = ["--username=postgres", "--auth=reject", "--encoding=UTF8", "--locale=C", *unsynced]
        self._run("initdb", draft, options)
        (draft / "pg_hba.conf").write_text(f"host all tatami {LOOPBACK}/32 scram-sha-256\n")
        password = self.folder.secret("postgres-password")
        script = (
            f"CREATE ROLE tatami LOGIN CREATEDB PASSWORD '{password}' IN ROLE pg_signal_backend\n"
            "CREATE DATABASE tatami OWNER tatami\n"
        )
        self.as_superuser(script, "postgres", draft)
        draft.replace(self.path)

    def as_superuser(self, script: str, database: str = "tatami", cluster: Path | None = None) -> None:
        """Run one statement a line, while the server is stopped. No superuser can log in to it."""
        options = ["--exit_on_error=on", "--log_min_error_statement=panic", database]
        self._run("postgres", cluster or self.path, options, mode=["--single"], script=script)

    def _run(
        self, program: str, cluster: Path, options: list[str], mode: list[str] | None = None, script: str = ""
    ) -> None:
        with self._reach(cluster) as (directory, arguments):
            command = [str(self._binaries.path / program), *(mode or []), "-D", directory, *options]
            done = subprocess.run(command, input=script, capture_output=True, text=True, **arguments)
        if done.returncode:
            raise LocalError(f"Could not create a database in {self.folder.path}: {done.stderr.strip()}")

    @contextmanager
    def _reach(self, cluster: Path) -> Iterator[tuple[str, dict[str, Any]]]:
        """The name by which Postgres can reach a directory, and the arguments to run it with."""
        arguments = {"cwd": "/", "env": {"PATH": os.defpath, "LC_ALL": "C"}, **binaries.as_user(self._user)}
        if sys.platform != "linux":
            yield str(cluster), arguments
            return
        # An open directory needs no right to the folders above it, such as root's home, and its
        # name is short and plain whatever the real one is.
        descriptor = os.open(cluster, os.O_RDONLY)
        try:
            yield f"/proc/self/fd/{descriptor}", {**arguments, "pass_fds": [descriptor]}
        finally:
            os.close(descriptor)

    @cached_property
    def _user(self) -> binaries.User | None:
        """Who runs Postgres in place of root, as which it refuses to run."""
        if os.geteuid() != 0:
            return None
        if self.exists():
            with suppress(KeyError):
                if (owner := pwd.getpwuid(self.path.stat().st_uid)).pw_uid != 0:
                    return owner
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                break
        else:
            raise LocalError("Postgres cannot run as root, and there is no user postgres or nobody.")
        if self.exists():
            # A copy of a data folder belongs to whoever made the copy.
            for path in (*self.path.rglob("*"), self.path):
                os.lchown(path, user.pw_uid, user.pw_gid)
        return user

    @cached_property
    def _binaries(self) -> binaries.Binaries:
        major = self.folder.read("postgres/PG_VERSION")
        return binaries.server(int(major) if major else None, self._user)

    @property
    def _tag(self) -> str:
        """Names this directory, and not a copy of it, on its server's command line."""
        identity = self.path.stat()
        return f"tatami-{identity.st_dev}-{identity.st_ino}"

    def _record(self) -> list[str]:
        """The lines of postmaster.pid: the process id first, the port fourth, the status eighth."""
        return [line.strip() for line in (self.folder.read("postgres/postmaster.pid") or "").splitlines()]

    def _log_tail(self) -> str:
        lines = (self.folder.path / LOG).read_text(errors="replace").splitlines()[-3:]
        return "\n  ".join([f"{self.folder.path / LOG} ends:", *lines])
