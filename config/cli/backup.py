"""Write the whole database to one file, while the server runs or not."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from config.local import dumps, environment
from config.local.errors import LocalError
from config.local.folder import DataFolder


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami backup", description=__doc__)
    parser.add_argument("file", metavar="FILE", help="where to write it; - is standard output")
    parser.add_argument("--data", metavar="DIR", help="the data folder, unless DATABASE_URL is set")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")
    options = parser.parse_args(argv)
    path = Path(options.file)
    if options.file == "-":
        if sys.stdout.isatty():
            raise LocalError("A backup is not text. Redirect it, or name a file.")
    elif path.exists() and not path.is_file():
        raise LocalError(f"{path} is not an ordinary file. Name one, or - for standard output.")
    elif path.exists() and not options.force:
        raise LocalError(f"{path} exists. Choose another name, or replace it with --force.")
    elif not path.parent.is_dir():
        raise LocalError(f"There is no folder {path.parent}.")

    with environment.database(DataFolder.chosen(options.data)):
        if options.file == "-":
            dumps.dump(os.environ["DATABASE_URL"], None)
        else:
            _write(path)
            print(f"Wrote {path} ({path.stat().st_size:,} bytes).")
    return 0


def _write(path: Path) -> None:
    """The file appears whole or not at all, and is private: it holds running matches' secrets."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".tatami-backup-")
    os.close(descriptor)
    draft = Path(name)
    try:
        dumps.dump(os.environ["DATABASE_URL"], draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
