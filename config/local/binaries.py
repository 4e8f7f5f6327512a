"""Where the Postgres programs come from: a setting, this machine, or conda-forge."""

import fcntl
import os
import pwd
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from config import env
from config.local.errors import LocalError

SETTING = "TATAMI_POSTGRES_BIN"
OLDEST_MAJOR = 14  # Django's own floor.
FETCHED_MAJOR = 17
PROGRAMS = ("postgres", "initdb", "pg_dump", "pg_restore")
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/local/lib/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)

User = pwd.struct_passwd


@dataclass(frozen=True)
class Binaries:
    path: Path
    major: int


def as_user(user: User | None) -> dict[str, Any]:
    """Arguments for `subprocess` that run a program as this user, or as ourselves."""
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []} if user else {}


def server(major: int | None = None, user: User | None = None) -> Binaries:
    """A Postgres that `user` can run: of this major version, or any that is new enough."""
    if setting := env.read().postgres_bin:
        found = _examine(setting, user)
        if not found:
            who = f"the user {user.pw_name}" if user else "this user"
            raise LocalError(f"{SETTING} is {setting}, where {who} cannot run all of {', '.join(PROGRAMS)}.")
        if not _suits(found, major):
            wanted = major or f"{OLDEST_MAJOR} or later"
            raise LocalError(f"{SETTING} holds Postgres {found.major}, but this data folder needs {wanted}.")
        return found
    for place in _places():
        if (found := _examine(place, user)) and _suits(found, major):
            return found
    fetched = fetch(major or FETCHED_MAJOR)
    if not (found := _examine(fetched, user)):
        who = f" as the user {user.pw_name}" if user else ""
        raise LocalError(f"Cannot run the Postgres in {fetched}{who}. Set TATAMI_CACHE to another folder.")
    return found


def client(program: str, major: int) -> Path:
    """`pg_dump` or `pg_restore` for a server of this major version.

    A newer one would do for dumping, but writes files that the server's own tools cannot read.
    """
    setting = env.read().postgres_bin
    for place in [setting] if setting else _places():
        if _major_of(place / program, None) == major:
            return place / program
    if setting:
        raise LocalError(f"{SETTING} is {setting}, which has no {program} for Postgres {major}.")
    return fetch(major) / program


def cache_folder() -> Path:
    if setting := env.read().cache:
        return setting
    if os.geteuid() == 0:
        # Not root's home, which the user who runs Postgres usually cannot enter.
        return Path("/Library/Caches/tatami" if sys.platform == "darwin" else "/var/cache/tatami")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tatami"


def fetch(major: int) -> Path:
    """Install conda-forge's Postgres into the cache, once, and return its `bin`."""
    cache = cache_folder()
    prefix = cache / f"postgres-{major}"
    complete = prefix / "complete"
    umask = os.umask(0o022)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with (cache / "lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                print(f"Fetching Postgres {major} from conda-forge into {prefix} ...", file=sys.stderr)
                _download(major, prefix)
                complete.touch()
    finally:
        os.umask(umask)
    return prefix / "bin"


def _download(major: int, prefix: Path) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    # A process of its own, because the solver's memory and threads would outlive the download.
    command = [
        sys.executable,
        "-P",
        str(Path(__file__).with_name("conda.py")),
        f"postgresql={major}",
        str(prefix),
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise LocalError(
            f"Could not fetch Postgres {major} from conda-forge: {cause}\n"
            f"Install it with the system's package manager, or set {SETTING} or DATABASE_URL."
        )


def _places() -> Iterator[Path]:
    for program in ("postgres", "pg_dump"):
        if on_path := shutil.which(program):
            yield Path(on_path).resolve().parent
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)
    for marker in sorted(cache_folder().glob("postgres-*/complete"), reverse=True):
        yield marker.with_name("bin")


def _suits(found: Binaries, major: int | None) -> bool:
    return found.major == major if major else found.major >= OLDEST_MAJOR


def _examine(place: Path, user: User | None) -> Binaries | None:
    if not all(os.access(place / program, os.X_OK) for program in PROGRAMS):
        return None
    major = _major_of(place / "postgres", user)
    return Binaries(place, major) if major else None


def _major_of(program: Path, user: User | None) -> int | None:
    try:
        done = subprocess.run(
            [program, "--version"], capture_output=True, text=True, cwd="/", **as_user(user)
        )
    except OSError:
        return None
    version = re.search(r"\(PostgreSQL\) (\d+)", done.stdout)
    return int(version[1]) if version else None
