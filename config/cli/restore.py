"""Load a backup into a new data folder or an empty database."""

import argparse
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from config import env
from config.local import dumps, environment, management
from config.local.errors import LocalError
from config.local.folder import DataFolder

SIGNATURE = b"PGDMP"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami restore", description=__doc__)
    parser.add_argument("file", metavar="FILE", help="what `tatami backup` wrote; - is standard input")
    parser.add_argument("--data", metavar="DIR", help="the data folder, unless DATABASE_URL is set")
    parser.add_argument(
        "--nothing-lost",
        action="store_true",
        help="the server had stopped before the backup and has not run since: change no match",
    )
    options = parser.parse_args(argv)
    folder = DataFolder.chosen(options.data)
    with ExitStack() as held:
        source = sys.stdin.buffer if options.file == "-" else held.enter_context(_open(Path(options.file)))
        if not env.read().database_url:
            folder.create()
            held.enter_context(folder.claim())
        held.enter_context(environment.database(folder, create=True))
        management.stand_in_settings()
        dumps.restore(source)
        _finish(options.nothing_lost)
    print("Restored.")
    return 0


def _finish(nothing_lost: bool) -> None:
    try:
        # The backup may be an earlier release's, and it has no queues.
        management.execute("migrate", ["--verbosity=0"])
        if not nothing_lost:
            management.execute("rewound", [])
    except BaseException:
        steps = "`tatami migrate`" + ("" if nothing_lost else " and `tatami rewound`")
        print(
            f"The backup is loaded, but not ready. Before you start the server, run {steps}.", file=sys.stderr
        )
        raise


def _open(path: Path) -> IO[bytes]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise LocalError(f"Cannot read {path}: {error.strerror}.") from None
    if path.is_file() and os.pread(file.fileno(), len(SIGNATURE), 0) != SIGNATURE:
        file.close()
        raise LocalError(f"{path} is not a backup that `tatami backup` wrote.")
    return file
