"""Writing rows to CSV and Parquet files, a few at a time. A table's columns are those of its row type."""

import csv
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, TypeAlias, get_args, get_type_hints

from config.local.errors import LocalError

Write: TypeAlias = Callable[[Sequence[Sequence[Any]]], None]

_ROW_GROUP = 50_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", " ")


def _columns(row: type) -> dict[str, type]:
    """Each column's type, less its being optional."""
    return {name: (get_args(hint) or (hint,))[0] for name, hint in get_type_hints(row).items()}


@contextmanager
def csv_file(path: Path, row: type) -> Iterator[Write]:
    columns = _columns(row)
    cells = [_name if name == "name" else _CELLS.get(kind) for name, kind in columns.items()]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        yield lambda rows: writer.writerows(
            [
                cell(value) if cell and value is not None else value
                for cell, value in zip(cells, each, strict=True)
            ]
            for each in rows
        )


def _text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _name(name: str) -> str:
    """Nor may a name such as 007, 1e5 or 3-4 become a number or a date."""
    return name if name[:1].isalpha() else f"'{name}"


_CELLS: dict[type, Callable[[Any], str]] = {
    str: _text,
    bool: lambda value: "true" if value else "false",
    datetime: lambda time: time.isoformat(timespec="microseconds"),
}


@contextmanager
def parquet_file(path: Path, row: type) -> Iterator[Write]:
    try:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter
    except ImportError:
        raise LocalError(
            'Parquet needs the extra `tables`: run `pip install ".[tables]"` in the checkout,'
            " or use `--format csv`."
        ) from None
    types = {
        str: pa.string(),
        int: pa.int64(),
        float: pa.float64(),
        bool: pa.bool_(),
        datetime: pa.timestamp("us", "UTC"),
    }
    schema = pa.schema({name: types[kind] for name, kind in _columns(row).items()})
    held: list[Sequence[Any]] = []

    def flush() -> None:
        if held:
            writer.write_batch(pa.record_batch(list(zip(*held, strict=True)), schema=schema))
            held.clear()

    def write(rows: Sequence[Sequence[Any]]) -> None:
        held.extend(rows)
        if len(held) >= _ROW_GROUP:
            flush()

    with ParquetWriter(path, schema, compression="zstd") as writer:
        yield write
        flush()


FORMATS = {"parquet": parquet_file, "csv": csv_file}
