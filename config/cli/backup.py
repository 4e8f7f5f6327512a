"""Write all of Tatami's data to one file, while the server runs or not."""

import argparse
import os
import re
import stat
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from config.local import dumps, environment, management
from config.local.errors import LocalError
from config.local.folder import DataFolder

DATED = re.compile(r"tatami-\d{8}T\d{6}Z\.dump")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami backup", description=__doc__)
    parser.add_argument("file", metavar="FILE", help="where to write it; - is standard output")
    parser.add_argument("--data", metavar="DIR", help="the data folder, unless DATABASE_URL is set")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")
    parser.add_argument(
        "--keep", type=int, metavar="N", help="FILE is a folder: add a dated backup, and keep the newest N"
    )
    options = parser.parse_args(argv)
    path = Path(options.file)
    if options.keep is not None:
        if options.keep < 1:
            parser.error("--keep must be 1 or more")
        if options.file == "-" or not path.is_dir():
            raise LocalError(f"--keep needs a folder, and {path} is none.")
        path /= f"tatami-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.dump"
    if options.file == "-":
        if sys.stdout.isatty():
            raise LocalError("A backup is not text. Redirect it, or name a file.")
        _make_private(sys.stdout.fileno())
    elif path.exists() and not path.is_file():
        raise LocalError(f"{path} is not an ordinary file. Name one, or - for standard output.")
    elif path.exists() and not options.force:
        raise LocalError(f"{path} exists. Choose another name, or replace it with --force.")
    elif not path.parent.is_dir():
        raise LocalError(f"There is no folder {path.parent}.")

    with environment.database(DataFolder.chosen(options.data)):
        management.stand_in_settings()
        if options.file == "-":
            dumps.dump(None)
        else:
            _write(path)
            print(f"Wrote {path} ({path.stat().st_size:,} bytes).")
    if options.keep:
        _prune(path, options.keep)
    return 0


def _make_private(descriptor: int) -> None:
    """A shell makes the file of `> FILE` readable by all. Only its owner can change that."""
    status = os.fstat(descriptor)
    if stat.S_ISREG(status.st_mode) and os.geteuid() in (0, status.st_uid):
        os.fchmod(descriptor, 0o600)


def _prune(newest: Path, keep: int) -> None:
    """Only once the new one is whole. That one stays even if the clock has been set back."""
    others = sorted(path for path in newest.parent.iterdir() if DATED.fullmatch(path.name) and path != newest)
    for path in others[::-1][keep - 1 :]:
        path.unlink()
        print(f"Removed {path}.")


def _write(path: Path) -> None:
    """The file appears whole or not at all, and is private: it holds running matches' secrets."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".tatami-backup-")
    os.close(descriptor)
    draft = Path(name)
    try:
        dumps.dump(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
