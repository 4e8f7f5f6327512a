"""The data folder: where it is, and the secrets and locks in it."""

import fcntl
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self

from config import env
from config.local.errors import LocalError

SOURCE_ROOT = Path(__file__).resolve().parents[2]


def default_path() -> Path:
    """`.tatami` in a checkout; for an installed copy, the user's data directory."""
    if (SOURCE_ROOT / "manage.py").exists() and (SOURCE_ROOT / "uv.lock").exists():
        return SOURCE_ROOT / ".tatami"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "tatami"


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def chosen(cls, argument: str | None) -> Self:
        """The folder named by `--data`, else by TATAMI_DATA, else the default."""
        return cls(Path(argument).expanduser().resolve() if argument else env.read().data or default_path())

    def create(self) -> None:
        # Under root, Postgres runs as another user. On Linux it is handed its directory already
        # open; elsewhere it must be able to pass through this one, though not to list it.
        passable = os.geteuid() == 0 and sys.platform != "linux"
        try:
            self.path.mkdir(mode=0o711 if passable else 0o700, parents=True, exist_ok=True)
        except FileExistsError:
            raise LocalError(f"The data folder {self.path} is a file. Choose another with --data.") from None
        except OSError as error:
            raise LocalError(f"Cannot create the data folder {self.path}: {error.strerror}.") from None
        if not os.access(self.path, os.W_OK | os.X_OK):
            raise LocalError(f"This user cannot write to the data folder {self.path}.")

    def read(self, name: str) -> str | None:
        try:
            return (self.path / name).read_text().strip()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, name: str, text: str) -> None:
        """Replace a private file whole, so that a crash leaves the old text or the new."""
        draft = self.path / f"{name}.new"
        with self.open(draft.name) as file:
            file.truncate(0)
            file.write(text + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path / name)

    def open(self, name: str) -> IO[str]:
        """Open a file that only this user can read, for appending."""
        return os.fdopen(os.open(self.path / name, os.O_RDWR | os.O_CREAT | os.O_APPEND, 0o600), "a+")

    def secret(self, name: str) -> str:
        """The secret kept under this name, made on first use."""
        with self.lock("secrets"):
            if not (value := self.read(name)):
                value = secrets.token_hex(32)
                self.write(name, value)
            return value

    @contextmanager
    def lock(self, name: str, mode: int = fcntl.LOCK_EX) -> Iterator[IO[str]]:
        """Hold a lock that the system releases when its holder dies, however it dies."""
        with self.open(f"{name}.lock") as file:
            fcntl.flock(file, mode)
            yield file

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Be the only server, or restore, that uses this folder."""
        with self.open("serve.lock") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise LocalError(
                    f"The data folder {self.path} is in use by process {self.read('serve.lock')}. "
                    "Stop that process, or choose another folder with --data."
                ) from None
            file.truncate(0)
            print(os.getpid(), file=file, flush=True)
            yield
