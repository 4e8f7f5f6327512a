"""A real `tatami serve` on a scratch folder, and ways to look at it from outside."""

import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg

from config.local.parts import tatami
from config.local.postgres import Postgres
from tests.rigs.served import Served, clean_environment, family

MEGABYTE = 2**20
SCALE = float(os.environ.get("BENCHMARK_SCALE", "1"))
"""Less than 1 shrinks `growth` and `neighbours`, for a quick look."""


class Rig:
    def __init__(
        self, served: Served, database_url: str, database: psycopg.Connection[Any], command: list[str]
    ) -> None:
        self.command = command
        self.served = served
        self.port = served.port
        self.database_url = database_url
        self.database = database

    def value(self, statement: str, *parameters: Any) -> Any:
        row = self.database.execute(statement.encode(), parameters or None).fetchone()
        return row and row[0]

    def cpu_seconds(self, part: str) -> float:
        """A child that has ended is counted with its parent."""
        total = 0.0
        for process in family(self.served.pids()[part]):
            with suppress(psutil.NoSuchProcess):
                total += sum(process.cpu_times()[:4])
        return total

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
def serving(
    web_workers: int = 1,
    *,
    limits: bool = False,
    program: Path | None = None,
    settings: Mapping[str, str] = {},
) -> Iterator[Rig]:
    """With `limits`, a client names its address as a proxy would. `program` is another `tatami` command."""
    with tempfile.TemporaryDirectory(prefix="tatami-benchmark-") as scratch:
        Path(scratch).chmod(0o711)
        env = clean_environment() | {"TATAMI_RATE_LIMITS": "on" if limits else "off", **settings}
        env["TATAMI_TRUSTED_PROXIES"] = "1"
        command = [str(program)] if program else tatami()
        with (
            Served(
                Path(scratch), env, [*command, "serve", "--workers", str(web_workers)], cwd=scratch
            ) as served,
            Postgres(served.folder).running() as postgres,
            psycopg.connect(postgres.url(), autocommit=True) as database,
        ):
            yield Rig(served, postgres.url(), database, command)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def report(what: str, figure: str, target: str = "") -> None:
    print(f"{what:<66}{figure:>24}  {target and f'(target: {target})'}".rstrip(), flush=True)
