"""A real `tatami serve` on a scratch folder, and ways to look at it from outside."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg

from config.local.parts import tatami
from config.local.postgres import Postgres
from tests.rigs.served import Served, clean_environment, family

MEGABYTE = 2**20
RELEASED = "7335d2a"


class Rig:
    def __init__(self, served: Served, database_url: str, database: psycopg.Connection[Any]) -> None:
        self.served = served
        self.port = served.port
        self.database_url = database_url
        self.database = database

    def value(self, statement: str, *parameters: Any) -> Any:
        row = self.database.execute(statement.encode(), parameters or None).fetchone()
        return row and row[0]

    def cpu_seconds(self, part: str) -> float:
        return sum(sum(process.cpu_times()[:4]) for process in family(self.served.pids()[part]))

    def memory(self, *parts: str) -> int:
        """Bytes that these parts take, or all of them. Pages that processes share are counted once."""
        pids = self.served.pids()
        processes = [p for part in parts for p in family(pids[part])] if parts else self.served.processes()
        total = 0
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                info = process.memory_full_info()
                total += info.pss if sys.platform == "linux" else info.uss
        return total


@contextmanager
def serving(web_workers: int = 1, *, limits: bool = False, commit: str | None = None) -> Iterator[Rig]:
    """With `limits`, a client names its address as a proxy would. `commit` serves that version instead."""
    with tempfile.TemporaryDirectory(prefix="tatami-benchmark-") as scratch:
        Path(scratch).chmod(0o711)
        env = clean_environment() | {"TATAMI_RATE_LIMITS": "on" if limits else "off"}
        env["TATAMI_TRUSTED_PROXIES"] = "1"
        if commit:
            env["PYTHONPATH"] = str(_unpack(commit, Path(scratch, "source")))
        with (
            Served(Path(scratch), env, tatami("serve", "--workers", web_workers), cwd=scratch) as served,
            Postgres(served.folder).running() as postgres,
            psycopg.connect(postgres.url(), autocommit=True) as database,
        ):
            yield Rig(served, postgres.url(), database)


def _unpack(commit: str, folder: Path) -> Path:
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def report(what: str, figure: str, target: str = "") -> None:
    print(f"{what:<66}{figure:>24}  {target and f'(target: {target})'}".rstrip(), flush=True)
