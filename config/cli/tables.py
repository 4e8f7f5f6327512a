"""Turn ended matches into four tables for analysis: matches, seats, moves and facts."""

import argparse
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

from config.cli import remote
from config.cli.documents import read_documents
from config.local.errors import LocalError
from config.table_files import FORMATS
from config.terminal import printable
from games.engine.errors import Invalid
from games.record.tables import TABLES, rows_of

_LOGGED_EVERY = 1000


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="tatami tables", description=__doc__)
    parser.add_argument(
        "sources", nargs="+", metavar="SOURCE", help="a file of exports, - for stdin, or a server's address"
    )
    parser.add_argument("--out", required=True, type=Path, metavar="FOLDER", help="where the tables go")
    parser.add_argument("--format", choices=FORMATS, default="parquet", help="default: parquet")
    options = parser.parse_args(argv)
    # Unwind as on Ctrl-C, so that nothing half-written stays.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _all_or_nothing(options.out) as folder:
        written, repeats = _write(options.sources, folder, options.format)
    print(printable(f"Wrote the tables of {written:,} match{'' if written == 1 else 'es'} to {options.out}."))
    if repeats:
        print(f"Repeats passed over: {repeats:,}.")
    return 0


def _write(sources: list[str], folder: Path, format: str) -> tuple[int, int]:
    """Returns how many matches were written, and how many came again."""
    seen, repeats, console = set[str](), 0, Console(stderr=True)
    columns = (SpinnerColumn(), "{task.completed:,} matches", TimeElapsedColumn())
    with (
        ExitStack() as files,
        Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
    ):
        writers = {
            table: files.enter_context(FORMATS[format](folder / f"{table}.{format}", row))
            for table, row in TABLES.items()
        }
        for rows in bar.track(_rows(sources)):
            if (match := rows["matches"][0].match_id) in seen:
                repeats += 1
                continue
            seen.add(match)
            for table, write in writers.items():
                write(rows[table])
            if not console.is_terminal and len(seen) % _LOGGED_EVERY == 0:
                print(f"{len(seen):,} matches", file=sys.stderr)
    return len(seen), repeats


def _rows(sources: list[str]) -> Iterator[dict[str, list[Any]]]:
    for source in sources:
        with _named(source):
            for where, document in (remote.exports_at if remote.is_url(source) else read_documents)(source):
                with _named(where):
                    rows = rows_of(document)
                yield rows


@contextmanager
def _named(where: str) -> Iterator[None]:
    try:
        yield
    except Invalid as fault:
        raise LocalError(printable(f"{where}: {fault} Nothing was written.")) from None


@contextmanager
def _all_or_nothing(out: Path) -> Iterator[Path]:
    """A folder to write in. Its files move to `out` only once all of them are whole."""
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    if not nearest.is_dir():
        raise LocalError(printable(f"{nearest} is not a folder."))
    with tempfile.TemporaryDirectory(prefix=".tables-", dir=nearest) as scratch:
        yield Path(scratch)
        out.mkdir(parents=True, exist_ok=True)
        for file in list(Path(scratch).iterdir()):
            file.replace(out / file.name)
